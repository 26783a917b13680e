//! Session tokens: `ses_<session id>_<signature>`. The signing key is in the database, so a token
//! holds on every node and over restarts, and checking one reads nothing.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ring::hmac;
use uuid::Uuid;

use crate::domain::{Result, SessionId};
use crate::persistence::{Persistence, keys};

const PREFIX: &str = "ses_";

pub(super) struct TokenSigner(hmac::Key);

impl TokenSigner {
    pub(super) async fn start(persistence: &Persistence) -> Result<Self> {
        let offer = super::random_secret()?;
        let secret = persistence.write(move |db| keys::agree_on(db, "session_token_key", &offer));
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, secret.await?.as_bytes())))
    }

    pub(super) fn sign(&self, session: SessionId) -> String {
        let id = Uuid::from(session);
        let signature = BASE64_URL_SAFE_NO_PAD.encode(hmac::sign(&self.0, id.as_bytes()));
        format!("{PREFIX}{}_{signature}", id.simple())
    }

    /// A key for another purpose. No token gives it away, as long as `purpose` is not 16 bytes long.
    pub(super) fn derive(&self, purpose: &str) -> hmac::Key {
        hmac::Key::new(hmac::HMAC_SHA256, hmac::sign(&self.0, purpose.as_bytes()).as_ref())
    }

    pub(super) fn verify(&self, token: &str) -> Option<SessionId> {
        let (id, signature) = token.strip_prefix(PREFIX)?.split_once('_')?;
        let id = Uuid::try_parse(id).ok()?;
        let signature = BASE64_URL_SAFE_NO_PAD.decode(signature).ok()?;
        hmac::verify(&self.0, id.as_bytes(), &signature).ok()?;
        Some(id.into())
    }
}
