//! The ids that Organizer makes. Student, chapter and question ids are the school's own text.

use std::fmt;

use uuid::Uuid;

macro_rules! uuid_id {
    ($(#[$meta:meta])* $vis:vis $type:ident) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
        $vis struct $type(Uuid);

        impl From<Uuid> for $type {
            fn from(uuid: Uuid) -> Self {
                Self(uuid)
            }
        }

        impl From<$type> for Uuid {
            fn from(id: $type) -> Self {
                id.0
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

uuid_id! {
    /// Names a session: a UUID, Organizer's or the caller's.
    pub SessionId
}
uuid_id! {
    /// Names a stored message.
    pub MessageId
}
uuid_id! {
    /// Names a row of the export queue.
    pub ExportId
}
uuid_id! {
    /// Names an activity.
    pub(crate) ActivityId
}
uuid_id! {
    /// Names what a teacher entered by deep linking.
    pub(crate) DraftId
}
uuid_id! {
    /// Names one version of a plan.
    pub(crate) PlanId
}
uuid_id! {
    /// Names a concern.
    pub(crate) ConcernId
}
