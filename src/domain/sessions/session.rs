//! A session: as it is stored, and as callers see it.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::{
    ActivityId, Chapter, Concern, Diagnosis, ExportRow, ExportState, FixedReply, Locale, Message,
    Mode, Observation, Persona, Phrase, Question, RefusedDisclosure, ResearchState, ResearchTurn,
    Role, SessionDetails, SessionId, SessionMark, Student, Time, Tutor, named_enum,
};

named_enum! {
    /// Where a session is in its life.
    pub enum SessionStatus {
        /// It takes messages.
        Active = "active",
        /// It was idle for too long. A new message makes it active again.
        Abandoned = "abandoned",
        /// It has ended, and its delivery is on its way.
        Completed = "completed",
        /// It has ended, and a delivery attempt has failed.
        ExportFailed = "export_failed",
        /// The destinations have confirmed it. This state is final.
        Exported = "exported",
    }
}

impl SessionStatus {
    /// Whether the conversation is over, by its last turn or by finalize.
    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Active | Self::Abandoned)
    }
}

/// The part of a session that every write loads, and so is kept small.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SessionState {
    pub id: SessionId,
    pub mode: Mode,
    pub tutor: Tutor,
    pub status: SessionStatus,
    pub locale: Locale,
    /// A try-out, which is never delivered.
    pub is_trial: bool,
    /// The activity that launched it.
    pub activity: Option<ActivityId>,
    /// The student may start that activity again, or has got a newer plan before saying anything.
    pub is_set_aside: bool,
    pub max_turns: Option<u32>,
    pub extra_turns: ExtraTurns,
    pub interactions_remaining: Option<u32>,
    pub student_messages: u32,
    /// What its messages take of its limit.
    pub message_bytes: usize,
    pub refusals: Refusals,
    /// Turns that the tutor has answered while their student slot is still empty.
    pub overtaken_turns: u32,
    /// The turns whose message is with the analyst, each with the end of the wait for it.
    pub with_analyst: BTreeMap<u32, Time>,
    /// Whether the analyst flagged any student message.
    pub flagged: bool,
    pub retry_count: u32,
    pub created_at: Time,
    pub last_activity_at: Time,
    pub completed_at: Option<Time>,
    pub exported_at: Option<Time>,
}

impl SessionState {
    /// A session that begins now, is no try-out, and has no activity.
    pub(crate) fn new(
        id: SessionId,
        mode: Mode,
        locale: Locale,
        max_turns: Option<u32>,
        now: Time,
    ) -> Self {
        Self {
            id,
            mode,
            tutor: Tutor::Builtin,
            status: SessionStatus::Active,
            locale,
            is_trial: false,
            activity: None,
            is_set_aside: false,
            max_turns,
            interactions_remaining: max_turns,
            extra_turns: ExtraTurns::default(),
            student_messages: 0,
            message_bytes: 0,
            refusals: Refusals::default(),
            overtaken_turns: 0,
            with_analyst: BTreeMap::new(),
            flagged: false,
            retry_count: 0,
            created_at: now,
            last_activity_at: now,
            completed_at: None,
            exported_at: None,
        }
    }

    /// The number of its last turn, as things stand. `None` where it has no limit.
    pub(crate) fn last_turn(&self) -> Option<u32> {
        self.max_turns.map(|turns| turns + self.extra_turns.total)
    }

    /// The language that was chosen for this session. `None` where it only has the server's.
    pub(crate) fn own_locale(&self, servers: Locale) -> Option<Locale> {
        Some(self.locale).filter(|own| self.activity.is_some() || *own != servers)
    }
}

/// The turns that a session has gained, so that Organizer's own notices cost the student none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ExtraTurns {
    pub total: u32,
    /// Those for a notice other than the caring reply.
    pub for_notices: u32,
}

impl ExtraTurns {
    /// So that a session still ends when every reply fails.
    const MOST_FOR_NOTICES: u32 = 3;

    /// These turns after that notice. `None` if it gains none.
    pub(crate) fn after(self, notice: FixedReply) -> Option<Self> {
        let for_notices = self.for_notices + u32::from(notice != FixedReply::Concern);
        (for_notices <= Self::MOST_FOR_NOTICES)
            .then_some(Self { total: self.total + 1, for_notices })
    }
}

/// A session's refused messages. The timeline keeps the first ones, and the rest are only counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Refusals {
    pub kept: u32,
    pub kept_bytes: usize,
    pub not_kept: u64,
}

/// A session as read from one snapshot of the database.
#[derive(Debug, Clone)]
pub(crate) struct StoredSession {
    pub state: SessionState,
    pub details: SessionDetails,
    pub exports: Vec<ExportRow>,
    /// The turns that have a tutor message, in order.
    pub answered_turns: Vec<u32>,
    /// In the order of the transcript, where they were asked for.
    pub messages: Option<Vec<Message>>,
    /// The latest turn that the research facilitator held.
    pub research: Option<ResearchTurn>,
    /// The latest one, loaded with the messages.
    pub observation: Option<Observation>,
    /// Oldest first, and loaded with the messages.
    pub concerns: Vec<Concern>,
    pub mark: Option<SessionMark>,
}

/// A session, as agents and admins see it.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Session {
    /// Its id.
    pub session_id: SessionId,
    /// The kind of conversation.
    pub mode: Mode,
    /// Who answers its turns.
    pub tutor: Tutor,
    /// Where it is in its life.
    pub status: SessionStatus,
    /// Whether it is a try-out, which is never delivered.
    pub trial: bool,
    /// How many turns it has. A research session has no limit.
    pub max_turns: Option<u32>,
    /// The turns that it has gained beyond those: one for each of Organizer's own notices.
    pub extra_turns: u32,
    /// How many tutor messages it still takes: 0 once it has ended, none in research.
    pub interactions_remaining: Option<u32>,
    /// The lowest turn with no tutor message, until the session ends.
    pub next_turn: Option<u32>,
    /// The language of its transcript.
    pub locale: Locale,
    /// The manner that it asks of its tutor.
    pub persona: Persona,
    /// Who talks.
    pub student: Student,
    /// What the class is studying.
    pub chapter: Option<Chapter>,
    /// The opening question.
    pub question: Option<Question>,
    /// When it began.
    pub created_at: DateTime<Utc>,
    /// When it ended.
    pub completed_at: Option<DateTime<Utc>>,
    /// When the last destination confirmed it.
    pub exported_at: Option<DateTime<Utc>>,
    /// The highest count of failed attempts among its deliveries.
    pub retry_count: u32,
    /// Its deliveries, one for each destination.
    pub exports: Vec<ExportState>,
    /// Its student's mark in the activity that launched it, if that was given for this attempt.
    pub mark: Option<SessionMark>,
    /// For its student's view, which alone has this field.
    #[serde(skip)]
    pub(crate) revealed_answer: Option<String>,
    /// Where a research session stands.
    #[serde(flatten)]
    pub research: Option<ResearchState>,
    /// The Observer's latest picture of the student's argument. It comes with the messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub cognitive_model: Option<serde_json::Map<String, serde_json::Value>>,
    /// Its messages by turn, student first, where they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Vec<Message>>,
    /// The messages that raised a concern although they were refused. They come with the messages.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refused_disclosures: Vec<RefusedDisclosure>,
    /// How many refused messages its timeline had no room for. It is left out while there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusals_not_kept: Option<u64>,
}

impl StoredSession {
    /// The caller's view, with stored failures put into words by `say`.
    pub(crate) fn into_view(self, say: impl Fn(&Phrase) -> String) -> Session {
        let next_turn = self.next_turn();
        let Self { state, details, .. } = self;
        Session {
            session_id: state.id,
            mode: state.mode,
            tutor: state.tutor,
            status: state.status,
            trial: state.is_trial,
            max_turns: state.max_turns,
            extra_turns: state.extra_turns.total,
            interactions_remaining: state.interactions_remaining,
            next_turn,
            locale: state.locale,
            persona: details.persona,
            student: details.student,
            chapter: given(details.chapter),
            question: given(details.question),
            created_at: state.created_at,
            completed_at: state.completed_at,
            exported_at: state.exported_at,
            retry_count: state.retry_count,
            exports: self.exports.iter().map(|row| row.view(&say)).collect(),
            mark: self.mark,
            revealed_answer: None,
            research: state
                .mode
                .has_specialists()
                .then(|| self.research.map(Into::into).unwrap_or_default()),
            cognitive_model: self.observation.map(|observation| observation.cognitive_model),
            messages: self.messages,
            refusals_not_kept: Some(state.refusals.not_kept).filter(|count| *count > 0),
            refused_disclosures: self
                .concerns
                .into_iter()
                .filter_map(Concern::into_refused)
                .collect(),
        }
    }

    pub(crate) fn next_turn(&self) -> Option<u32> {
        self.state.next_turn(&self.answered_turns)
    }

    /// Puts them in order, and gives each student message its turn's diagnosis.
    pub(crate) fn set_messages(
        &mut self,
        messages: Vec<Message>,
        mut diagnoses: BTreeMap<u32, Diagnosis>,
    ) {
        let messages = self.messages.insert(messages);
        messages.sort_by_key(Message::slot);
        for message in messages.iter_mut().filter(|message| message.role == Role::Student) {
            message.diagnosis = diagnoses.remove(&message.turn_number);
        }
    }

    /// With nothing of what is stored beside its own row.
    pub(crate) fn bare(state: SessionState, details: SessionDetails) -> Self {
        Self {
            state,
            details,
            exports: Vec::new(),
            answered_turns: Vec::new(),
            messages: None,
            research: None,
            observation: None,
            concerns: Vec::new(),
            mark: None,
        }
    }
}

impl SessionState {
    /// The first turn that is not among `answered_turns`, which are in order.
    pub(crate) fn next_turn(&self, answered_turns: &[u32]) -> Option<u32> {
        if self.status.has_ended() {
            return None;
        }
        (1..).find(|turn| answered_turns.binary_search(turn).is_err())
    }
}

/// `None` for a chapter or a question of which nothing is known.
pub(in crate::domain) fn given<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}
