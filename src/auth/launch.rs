//! LTI's credentials.
//!
//! A launch hands out a ticket (`tkt_<secret>`), which stands in an address and so in the browser's
//! history. It is good for one exchange. The token that it gives (`lti_<secret>`) stays in the page,
//! and ends when nobody uses it.
//!
//! Only hashes are stored. Each kind is hashed under its own name, so none can pass for another.

use std::sync::Arc;
use std::time::Duration;

use super::{Authenticator, Principal, random_secret};
use crate::domain::classroom::{Teacher, TokenGrant, TokenScope};
use crate::domain::text::secret_hash;
use crate::domain::{AuditActor, AuditEvent, Error, ErrorCode, Result, phrase};
use crate::persistence::access::{audit_log, tickets};
use crate::persistence::classroom::{courses, tokens};

pub(super) const TOKEN_PREFIX: &str = "lti_";

const TICKET_LASTS: Duration = Duration::from_mins(2);

/// A day's work, however much it is used. Opening the activity again gives a new one.
const TOKEN_LASTS: Duration = Duration::from_hours(12);

pub(crate) const INVITATION_LASTS: Duration = Duration::from_hours(7 * 24);

pub(crate) enum SecretKind<'a> {
    Ticket(&'a str),
    Token(&'a str),
    Invitation(&'a str),
    SpentNonce(&'a str),
}

impl SecretKind<'_> {
    pub(crate) fn hash(&self) -> String {
        secret_hash(&match self {
            Self::Ticket(secret) => format!("ticket\n{secret}"),
            Self::Token(secret) => format!("token\n{secret}"),
            Self::Invitation(secret) => format!("invitation\n{secret}"),
            Self::SpentNonce(nonce) => format!("nonce\n{nonce}"),
        })
    }
}

/// A launch's token, by its hash.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LaunchToken(String);

impl Authenticator {
    pub(crate) async fn issue_ticket(&self, grant: TokenGrant) -> Result<String> {
        let ticket = format!("tkt_{}", random_secret()?);
        let hash = SecretKind::Ticket(&ticket).hash();
        let add = move |db: &mut _| tokens::add(db, &hash, &grant, TICKET_LASTS, TICKET_LASTS);
        self.persistence.write(add).await?;
        Ok(ticket)
    }

    /// The token, what it allows, and how long it lasts with no use.
    pub(crate) async fn exchange_ticket(
        &self,
        ticket: &str,
    ) -> Result<(String, TokenScope, Duration)> {
        let (ticket, idle) = (SecretKind::Ticket(ticket.trim()).hash(), self.idle_timeout);
        let spent = || Error::new(ErrorCode::Unauthorized, phrase!("ticket-spent"));
        // Anybody may send a ticket, so only a real one gets as far as a write.
        let wanted = ticket.clone();
        let grant = self.persistence.read(move |db| tokens::find(db, &wanted)).await?;
        let grant = grant.ok_or_else(spent)?;

        let token = format!("{TOKEN_PREFIX}{}", random_secret()?);
        let hash = SecretKind::Token(&token).hash();
        let exchange = self.persistence.write(move |db| match tokens::remove(db, &ticket)? {
            true => tokens::add(db, &hash, &grant, idle, TOKEN_LASTS).map(|()| Some(grant.scope)),
            false => Ok(None),
        });
        Ok((token, exchange.await?.ok_or_else(spent)?, idle.min(TOKEN_LASTS)))
    }

    /// Counts as use of the token, and returns how long it now lasts.
    pub(crate) async fn renew_token(&self, token: &LaunchToken) -> Result<Duration> {
        let (hash, idle) = (token.0.clone(), self.idle_timeout);
        let left = self.persistence.write(move |db| tokens::renew(db, &hash, idle)).await?;
        left.ok_or_else(token_ended)
    }

    pub(crate) async fn end_token(&self, token: &LaunchToken) -> Result<()> {
        let hash = token.0.clone();
        self.persistence.write(move |db| tokens::remove(db, &hash)).await.map(drop)
    }

    pub(crate) async fn issue_invitation(&self, actor: AuditActor) -> Result<String> {
        let secret = random_secret()?;
        let hash = SecretKind::Invitation(&secret).hash();
        let add = self.persistence.write(move |db| {
            tickets::add(db, &hash, INVITATION_LASTS)?;
            audit_log::append(db, &actor, AuditEvent::PlatformInvited {})
        });
        add.await?;
        Ok(secret)
    }

    /// No node remembers the answer, so a sign-out or a change of role holds everywhere at once.
    pub(super) async fn identify_launched(&self, token: &str) -> Result<Principal> {
        let token = LaunchToken(SecretKind::Token(token).hash());
        let find = self.persistence.read(move |db| {
            let Some(TokenGrant { course, person_id, scope }) = tokens::find(db, &token.0)? else {
                return Ok(None);
            };
            let (person, locale, task) = match scope {
                TokenScope::Student(session) => {
                    return Ok(Some(Principal::Student(session, Some(token))));
                }
                TokenScope::Teacher { person, locale, task } => (person, locale, task),
            };
            let member = courses::member(db, &course, &person_id)?.filter(|it| it.teaches());
            Ok(member.map(|member| {
                let (is_assistant, groups) = (member.is_assistant, member.groups);
                let teacher = Teacher { person, course, locale, task, is_assistant, groups };
                Principal::Teacher(Arc::new(teacher), token)
            }))
        });
        find.await?.ok_or_else(token_ended)
    }
}

pub(super) fn token_ended() -> Error {
    Error::new(ErrorCode::Unauthorized, phrase!("token-ended"))
}
