//! What the tutor makes of a student's message, and whether its model can be believed.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::named_enum;

named_enum! {
    /// How far a student is toward the expected answer.
    pub enum Understanding {
        /// They have it.
        Correct = "correct",
        /// They have a part of it.
        Partial = "partial",
        /// They hold something that is wrong.
        Misconception = "misconception",
        /// They have not tried, as with "idk" or a plea for the answer.
        NoAttempt = "no_attempt",
    }
}

impl Understanding {
    /// Whether a misconception can go with it.
    pub(crate) fn may_be_mistaken(self) -> bool {
        matches!(self, Self::Partial | Self::Misconception)
    }
}

/// A model's reading of one student message. It is for teachers and keys: no student gets it, and
/// it is in no delivery.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Diagnosis {
    /// How far the student is.
    pub understanding: Understanding,
    /// The mistaken idea, in the teacher's words where one of theirs fits.
    pub misconception: Option<String>,
    /// The student's own words that show it. Code has checked that they wrote them.
    pub quote: Option<String>,
    /// What the student should look at next.
    pub look_at: Option<String>,
    /// Whether the model had passed its test, or `model.diagnosis` was `trust`. If not, do not rely on it.
    pub trusted: bool,
    /// Whether this is a teacher's reading, in place of the model's.
    #[serde(default)]
    pub corrected: bool,
}

/// How a model did on the control answers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ModelTestResult {
    pub right_answers: u32,
    pub right_called_correct: u32,
    pub wrong_answers: u32,
    /// An unreadable diagnosis counts against the model here too.
    pub wrong_called_correct: u32,
}

impl ModelTestResult {
    /// It may slip once in each direction.
    pub(crate) fn has_passed(self) -> bool {
        self.right_answers - self.right_called_correct <= 1 && self.wrong_called_correct <= 1
    }
}

named_enum! {
    /// Whether the diagnoses of the configured model are believed, and if not, why.
    pub(crate) enum DiagnosisTrust {
        Trusted = "trusted",
        Untested = "untested",
        Failed = "failed",
        /// The settings say to ignore them.
        Ignored = "ignored",
    }
}
