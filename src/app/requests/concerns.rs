//! Listing concerns, and acknowledging one.

use uuid::Uuid;

use super::{App, Caller, HandleRequest, Permission};
use crate::domain::rules::{Action, concern_not_found};
use crate::domain::{
    Concern, ConcernId, ErrorCode, ListedConcern, Page, PageRequest, Result, limits,
};
use crate::persistence::safeguarding::{self, ConcernFilter, ConcernScope};

const LARGEST_NOTE: usize = 8 << 10;

#[derive(Debug)]
pub(crate) struct ListConcerns {
    pub filter: ConcernFilter,
    pub page: PageRequest<Uuid>,
}

impl HandleRequest for ListConcerns {
    type Reply = Page<ListedConcern>;

    fn access(&self) -> Permission {
        Permission::Concerns { writes: false }
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Page<ListedConcern>> {
        let scope = match caller.teacher() {
            Some(teacher) => app.classroom.concern_scope(teacher.clone()).await?,
            None => ConcernScope::default(),
        };
        app.persistence
            .read(move |db| safeguarding::list(db, &self.filter, &scope, self.page))
            .await
    }
}

/// Says that an adult has taken the concern up, which ends its reminders. It is safe to send again.
#[derive(Debug)]
pub(crate) struct AcknowledgeConcern {
    pub id: ConcernId,
    pub note: Option<String>,
}

impl HandleRequest for AcknowledgeConcern {
    type Reply = Concern;

    fn access(&self) -> Permission {
        Permission::Concerns { writes: true }
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Concern> {
        let (id, note) = (self.id, self.note.filter(|note| !note.trim().is_empty()));
        limits::check_size("note", note.as_ref().map_or(0, String::len), LARGEST_NOTE)?;
        let find = async || {
            let found = app.persistence.read(move |db| safeguarding::find(db, id)).await?;
            found.ok_or_else(concern_not_found)
        };
        let session_id = find().await?.session_id;
        // A teacher learns nothing of another's student, not even that there is a concern.
        match app.authorize(caller, Permission::StudentReads(session_id)).await {
            Err(error) if error.code() == ErrorCode::SessionNotFound => Err(concern_not_found()),
            other => other,
        }?;
        app.sessions.execute(caller.command(session_id, Action::Acknowledge(id, note))).await?;
        find().await
    }
}
