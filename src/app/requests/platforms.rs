//! Inviting, adding, listing and removing LTI platforms.

use super::{Access, App, Caller, Handle};
use crate::domain::{Error, ErrorCode, Platform, Result, phrase};
use crate::lti::NewPlatform;
use crate::persistence::access::platforms;

/// Answers with an address at which one platform may register.
#[derive(Debug)]
pub(crate) struct Invite;

impl Handle for Invite {
    type Reply = String;

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<String> {
        let invitation = app.authenticator.issue_invitation().await?;
        Ok(format!("{}/lti/register?invite={invitation}", app.root()))
    }
}

#[derive(Debug)]
pub(crate) struct AddPlatform(pub NewPlatform);

impl Handle for AddPlatform {
    type Reply = Platform;

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<Platform> {
        let platform = self.0.check()?;
        let new = platform.clone();
        app.persistence.write(move |db| platforms::add(db, new)).await?;
        Ok(platform)
    }
}

#[derive(Debug)]
pub(crate) struct ListPlatforms;

impl Handle for ListPlatforms {
    type Reply = Vec<Platform>;

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<Vec<Platform>> {
        app.persistence.read(platforms::all).await
    }
}

#[derive(Debug)]
pub(crate) struct RemovePlatform {
    pub issuer: String,
    pub client_id: String,
}

impl Handle for RemovePlatform {
    type Reply = ();

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<()> {
        let remove = app.persistence.write(|db| platforms::remove(db, self.issuer, self.client_id));
        let unknown = || Error::new(ErrorCode::NotFound, phrase!("platform-unknown"));
        remove.await?.then_some(()).ok_or_else(unknown)
    }
}
