//! Who is calling: API keys, sign-ins, session tokens, and the tokens of launches.
//! What each may do is for `app` to say.

mod api_key;
mod launch;
mod random;
mod rate_limit;
mod session_token;
mod sign_in;
mod system_user;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use secrecy::ExposeSecret;

pub(crate) use api_key::{create_key, key_id};
pub(crate) use launch::{INVITATION_LASTS, LaunchToken, SecretKind};
pub(crate) use random::random_secret;
pub(crate) use rate_limit::RateLimit;
use session_token::{TokenSigner, VerifiedToken};
pub(crate) use sign_in::SIGN_IN_LASTS;
pub(crate) use system_user::system_user;

use crate::config::Config;
use crate::domain::classroom::Teacher;
use crate::domain::text::secret_hash;
use crate::domain::{
    AuditActor, ChangedBy, Error, ErrorCode, KeyRole, Result, SessionId, phrase, teacher_label,
};
use crate::persistence::access::keys;
use crate::persistence::{Connection, DbResult, Persistence, sessions};

/// How long a key that the database confirmed is trusted. A revocation takes at most this long.
const TRUSTED_FOR: Duration = Duration::from_secs(3);

/// What stands for the id of the `admin_key` setting.
const SETTINGS_KEY_ID: &str = "settings";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Principal {
    Key {
        role: KeyRole,
        actor: ChangedBy,
    },
    /// With a session token, or with the token of their launch.
    Student(SessionId, Option<LaunchToken>),
    Teacher(Arc<Teacher>, LaunchToken),
    /// An LTI launch that has been verified.
    Launch,
    /// The program that started Organizer.
    Library,
    /// An operator at the command line.
    Command,
}

impl Principal {
    fn of_key(role: KeyRole, id: &str) -> Self {
        let actor = ChangedBy::Key(format!("{role}:{id}").into());
        Self::Key { role, actor }
    }

    pub(crate) fn launch_token(&self) -> Option<&LaunchToken> {
        match self {
            Self::Student(_, token) => token.as_ref(),
            Self::Teacher(_, token) => Some(token),
            Self::Key { .. } | Self::Launch | Self::Library | Self::Command => None,
        }
    }

    pub(crate) fn actor(&self) -> ChangedBy {
        match self {
            Self::Key { actor, .. } => actor.clone(),
            Self::Student(..) => ChangedBy::Student,
            Self::Teacher(teacher, _) => {
                ChangedBy::Teacher(teacher_label(&teacher.person.user_id).into())
            }
            Self::Launch => ChangedBy::Launch,
            Self::Library => ChangedBy::Library,
            Self::Command => ChangedBy::Command,
        }
    }

    pub(crate) fn audit_actor(&self) -> AuditActor {
        match self {
            Self::Key { actor, .. } => AuditActor::Key(actor.as_str().into()),
            Self::Teacher(teacher, _) => AuditActor::Teacher(teacher.person.clone()),
            Self::Library => AuditActor::Library,
            Self::Command => system_user(),
            // Neither may do anything that the audit log records.
            Self::Student(..) | Self::Launch => AuditActor::System,
        }
    }
}

pub(crate) struct Authenticator {
    persistence: Persistence,
    tokens: TokenSigner,
    /// How long the token of a launch lasts with no use.
    idle_timeout: Duration,
    /// The hash of the `admin_key` setting.
    configured_admin: Option<String>,
    /// By hash. Only real credentials enter, so it is no larger than their tables.
    confirmed: Mutex<HashMap<String, (Principal, Instant)>>,
}

impl Authenticator {
    pub(crate) async fn start(persistence: Persistence, config: &Config) -> Result<Self> {
        let admin_key = config.admin_key.as_ref();
        Ok(Self {
            tokens: TokenSigner::start(&persistence).await?,
            configured_admin: admin_key.map(|key| secret_hash(key.expose_secret())),
            idle_timeout: config.lti.idle_timeout,
            confirmed: Mutex::default(),
            persistence,
        })
    }

    /// Where the settings name no admin key, the first node ever to start makes one.
    pub(crate) async fn ensure_admin_key(&self, config: &Config) -> Result<()> {
        match self.configured_admin {
            Some(_) => Ok(()),
            None => {
                api_key::create_first_admin_key(&self.persistence, config.admin_key_file()).await
            }
        }
    }

    pub(crate) fn session_token(&self, session: SessionId) -> String {
        self.tokens.sign(session)
    }

    /// Signs the nonces of LTI logins.
    pub(crate) fn login_key(&self) -> ring::hmac::Key {
        self.tokens.derive("lti login")
    }

    pub(crate) async fn identify(&self, credential: &str) -> Result<Principal> {
        let hash = secret_hash(credential);
        if self.is_configured_admin(&hash) {
            return Ok(Principal::of_key(KeyRole::Admin, SETTINGS_KEY_ID));
        }
        if credential.starts_with(launch::TOKEN_PREFIX) {
            return self.identify_launched(credential).await;
        }
        let principal = match credential.starts_with(api_key::PREFIX) {
            true => self.confirm(hash, key_holder).await?,
            false => match self.tokens.verify(credential) {
                Some(VerifiedToken::Current(session)) => Some(Principal::Student(session, None)),
                Some(VerifiedToken::FirstFormat(session)) => {
                    let find = move |db: &mut _, _: &str| holder_unless_launched(db, session);
                    Some(self.confirm(hash, find).await?.ok_or_else(launch::token_ended)?)
                }
                None => None,
            },
        };
        principal.ok_or_else(|| Error::new(ErrorCode::Unauthorized, phrase!("credential-unknown")))
    }

    /// Asks the database who holds the credential with this hash, unless it has just said so.
    async fn confirm(
        &self,
        hash: String,
        find: impl FnOnce(&mut Connection, &str) -> DbResult<Option<Principal>> + Send + 'static,
    ) -> Result<Option<Principal>> {
        let is_trusted = |(_, at): &(Principal, Instant)| at.elapsed() < TRUSTED_FOR;
        if let Some((principal, _)) = self.confirmed().get(&hash).filter(|entry| is_trusted(entry))
        {
            return Ok(Some(principal.clone()));
        }
        let (asked_at, wanted) = (Instant::now(), hash.clone());
        let principal = self.persistence.read(move |db| find(db, &wanted)).await?;
        let mut confirmed = self.confirmed();
        confirmed.retain(|_, entry| is_trusted(entry));
        confirmed.extend(principal.clone().map(|principal| (hash, (principal, asked_at))));
        Ok(principal)
    }

    fn confirmed(&self) -> MutexGuard<'_, HashMap<String, (Principal, Instant)>> {
        self.confirmed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_configured_admin(&self, hash: &str) -> bool {
        self.configured_admin.as_deref() == Some(hash)
    }
}

fn key_holder(db: &mut Connection, hash: &str) -> DbResult<Option<Principal>> {
    Ok(keys::find_unrevoked(db, hash)?.map(|key| Principal::of_key(key.role, &key.id)))
}

fn holder_unless_launched(db: &mut Connection, session: SessionId) -> DbResult<Option<Principal>> {
    let is_launched = sessions::find_state(db, session)?.is_some_and(|it| it.activity.is_some());
    Ok((!is_launched).then_some(Principal::Student(session, None)))
}
