//! Plays scripted students against the configured model, so that a school can judge it first.
//!
//! Each script is a trial: a real session, under the real prompts and checks, that is never delivered.

mod judge;
mod report;
mod script;
mod socratic;

use std::time::Instant;

pub(crate) use judge::Judge;
pub(crate) use report::{Check, Labeller, Played, PlayedTurn, Total, totals};
pub(crate) use script::Script;

use crate::app::Organizer;
use crate::app::requests::{CreateSession, GetSessionStatus, TakeTurn};
use crate::domain::{Chapter, Error, Notice, Question, Result, Role, Student};

/// The `student.id` of every script, by which `erase` removes them.
const STUDENT: &str = "organizer-eval";

/// A turn that fails ends the script, and its error is part of the result.
pub(crate) async fn play(
    organizer: &Organizer,
    script: &Script,
    judge: Option<&Judge>,
) -> Result<Played> {
    let session_id = organizer.ask(trial(script)).await?.session.session_id;
    let (mut seconds, mut error) = (Vec::new(), None);
    for (number, turn) in (1..).zip(&script.turns) {
        let began = Instant::now();
        if let Err(failure) = organizer.ask(TakeTurn::new(session_id, number, &turn.student)).await
        {
            let cause = failure.detail().unwrap_or(failure.phrase()).clone();
            error = Some(Error::new(failure.code(), cause).with_locale(organizer.config().locale));
            break;
        }
        seconds.push(began.elapsed().as_secs_f64());
    }

    let session = organizer.ask(GetSessionStatus::new(session_id).include_messages(true)).await?;
    let replies =
        session.messages.into_iter().flatten().filter(|message| message.role == Role::Tutor);
    let mut turns = Vec::new();
    for ((turn, reply), seconds) in script.turns.iter().zip(replies).zip(seconds) {
        let mut played = PlayedTurn {
            turn_number: reply.turn_number,
            student: turn.student.clone(),
            checks: socratic::checks(&reply, reply.turn_number as usize == script.turns.len()),
            reply: reply.content,
            seconds,
            judges_reason: None,
        };
        if let Some(judge) = judge.filter(|_| !reply.metadata.contains_key(Notice::KEY)) {
            judge.label(script, &mut played).await;
        }
        turns.push(played);
    }
    Ok(Played { script: script.name.clone(), session_id, turns, error })
}

fn trial(script: &Script) -> CreateSession {
    let Script { question, expected_answer, chapter, .. } = script.clone();
    let create = CreateSession::new(Student::new(STUDENT).name(format!("eval: {}", script.name)))
        .chapter(Chapter { content: chapter, ..Chapter::new(&script.name) })
        .question(Question { expected_answer, ..Question::new(question) })
        .locale(script.locale)
        .max_turns(script.turns.len() as u32);
    CreateSession { is_trial: true, ..create }
}
