//! Reading the audit log.

use super::{App, Caller, HandleRequest};
use crate::domain::{AuditEntry, Page, PageRequest, Result, limits};
use crate::persistence::access::audit_log;

#[derive(Debug)]
pub(crate) struct ListAuditLog {
    pub action: Option<String>,
    pub page: PageRequest,
}

impl HandleRequest for ListAuditLog {
    type Reply = Page<AuditEntry>;

    async fn handle(self, app: &App, _: &Caller) -> Result<Page<AuditEntry>> {
        limits::check_id("action", self.action.as_deref())?;
        app.persistence.read(move |db| audit_log::list(db, self.action, self.page)).await
    }
}
