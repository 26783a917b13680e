//! Who ended a session, as a teacher is told.

use crate::domain::{TimelineItem, named_enum};

named_enum! {
    pub(crate) enum EndedBy {
        /// Nobody did: its turns were used up.
        LastTurn = "last_turn",
        /// Nobody did: it was handed in as it stood.
        ClosingTime = "closing_time",
        Student = "student",
        Teacher = "teacher",
        /// An operator, or one of the school's programs.
        School = "school",
    }
}

impl EndedBy {
    /// `None` for any other change of status than the session's end.
    pub(crate) fn of(change: &TimelineItem) -> Option<Self> {
        let field = |name| change.data.get(name).and_then(|value| value.as_str());
        (field("to")? == "completed" && matches!(field("from")?, "active" | "abandoned")).then(
            || match change.actor.split(':').next() {
                _ if field("reason") == Some("last_turn") => Self::LastTurn,
                _ if field("reason") == Some("closed") => Self::ClosingTime,
                Some("student") => Self::Student,
                Some("teacher") => Self::Teacher,
                _ => Self::School,
            },
        )
    }
}
