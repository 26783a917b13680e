//! LTI's credentials: a teacher's pass (`tch_<secret>`) and an invitation to register.
//!
//! Only hashes are stored. Each kind is hashed under its own name, so none can pass for another.

use std::sync::Arc;
use std::time::Duration;

use super::{Authenticator, Holder, random_secret};
use crate::domain::text::secret_hash;
use crate::domain::{Error, ErrorCode, Pass, Result, phrase};
use crate::persistence::{platforms, tickets};

pub(super) const PASS_PREFIX: &str = "tch_";

/// A day's work. Opening the activity again gives a new one.
const PASS_LASTS: Duration = Duration::from_hours(12);

pub(crate) const INVITATION_LASTS: Duration = Duration::from_hours(7 * 24);

pub(crate) enum Ticket<'a> {
    Pass(&'a str),
    Invitation(&'a str),
    SpentNonce(&'a str),
}

impl Ticket<'_> {
    pub(crate) fn hash(&self) -> String {
        secret_hash(&match self {
            Self::Pass(secret) => format!("pass\n{secret}"),
            Self::Invitation(secret) => format!("invitation\n{secret}"),
            Self::SpentNonce(nonce) => format!("nonce\n{nonce}"),
        })
    }
}

impl Authenticator {
    pub(crate) async fn issue_pass(&self, pass: Pass) -> Result<String> {
        let token = format!("{PASS_PREFIX}{}", random_secret()?);
        let hash = Ticket::Pass(&token).hash();
        self.persistence.write(move |db| tickets::add(db, &hash, Some(&pass), PASS_LASTS)).await?;
        Ok(token)
    }

    pub(crate) async fn issue_invitation(&self) -> Result<String> {
        let secret = random_secret()?;
        let hash = Ticket::Invitation(&secret).hash();
        self.persistence.write(move |db| tickets::add(db, &hash, None, INVITATION_LASTS)).await?;
        Ok(secret)
    }

    pub(super) async fn identify_teacher(&self, token: &str) -> Result<Holder> {
        let holder = self.confirm(Ticket::Pass(token).hash(), |db, hash| {
            let (pass, sites) = (tickets::find_pass(db, hash)?, platforms::all(db)?);
            let is_registered = |pass: &Pass| sites.iter().any(|site| site.issuer == pass.issuer);
            Ok(pass.filter(is_registered).map(|pass| Holder::Teacher(Arc::new(pass))))
        });
        holder.await?.ok_or_else(|| Error::new(ErrorCode::Unauthorized, phrase!("pass-ended")))
    }
}
