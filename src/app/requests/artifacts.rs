//! A research session's artifacts.

use super::{App, Caller, HandleRequest, Permission, Request};
use crate::domain::{Artifact, Error, Page, PageRequest, Result, SessionId};
use crate::persistence::research;

/// Lists every version of a session's artifacts, oldest first.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<Vec<Artifact>, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct ListArtifacts {
    session_id: SessionId,
}

impl ListArtifacts {
    /// Lists this session's. A Socratic session has none.
    pub fn new(session_id: SessionId) -> Self {
        Self { session_id }
    }
}

impl Request for ListArtifacts {}

impl HandleRequest for ListArtifacts {
    type Reply = Vec<Artifact>;

    fn access(&self) -> Permission {
        Permission::StudentReads(self.session_id)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Vec<Artifact>> {
        let (mut all, mut next) = (Vec::new(), Some(PageRequest::first(100)));
        while let Some(page) = next {
            let found =
                GetArtifacts { session_id: self.session_id, page }.handle(app, caller).await?;
            next = page.after(&found);
            all.extend(found.items);
        }
        Ok(all)
    }
}

#[derive(Debug)]
pub(crate) struct GetArtifacts {
    pub session_id: SessionId,
    pub page: PageRequest<i64>,
}

impl HandleRequest for GetArtifacts {
    type Reply = Page<Artifact>;

    fn access(&self) -> Permission {
        Permission::StudentReads(self.session_id)
    }

    fn shows_work(&self) -> Option<SessionId> {
        Some(self.session_id)
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<Page<Artifact>> {
        app.session(self.session_id, false).await?;
        let list = move |db: &mut _| research::list_artifacts(db, self.session_id, self.page);
        app.persistence.read(list).await
    }
}
