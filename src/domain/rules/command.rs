//! What can be asked of a session, and what comes of it.

use std::time::Duration;

use crate::domain::text::footprint;
use crate::domain::{
    ActivityId, Analysis, AttemptOutcome, ChangedBy, Chapter, Claim, ConcernId, ConcernKind,
    Destination, Diagnosis, ErrorCode, Failure, FixedReply, JsonObject, Locale, MemoryKind,
    MessageId, Mode, Observation, Role, SessionDetails, SessionId, SessionState, Step, TurnRecord,
    Tutor, Understanding,
};

#[derive(Debug, Clone)]
pub(crate) struct Command {
    pub session_id: SessionId,
    pub actor: ChangedBy,
    pub action: Action,
}

#[derive(Debug, Clone)]
pub(crate) enum Action {
    Create(Box<NewSession>),
    Save(Box<NewMessage>),
    /// Saves the student's message of a turn that the orchestrator or an outside tutor is to answer.
    OpenTurn(Box<TurnOpening>),
    /// Saves the orchestrator's reply.
    Reply(Box<NewReply>),
    /// Keeps a message with a concern, which was refused with this code before it reached its session.
    KeepRefused(Box<NewMessage>, ErrorCode),
    /// With the note that came with it.
    Acknowledge(ConcernId, Option<String>),
    /// Ends the wait for the analyst on this turn.
    RecordFindings(u32, Box<Result<Analysis, Failure>>),
    Observe(Box<NewObservation>),
    Finalize,
    Correct(Box<Correction>),
    /// Lets the student of a launched session start its activity again.
    SetAside,
    /// Abandons the session if it is still idle.
    Abandon,
    /// Makes the Moodle delivery due now, queueing it first if it never was.
    ExportNow,
    /// Makes failed deliveries due now.
    Retry(Option<Destination>),
    /// Makes the failed delivery to a destination due now, as its hold ends.
    EndHold(Destination),
    /// Starts dead deliveries afresh, and cancelled ones too if asked.
    Replay {
        destination: Option<Destination>,
        cancelled: bool,
    },
    /// Queues a delivery that an ended session never had.
    Backfill(Destination),
    /// Gives an ended session the mark that it would get if it ended now.
    GiveMark,
    /// Gives the mark for taking part that waits for a teacher.
    AcceptAttempt,
    /// A teacher's own mark. No points take the mark back.
    SetMark {
        points: Option<f64>,
        comment: Option<String>,
    },
    /// A teacher's reading of a student's message, in place of the model's.
    CorrectDiagnosis {
        turn: u32,
        understanding: Understanding,
        misconception: Option<String>,
    },
    /// Does only what every command does first: it hands the session in if its activity has closed.
    HandInIfClosed,
    /// Has the gradebook brought up to date with the student's mark, also after a delivery.
    SendMark {
        even_if_cancelled: bool,
    },
    Cancel(Option<Destination>),
    RecordAttempt(Claim, Box<AttemptOutcome>),
    /// Counts the claim as a failed attempt, if its lease has run out.
    ExpireLease(Claim),
}

#[derive(Debug, Clone)]
pub(crate) struct NewSession {
    pub details: SessionDetails,
    pub mode: Mode,
    pub tutor: Tutor,
    pub max_turns: Option<u32>,
    pub locale: Locale,
    pub is_trial: bool,
    pub activity: Option<ActivityId>,
    /// Whether an earlier session of the same student and subject will do.
    pub may_resume: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct NewMessage {
    /// As the caller gave it, so perhaps out of range.
    pub turn: i64,
    pub role: Role,
    pub content: String,
    pub analysis: Analysis,
    pub metadata: JsonObject,
    /// What code has found in a student's message.
    pub concern: Option<ConcernKind>,
}

impl NewMessage {
    pub(crate) fn new(turn: i64, role: Role, content: String) -> Self {
        let (analysis, metadata) = Default::default();
        Self { turn, role, content, analysis, metadata, concern: None }
    }

    pub(crate) fn size(&self) -> usize {
        self.content.len() + size_of_notes(&self.analysis, &self.metadata)
    }
}

/// Roughly the bytes of memory that a message takes beside its text.
pub(super) fn size_of_notes(analysis: &Analysis, metadata: &JsonObject) -> usize {
    let flags: usize = analysis.flags.iter().map(|flag| size_of::<String>() + flag.len()).sum();
    let words = length(&analysis.ai_verdict) + length(&analysis.ai_confidence);
    flags + words + footprint(&analysis.metrics) + footprint(metadata)
}

#[derive(Debug, Clone)]
pub(crate) struct TurnOpening {
    pub message: NewMessage,
    /// As read a moment before. It only ever grows, so a turn up to it is never too early.
    pub next_turn: Option<u32>,
    /// How long the analyst may take, where it is to be asked.
    pub analyst_time: Option<Duration>,
    /// For a message with a concern. It is stored with the message, and no model is asked.
    pub caring_reply: Option<NewReply>,
}

#[derive(Debug, Clone)]
pub(crate) struct NewReply {
    pub message: NewMessage,
    pub backstage: Vec<Step>,
    pub research: Option<TurnRecord>,
    /// Of the student's message that this answers.
    pub diagnosis: Option<Diagnosis>,
    /// What the model has found in that message.
    pub concern: Option<ConcernKind>,
}

impl NewReply {
    pub(crate) fn new(turn: i64, text: String, metadata: JsonObject) -> Self {
        let message = NewMessage { metadata, ..NewMessage::new(turn, Role::Tutor, text) };
        Self { message, backstage: Vec::new(), research: None, diagnosis: None, concern: None }
    }

    /// Why it is a fixed text, if it is one.
    pub(crate) fn notice(&self) -> Option<FixedReply> {
        FixedReply::of(&self.message.metadata)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NewObservation {
    pub observation: Observation,
    /// The same, as the texts that Memory searches.
    pub memories: Vec<(MemoryKind, String)>,
    pub backstage: Vec<Step>,
}

/// New values for a session's details. `None` keeps a value, and an empty text clears it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Correction {
    /// Only checked: a session never changes hands.
    pub student_id: Option<String>,
    pub external_id: Option<String>,
    pub name: Option<String>,
    pub email: Option<String>,
    pub chapter: Chapter,
}

/// What must be loaded for a command, beyond the session's state and its export rows.
#[derive(Debug, Clone, Copy)]
pub(crate) enum DataNeeded<'a> {
    NothingMore,
    /// The messages of this turn.
    Turn(u32),
    Details,
    /// The details of the session and of those that it may resume, and that nobody else creates
    /// any of them meanwhile.
    RightToCreate(&'a NewSession),
}

impl Command {
    pub(crate) fn needs(&self) -> DataNeeded<'_> {
        let turn_of = |message: &NewMessage| {
            message.slot().map_or(DataNeeded::NothingMore, |slot| DataNeeded::Turn(slot.turn))
        };
        match &self.action {
            Action::Create(new) => DataNeeded::RightToCreate(new),
            Action::Correct(_) => DataNeeded::Details,
            Action::Save(message) => turn_of(message),
            Action::OpenTurn(opening) => turn_of(&opening.message),
            Action::Reply(reply) => turn_of(&reply.message),
            Action::RecordFindings(turn, _) | Action::CorrectDiagnosis { turn, .. } => {
                DataNeeded::Turn(*turn)
            }
            _ => DataNeeded::NothingMore,
        }
    }

    /// Whether the session's concerns must be loaded too.
    pub(crate) fn needs_concerns(&self) -> bool {
        match &self.action {
            Action::Save(message) => message.concern.is_some(),
            Action::OpenTurn(opening) => opening.message.concern.is_some(),
            Action::Reply(reply) => reply.concern.is_some(),
            Action::KeepRefused(..) | Action::Acknowledge(..) => true,
            _ => false,
        }
    }

    /// Roughly how many bytes of memory the command holds.
    pub(crate) fn size(&self) -> usize {
        match &self.action {
            Action::Save(message) | Action::KeepRefused(message, _) => message.size(),
            Action::OpenTurn(opening) => opening.message.size(),
            Action::Correct(correction) => length(&correction.chapter.content),
            Action::Create(new) => {
                let SessionDetails { chapter, question, .. } = &new.details;
                length(&chapter.content)
                    + length(&question.text)
                    + length(&question.expected_answer)
            }
            _ => 0,
        }
    }
}

fn length(text: &Option<String>) -> usize {
    text.as_ref().map_or(0, String::len)
}

/// What a command did, and the session after it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CommandOutcome {
    pub state: SessionState,
    pub effect: Effect,
    /// Whether this command ended the session.
    pub ended: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Nothing to report beyond the session's state.
    Done,
    Created,
    Saved(MessageId),
    /// The slot already held this content.
    Repeated(MessageId),
    /// The student's message is stored, and the turn has no reply yet.
    TurnOpen {
        turn: u32,
        asks_analyst: bool,
    },
    /// The turn already had its reply.
    TurnAnswered(u32),
    /// How many export rows the command applied to.
    Rows(u64),
    /// The Moodle delivery has its answer once this claim has ended.
    AwaitClaim(u32),
}
