//! An audit entry for work that has no transaction of its own, such as handing data out.

use super::audit_log;
use crate::domain::{AuditActor, AuditEvent, ErrorCode, Result};
use crate::persistence::Persistence;

impl Persistence {
    /// A backup or a list is most needed when the disk is full, so the entry then goes to the log.
    pub(crate) async fn audit(&self, actor: AuditActor, event: AuditEvent) -> Result<()> {
        let (label, (entry, data)) = (actor.label(), event.action_and_data());
        match self.write(move |db| audit_log::append(db, &actor, event)).await {
            Err(error) if error.code() == ErrorCode::Database => {
                log::warn!(actor = label, entry, data:serde; "audit_entry_not_stored");
                Ok(())
            }
            result => result,
        }
    }
}
