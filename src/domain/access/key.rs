//! API keys, as they are listed. The key itself is never stored.

use serde::Serialize;

use crate::domain::{Time, named_enum};

named_enum! {
    pub(crate) enum KeyRole {
        Admin = "admin",
        Agent = "agent",
        Monitor = "monitor",
        Safeguarding = "safeguarding",
    }
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct ApiKey {
    /// Public: it stands in the key, in listings and in timelines.
    pub id: String,
    pub role: KeyRole,
    pub name: Option<String>,
    pub created_at: Time,
    pub revoked_at: Option<Time>,
}
