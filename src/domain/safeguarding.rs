//! A concern: a student's message that says, or hints, that somebody is in danger.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{ConcernId, Phrase, SessionId, Student, Time, named_enum, phrase};

named_enum! {
    pub(crate) enum ConcernKind {
        SelfHarm = "self_harm",
        Abuse = "abuse",
        /// The student means to hurt somebody.
        Violence = "violence",
        Bullying = "bullying",
        /// The model thinks that an adult should look, and names no danger.
        Unclear = "unclear",
    }
}

impl ConcernKind {
    pub(crate) fn in_words(self) -> Phrase {
        match self {
            Self::SelfHarm => phrase!("concern-self-harm"),
            Self::Abuse => phrase!("concern-abuse"),
            Self::Violence => phrase!("concern-violence"),
            Self::Bullying => phrase!("concern-bullying"),
            Self::Unclear => phrase!("concern-unclear"),
        }
    }
}

named_enum! {
    /// Which of the two readers noticed a concern.
    pub(crate) enum FoundBy {
        Code = "code",
        Model = "model",
    }
}

/// A concern as it is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub(crate) struct Concern {
    pub id: ConcernId,
    pub session_id: SessionId,
    /// The turn of the student's message.
    pub turn_number: i64,
    pub kind: ConcernKind,
    pub found_by: FoundBy,
    #[schema(value_type = String, format = DateTime)]
    pub raised_at: Time,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub acknowledged_at: Option<Time>,
    /// A key as `role:id`, or a teacher as `teacher:id`.
    pub acknowledged_by: Option<String>,
    /// What was written with the acknowledgement.
    pub note: Option<String>,
    /// `None` once it is acknowledged.
    #[serde(skip)]
    pub next_notification: Option<NextNotification>,
    /// The student's words, where the session refused the message. No list reads them.
    #[serde(skip)]
    pub refused_text: Option<String>,
}

impl Concern {
    pub(crate) fn into_refused(self) -> Option<RefusedDisclosure> {
        Some(RefusedDisclosure { turn_number: self.turn_number, content: self.refused_text? })
    }

    /// Whether this stored message raised it. It may have been refused at first.
    pub(crate) fn is_about(&self, turn: i64, content: &str) -> bool {
        self.turn_number == turn && self.refused_text.as_ref().is_none_or(|text| text == content)
    }
}

/// When the channels next hear of a session's open concerns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct NextNotification {
    pub at: Time,
    /// How many went before it.
    pub earlier: u32,
}

impl NextNotification {
    /// The one after this, which is sent `now`: an hour after the first, and then daily.
    pub(crate) fn following(self, now: Time) -> Self {
        let hours = if self.earlier == 0 { 1 } else { 24 };
        Self { at: now + Duration::from_hours(hours), earlier: self.earlier + 1 }
    }
}

/// A concern, and whom it is about.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub(crate) struct ListedConcern {
    #[serde(flatten)]
    pub concern: Concern,
    pub student: Student,
    pub chapter_title: Option<String>,
}

/// A student's message that raised a concern, and that the session did not take.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct RefusedDisclosure {
    /// The turn that it was sent for.
    pub turn_number: i64,
    /// The text. Of a message that broke a limit, it is the 8 KiB that have the disclosure.
    pub content: String,
}
