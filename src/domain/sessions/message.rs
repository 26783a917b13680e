//! A message, its place in the conversation, and what the analyst said of it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::domain::{Diagnosis, MessageId, Time, named_enum};

pub(crate) type JsonObject = Map<String, Value>;

named_enum! {
    /// Who wrote a message. Within a turn the student comes first.
    #[derive(PartialOrd, Ord)]
    pub enum Role {
        /// The student.
        Student = "student",
        /// The tutor, whose message uses up a turn.
        Tutor = "tutor",
    }
}

/// The place of one message. Slots sort in the order of the transcript.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MessageSlot {
    pub turn: u32,
    pub role: Role,
}

impl MessageSlot {
    /// The turn's other slot.
    pub(crate) fn counterpart(self) -> Self {
        let role = match self.role {
            Role::Student => Role::Tutor,
            Role::Tutor => Role::Student,
        };
        Self { role, ..self }
    }
}

/// A stored message.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Message {
    /// The same for every repeat of the message.
    pub id: MessageId,
    /// Its turn, from 1.
    pub turn_number: u32,
    /// Who wrote it.
    pub role: Role,
    /// The text, byte for byte.
    pub content: String,
    /// When it was stored.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    /// What the analyst said of it.
    #[serde(flatten)]
    pub analysis: Analysis,
    /// The other keys of the metadata that came with it.
    #[schema(value_type = Object)]
    pub metadata: Map<String, Value>,
    /// What Organizer's tutor made of a student's message, if it answered it.
    pub diagnosis: Option<Diagnosis>,
}

impl Message {
    pub(crate) fn slot(&self) -> MessageSlot {
        MessageSlot { turn: self.turn_number, role: self.role }
    }
}

/// An outside analyst's findings on a message, stored as given. They inform a teacher and
/// decide nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// How likely it is that an AI wrote the message, from 0 to 1.
    #[schema(minimum = 0, maximum = 1)]
    pub ai_probability: Option<f64>,
    /// The analyst's verdict, in its own words.
    pub ai_verdict: Option<String>,
    /// How sure the analyst is, in its own words.
    pub ai_confidence: Option<String>,
    /// What the analyst wants a teacher to notice.
    #[serde(default)]
    pub flags: Vec<String>,
    /// The analyst's measurements.
    #[serde(default)]
    #[schema(value_type = Object)]
    pub metrics: Map<String, Value>,
}

impl Analysis {
    /// Sets `ai_probability`.
    #[must_use]
    pub fn ai_probability(mut self, probability: f64) -> Self {
        self.ai_probability = Some(probability);
        self
    }

    text_setters!(ai_verdict, ai_confidence);

    /// Adds a flag.
    #[must_use]
    pub fn flag(mut self, flag: impl Into<String>) -> Self {
        self.flags.push(flag.into());
        self
    }

    /// Adds a measurement.
    #[must_use]
    pub fn metric(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.metrics.insert(name.into(), value.into());
        self
    }

    /// These findings, with those of `other` where they have none.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            ai_probability: self.ai_probability.or(other.ai_probability),
            ai_verdict: self.ai_verdict.or(other.ai_verdict),
            ai_confidence: self.ai_confidence.or(other.ai_confidence),
            flags: if self.flags.is_empty() { other.flags } else { self.flags },
            metrics: if self.metrics.is_empty() { other.metrics } else { self.metrics },
        }
    }

    /// Lays `later` over these findings, and keeps the flags and measurements of both.
    pub(crate) fn merge(&mut self, later: Self) {
        self.ai_probability = later.ai_probability.or(self.ai_probability);
        self.ai_verdict = later.ai_verdict.or(self.ai_verdict.take());
        self.ai_confidence = later.ai_confidence.or(self.ai_confidence.take());
        self.flags.extend(later.flags);
        self.metrics.extend(later.metrics);
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
