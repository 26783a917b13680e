//! Plays four simulated students against a teacher's plan, before any real one meets it.
//!
//! It reads nothing but the plan that it is given, so it cannot disclose an answer that is hidden
//! from its caller. Its sessions are never stored, and dropping its future stops it.

mod findings;
mod students;

use std::cell::RefCell;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;

use findings::{PlanFinding, TurnFinding, TurnReview};
use students::{Beliefs, SimulatedStudent};

use super::player::{PlayedSession, play_turns};
use super::report::PlayedTurn;
use crate::config::Config;
use crate::domain::classroom::Plan;
use crate::domain::{
    Chapter, Diagnosis, Locale, Message, Named, Question, Result, SessionDetails, Student,
    TakenTurn,
};
use crate::orchestrator::{AnswerUnsaved, Preparation, UnsavedSession};

/// A rehearsal, as far as it has come.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Rehearsal {
    /// How many turns each student plays: the plan's first three at most.
    turns: u32,
    /// How many the plan has.
    max_turns: u32,
    findings: Vec<PlanFinding>,
    conversations: Vec<SimulatedConversation>,
}

#[derive(Debug, Serialize, ToSchema)]
struct SimulatedConversation {
    student: SimulatedStudent,
    /// The plan has no expected answer or no misconception for this student, so the model wrote one.
    has_model_written_answer: bool,
    turns: Vec<SimulatedTurn>,
}

#[derive(Debug, Serialize, ToSchema)]
struct SimulatedTurn {
    turn_number: u32,
    message: String,
    diagnosis: Option<Diagnosis>,
    reply: String,
    findings: Vec<TurnFinding>,
}

/// `plan` is a tutor's. `on_progress` is called at the start, and after each turn.
pub(crate) async fn rehearse(
    (preparation, config): (&Preparation, &Config),
    plan: &Plan,
    locale: Locale,
    on_progress: &dyn Fn(&Rehearsal),
) -> Result<Rehearsal> {
    let max_turns = config.turns(plan.max_turns)?;
    let turns = max_turns.min(SimulatedStudent::LINES);
    let begin = |&student: &SimulatedStudent| SimulatedConversation {
        student,
        has_model_written_answer: student.has_model_written_answer(plan),
        turns: Vec::new(),
    };
    let conversations = SimulatedStudent::ALL.iter().map(begin).collect();
    let findings = findings::in_plan(plan, locale);
    let rehearsal = RefCell::new(Rehearsal { turns, max_turns, findings, conversations });
    on_progress(&rehearsal.borrow());

    let beliefs = Beliefs::of(plan, preparation, locale).await?;
    let review = TurnReview { preparation, plan, right_answer: &beliefs.right, locale };
    let play = async |&student: &SimulatedStudent| {
        let script = student.script(&beliefs, turns, locale);
        let session = UnsavedSession::new(details_of(plan, student), max_turns, locale);
        let on_turn = async |played: PlayedTurn, reply: &Message| {
            let so_far = script.iter().take(played.turn_number as usize);
            let said: Vec<_> = so_far.map(|turn| turn.student.as_str()).collect();
            let findings = review.findings(student, (&played, reply), &said).await?;
            rehearsal.borrow_mut().add(student, played, findings);
            on_progress(&rehearsal.borrow());
            Ok(())
        };
        play_turns(RehearsedSession { preparation, session }, &script, on_turn).await
    };
    // A turn's deadline runs while it waits for a place at the model, so no student waits for another.
    let at_once = config.model.concurrency as usize;
    stream::iter(SimulatedStudent::ALL)
        .map(Ok)
        .try_for_each_concurrent(at_once, |it| play(it))
        .await?;
    Ok(rehearsal.into_inner())
}

impl Rehearsal {
    fn add(&mut self, student: SimulatedStudent, played: PlayedTurn, findings: Vec<TurnFinding>) {
        let PlayedTurn { turn_number, student: message, diagnosis, reply, .. } = played;
        if let Some(own) = self.conversations.iter_mut().find(|it| it.student == student) {
            own.turns.push(SimulatedTurn { turn_number, message, diagnosis, reply, findings });
        }
    }
}

fn details_of(plan: &Plan, student: SimulatedStudent) -> SessionDetails {
    let Plan { question, chapter_text, expected_answer, guidance, misconceptions, persona, .. } =
        plan.clone();
    SessionDetails {
        student: Student::new(student.name()),
        chapter: Chapter { content: chapter_text, ..Chapter::default() },
        chapter_hash: None,
        question: Question { id: None, text: question, expected_answer, guidance, misconceptions },
        persona,
    }
}

struct RehearsedSession<'a> {
    preparation: &'a Preparation,
    session: UnsavedSession,
}

impl PlayedSession for RehearsedSession<'_> {
    async fn take_turn(&mut self, turn: u32, text: &str) -> Result<TakenTurn> {
        let ask = AnswerUnsaved { session: self.session.clone(), turn, text: text.into() };
        let (session, answer) = self.preparation.run(ask).await?;
        self.session = session;
        Ok(answer)
    }

    async fn messages(&self) -> Result<Vec<Message>> {
        Ok(self.session.messages.clone())
    }
}
