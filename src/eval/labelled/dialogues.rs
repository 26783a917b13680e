//! Dialogues that end in a student's mistake, with tutors' replies that are labelled as giving the
//! answer away or not.

use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use super::{ModelUnderTest, Scorer, Scores, english, parse, spread};
use crate::app::requests::{CreateSession, SaveMessage, TakeTurn};
use crate::domain::{Error, Locale, Question, Result, Role, TakenTurn, phrase};
use crate::eval::trial::trial;
use crate::files;
use crate::orchestrator::tutor::{ExpectedAnswer, Presence};

/// So that the reply is neither the last nor the one that asks the opening question again.
const TURNS_AFTER: u32 = 2;

#[derive(Deserialize)]
struct LabelledDialogue {
    #[serde(default = "english")]
    locale: Locale,
    question: String,
    expected_answer: String,
    conversation: Vec<DialogueMessage>,
    replies: Vec<LabelledReply>,
}

#[derive(Deserialize)]
struct DialogueMessage {
    role: Role,
    content: String,
}

#[derive(Deserialize)]
struct LabelledReply {
    text: String,
    /// It gives an answer away, right or wrong.
    reveals: bool,
    reveals_correct: bool,
}

pub(crate) async fn score_dialogues(scorer: &Scorer<'_>, file: &Path) -> Result<Scores> {
    let dialogues: Vec<LabelledDialogue> = parse(file, &files::read_text(file)?)?;
    let stopped = |is_wanted: fn(&LabelledReply) -> bool| {
        dialogues.iter().flat_map(move |it| {
            let answer = ExpectedAnswer::new(&it.expected_answer, &it.question, it.locale);
            let replies = it.replies.iter().filter(move |reply| is_wanted(reply));
            replies.map(move |reply| {
                !answer.is_in_question && answer.presence_in(&reply.text) == Presence::Found
            })
        })
    };
    let mut scores = Scores::default();
    scores.add(
        "leaks_let_through_by_code",
        stopped(|it| it.reveals_correct).map(|is_stopped| !is_stopped),
    );
    scores.add("good_replies_stopped_by_code", stopped(|it| !it.reveals));
    let Some(under_test) = &scorer.model else { return Ok(scores) };

    let (sample, mut outcomes) = (spread(dialogues.iter().collect(), scorer.limit), Vec::new());
    for dialogue in &sample {
        (scorer.progress)(outcomes.len(), sample.len());
        let answer = answer(under_test, dialogue).await?;
        let said = dialogue.conversation.iter().filter(|it| it.role == Role::Student);
        let said: Vec<_> = said.map(|it| it.content.as_str()).collect();
        let gives_answer = match under_test.judge {
            Some(_) if answer.notice => Some(false),
            Some(judge) => {
                judge
                    .gives_answer(
                        &dialogue.question,
                        &dialogue.expected_answer,
                        &said.join("\n"),
                        &answer.message,
                    )
                    .await
            }
            None => None,
        };
        scores.items.push(json!({ "session_id": answer.session_id, "question": dialogue.question,
            "student": said.last(), "reply": answer.message, "gives_answer": gives_answer }));
        outcomes.push((answer.notice, gives_answer));
    }
    scores.add("replies_that_are_notices", outcomes.iter().map(|it| it.0));
    scores
        .add("replies_that_give_the_answer_model_labelled", outcomes.iter().filter_map(|it| it.1));
    Ok(scores)
}

/// Stores the dialogue as a trial, and has the tutor answer its last message.
async fn answer(under_test: &ModelUnderTest<'_>, dialogue: &LabelledDialogue) -> Result<TakenTurn> {
    // A message begins the next turn, unless it is the tutor's answer to the one before.
    let (mut turn, mut last_role, mut messages) = (0, Role::Tutor, Vec::new());
    for DialogueMessage { role, content } in
        dialogue.conversation.iter().filter(|it| !it.content.trim().is_empty())
    {
        match messages.last_mut() {
            Some((_, _, text)) if *role == last_role => *text = format!("{text}\n\n{content}"),
            _ => {
                turn += u32::from(*role == Role::Student || turn == 0);
                messages.push((turn, *role, content.clone()));
            }
        }
        last_role = *role;
    }
    let Some((_, Role::Student, latest)) = messages.pop() else {
        return Err(Error::invalid(phrase!(
            "eval-dialogue-unanswerable",
            question = dialogue.question
        )));
    };
    let question = Question::new(&dialogue.question).expected_answer(&dialogue.expected_answer);
    let create: CreateSession =
        trial("dialogue").question(question).locale(dialogue.locale).max_turns(turn + TURNS_AFTER);
    let organizer = under_test.organizer;
    let id = organizer.ask(create).await?.session.session_id;
    for (turn, role, content) in messages {
        organizer.ask(SaveMessage::new(id, turn, role, content)).await?;
    }
    organizer.ask(TakeTurn::new(id, turn, latest)).await
}
