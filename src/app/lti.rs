//! What LTI's requests lead to. They come before there is a caller, so they are no messages.

use std::time::Duration;

use chrono::Utc;
use url::Url;

use super::requests::CreateSession;
use super::{App, Caller, Organizer};
use crate::auth::{Principal, SecretKind, random_secret};
use crate::classroom::LaunchDecision;
use crate::domain::classroom::{CourseId, TokenGrant, TokenScope};
use crate::domain::{AuditActor, Error, Locale, Phrase, Platform, Result, phrase};
use crate::lti::{
    self, IdToken, Launch, LaunchRefusal, Login, LoginRequest, LoginState, PlatformService,
    PlatformServices,
};
use crate::persistence::access::{platforms, tickets};

/// Far longer than a login lasts, so that no node's clock can bring a spent nonce back.
const NONCE_KEPT_FOR: Duration = Duration::from_hours(24);

/// What the browser brings to `/lti/launch`.
pub(crate) struct LaunchForm {
    pub id_token: String,
    pub state: LoginState,
    /// The value of that state's cookie.
    pub cookie: Option<String>,
}

/// How a launch ends that is not refused.
pub(crate) enum LaunchOutcome {
    /// At a page, whose address holds a ticket.
    At(String),
    /// The student has come before the teacher has set or chosen a question.
    TooEarly,
    /// The launch is sound, but may not be this browser's own. It can start over at that address.
    NoCookie(Option<Url>),
}

impl Organizer {
    pub(crate) async fn lti_login(&self, request: &LoginRequest) -> Result<Login> {
        let platform = request.platform(self.persistence().read(platforms::all).await?)?;
        let key = self.authenticator().login_key();
        Ok(request.answer(&platform, &self.root(), random_secret()?, &key, Utc::now()))
    }

    /// With the language that the person has at the platform.
    pub(crate) async fn lti_launch(
        &self,
        form: LaunchForm,
    ) -> Result<(LaunchOutcome, Option<Locale>)> {
        let (persistence, state) = (self.persistence(), &form.state);
        let token = IdToken::read(&form.id_token)?;
        let platform = token.platform(persistence.read(platforms::all).await?)?;
        let launch = token.verify(&platform, &self.0.key_sets).await?;
        state.check_nonce(
            &launch.nonce,
            &platform,
            &self.authenticator().login_key(),
            Utc::now(),
        )?;

        let (nonce, locale) = (SecretKind::SpentNonce(&launch.nonce).hash(), launch.locale);
        let is_own = form.cookie.is_some_and(|secret| state.is_proved_by(&secret));
        let is_fresh = match is_own {
            true => persistence.write(move |db| tickets::add(db, &nonce, NONCE_KEPT_FOR)).await?,
            false => !persistence.read(move |db| tickets::has(db, &nonce)).await?,
        };
        match (is_fresh, is_own) {
            (false, _) => Err(LaunchRefusal::Replayed.into()),
            (true, false) => Ok((LaunchOutcome::NoCookie(state.restart()), locale)),
            (true, true) => Ok((self.admit(launch, &platform).await?, locale)),
        }
    }

    /// For a launch that has passed every check.
    pub(crate) async fn admit(&self, launch: Launch, platform: &Platform) -> Result<LaunchOutcome> {
        let decision = self.0.classroom.admit(&launch, platform).await?;
        let Launch { person, course, locale, .. } = launch;
        Ok(LaunchOutcome::At(match decision {
            LaunchDecision::Teacher(task) => {
                let person_id = person.id.clone();
                let scope = TokenScope::Teacher { person, locale, task };
                self.0.address_with_ticket("class", TokenGrant { course, person_id, scope }).await?
            }
            LaunchDecision::Student { activity, is_trial } => {
                let Some(create) = CreateSession::of_activity(&activity, person, locale) else {
                    return Ok(LaunchOutcome::TooEarly);
                };
                let caller = Caller::new(Principal::Launch, locale);
                self.0.seat(CreateSession { is_trial, ..create }, course, &caller).await?
            }
        }))
    }

    /// Who holds `credential`. A teacher is first compared with the course's list, when that is due.
    pub(crate) async fn identify(&self, credential: &str) -> Result<Principal> {
        let principal = self.authenticator().identify(credential).await?;
        match &principal {
            Principal::Teacher(teacher, _)
                if self.0.classroom.review_staff(&teacher.course).await? =>
            {
                self.authenticator().identify(credential).await
            }
            _ => Ok(principal),
        }
    }

    /// Fails unless the invitation can still be used.
    pub(crate) async fn check_invitation(&self, invitation: &str) -> Result<()> {
        let hash = SecretKind::Invitation(invitation).hash();
        let is_open = self.persistence().read(move |db| tickets::has(db, &hash)).await?;
        is_open.then_some(()).ok_or_else(invitation_ended)
    }

    /// An attempt that fails leaves the invitation as it was. One that succeeds answers with what
    /// would still keep the platform from trusting Organizer's signature.
    pub(crate) async fn lti_register(
        &self,
        invitation: &str,
        described_at: &str,
        token: Option<&str>,
    ) -> Result<Option<Phrase>> {
        self.check_invitation(invitation).await?;
        let description = self.config().locale.say(&phrase!("register-description"));
        let platform = lti::register(described_at, token, &self.root(), &description).await?;
        // Making the key can take seconds, which the first teacher should not wait for.
        self.tool_key().key_set().await?;
        let (hash, new) = (SecretKind::Invitation(invitation).hash(), platform.clone());
        let add = self.persistence().write(move |db| match tickets::take(db, &hash)? {
            true => platforms::add(db, new, &AuditActor::Invitation).map(Some),
            false => Ok(None),
        });
        add.await?.ok_or_else(invitation_ended)?;
        log::info!(issuer = platform.issuer; "platform_registered");
        let services = PlatformServices::new(self.persistence().clone());
        Ok(services.rehearse(&platform, PlatformService::Gradebook).await.err())
    }
}

impl App {
    /// Finds or begins a launched session, and returns the address of its page.
    pub(super) async fn seat(
        &self,
        create: CreateSession,
        course: CourseId,
        caller: &Caller,
    ) -> Result<String> {
        let person_id = create.student.id.clone();
        let scope = TokenScope::Student(create.execute(self, caller).await?.state.id);
        self.address_with_ticket("chat", TokenGrant { course, person_id, scope }).await
    }

    /// The ticket stands in the fragment, which a browser sends to no server.
    async fn address_with_ticket(&self, page: &str, grant: TokenGrant) -> Result<String> {
        Ok(format!("{}/{page}#{}", self.root(), self.authenticator.issue_ticket(grant).await?))
    }
}

fn invitation_ended() -> Error {
    Error::forbidden(phrase!("register-invitation-ended"))
}
