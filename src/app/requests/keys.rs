//! Making, listing and revoking API keys, and signing in with one.

use secrecy::SecretString;

use super::{Access, App, Caller, Handle};
use crate::auth;
use crate::domain::{ApiKey, Error, ErrorCode, KeyRole, Result, limits, phrase};
use crate::persistence::access::keys;

/// Answers with the key's id, and the key.
#[derive(Debug)]
pub(crate) struct CreateKey {
    pub role: KeyRole,
    pub name: Option<String>,
}

impl Handle for CreateKey {
    type Reply = (String, SecretString);

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<Self::Reply> {
        limits::check_id("--name", self.name.as_deref())?;
        auth::create_key(&app.persistence, self.role, self.name).await
    }
}

#[derive(Debug)]
pub(crate) struct ListKeys;

impl Handle for ListKeys {
    type Reply = Vec<ApiKey>;

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<Vec<ApiKey>> {
        app.persistence.read(keys::list).await
    }
}

/// Takes a key's id or the key itself, and answers with the id.
pub(crate) struct RevokeKey(pub String);

impl Handle for RevokeKey {
    type Reply = String;

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<String> {
        let id = auth::key_id(&self.0);
        let revoked = app.persistence.write(move |db| Ok(keys::revoke(db, &id)?.then_some(id)));
        revoked.await?.ok_or_else(|| Error::new(ErrorCode::NotFound, phrase!("key-unknown")))
    }
}

/// Takes the caller's own key, and answers with the token of a sign-in.
pub(crate) struct SignIn(pub String);

impl Handle for SignIn {
    type Reply = String;

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<String> {
        let token = app.authenticator.sign_in(&self.0).await?;
        log::info!(actor = caller.holder.actor().as_str(); "signed_in");
        Ok(token)
    }
}
