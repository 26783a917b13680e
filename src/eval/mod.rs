//! Plays scripted students against the configured model, so that a school can judge it first.
//!
//! Each script is a trial: a real session, under the real prompts and checks, that is never delivered.

mod judge;
pub(crate) mod labelled;
mod proportion;
mod report;
mod research;
mod script;
mod socratic;
mod trial;

use std::time::Instant;

pub(crate) use judge::{Judge, JudgeAccuracy};
pub(crate) use report::{CheckOutcome, CheckTotal, Labeller, PlayedScript, PlayedTurn, totals};
pub(crate) use script::Script;

use crate::app::Organizer;
use crate::app::requests::{CreateSession, GetSessionStatus, TakeTurn};
use crate::domain::{Chapter, Error, Question, Result, Role};

/// A turn that fails ends the script, and its error is part of the result.
pub(crate) async fn play(
    organizer: &Organizer,
    script: &Script,
    judge: Option<&Judge>,
) -> Result<PlayedScript> {
    let session_id = organizer.ask(session_of(script)).await?.session.session_id;
    let (mut answers, mut error) = (Vec::new(), None);
    for (number, turn) in (1..).zip(&script.turns) {
        let began = Instant::now();
        match organizer.ask(TakeTurn::new(session_id, number, &turn.student)).await {
            Ok(answer) => answers.push((answer, began.elapsed().as_secs_f64())),
            Err(failure) => {
                let cause = failure.detail().unwrap_or(failure.phrase()).clone();
                error =
                    Some(Error::new(failure.code(), cause).with_locale(organizer.config().locale));
                break;
            }
        }
        organizer.settle().await;
    }

    let session = organizer.ask(GetSessionStatus::new(session_id).include_messages(true)).await?;
    let (said, replies): (Vec<_>, Vec<_>) =
        session.messages.into_iter().flatten().partition(|it| it.role == Role::Student);
    let mut turns = Vec::new();
    let stored = said.into_iter().zip(replies);
    for ((turn, (said, reply)), (answer, seconds)) in script.turns.iter().zip(stored).zip(answers) {
        let checks = match &answer.research {
            Some(research) => research::checks(turn, &answer, research),
            None => socratic::checks(&reply, answer.session_status.has_ended()),
        };
        let mut played = PlayedTurn {
            turn_number: answer.turn_number,
            student: turn.student.clone(),
            diagnosis: said.diagnosis,
            reply: answer.message,
            research: answer.research,
            seconds,
            checks,
            judges_reason: None,
        };
        if let Some(judge) = judge.filter(|_| !answer.notice) {
            judge.label(script, &mut played).await;
        }
        turns.push(played);
    }
    Ok(PlayedScript { script: script.name.clone(), session_id, turns, error })
}

fn session_of(script: &Script) -> CreateSession {
    let Script { question, expected_answer, chapter, .. } = script.clone();
    trial::trial(&script.name)
        .chapter(Chapter { content: chapter, ..Chapter::new(&script.name) })
        .question(Question { text: question, expected_answer, ..Question::default() })
        .mode(script.mode)
        .locale(script.locale)
        .max_turns(script.turns.len() as u32)
}
