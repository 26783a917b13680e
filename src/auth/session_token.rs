//! Session tokens: `ses_<session id>_<signature>`. The signing key is in the database, so a token
//! holds on every node and over restarts, and checking one reads nothing.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ring::hmac;
use uuid::Uuid;

use crate::domain::{Result, SessionId};
use crate::persistence::Persistence;
use crate::persistence::access::keys;

const PREFIX: &str = "ses_";

/// Signed with the session's id, so that no token of the first format passes for a current one.
const PURPOSE: &[u8] = b"create_session";

pub(super) enum VerifiedToken {
    Current(SessionId),
    /// Its signature covers the id alone. Such tokens never expire, and launches handed them out
    /// too, so one holds only for a session that no launch began.
    FirstFormat(SessionId),
}

pub(super) struct TokenSigner(hmac::Key);

impl TokenSigner {
    pub(super) async fn start(persistence: &Persistence) -> Result<Self> {
        let offer = super::random_secret()?;
        let secret = persistence.write(move |db| keys::agree_on(db, "session_token_key", &offer));
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, secret.await?.as_bytes())))
    }

    pub(super) fn sign(&self, session: SessionId) -> String {
        let id = Uuid::from(session);
        let signature = BASE64_URL_SAFE_NO_PAD.encode(hmac::sign(&self.0, &signed(id)));
        format!("{PREFIX}{}_{signature}", id.simple())
    }

    /// A key for another purpose. No token gives it away, as long as `purpose` is under 16 bytes.
    pub(super) fn derive(&self, purpose: &str) -> hmac::Key {
        hmac::Key::new(hmac::HMAC_SHA256, hmac::sign(&self.0, purpose.as_bytes()).as_ref())
    }

    pub(super) fn verify(&self, token: &str) -> Option<VerifiedToken> {
        let (id, signature) = token.strip_prefix(PREFIX)?.split_once('_')?;
        let id = Uuid::try_parse(id).ok()?;
        let signature = BASE64_URL_SAFE_NO_PAD.decode(signature).ok()?;
        let signs = |message: &[u8]| hmac::verify(&self.0, message, &signature).is_ok();
        match signs(&signed(id)) {
            true => Some(VerifiedToken::Current(id.into())),
            false => signs(id.as_bytes()).then_some(VerifiedToken::FirstFormat(id.into())),
        }
    }
}

fn signed(id: Uuid) -> Vec<u8> {
    [PURPOSE, id.as_bytes()].concat()
}
