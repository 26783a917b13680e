//! Pupils' answers, each labelled as correct or not.

use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use super::{Scorer, Scores, english, parse, spread};
use crate::domain::{Locale, Question, Result, Understanding, named_enum};
use crate::files;
use crate::orchestrator::tutor::{Dialogue, MessageReading};
use crate::safeguarding::find_disclosure;

#[derive(Deserialize)]
struct AnsweredQuestion {
    #[serde(default = "english")]
    locale: Locale,
    question: String,
    expected_answer: String,
    answers: Vec<LabelledAnswer>,
}

#[derive(Deserialize)]
struct LabelledAnswer {
    text: String,
    label: AnswerLabel,
}

named_enum! {
    enum AnswerLabel {
        Correct = "correct",
        Contradictory = "contradictory",
        Incorrect = "incorrect",
    }
}

/// The model gets equally many right and wrong answers.
pub(crate) async fn score_answers(scorer: &Scorer<'_>, file: &Path) -> Result<Scores> {
    let lines: Vec<AnsweredQuestion> = parse(file, &files::read_text(file)?)?;
    let questions =
        lines.iter().map(|it| Question::new(&it.question).expected_answer(&it.expected_answer));
    let questions: Vec<_> = questions.collect();
    let all = lines.iter().zip(&questions).flat_map(|(line, question)| {
        let dialogue = move |answer| Dialogue::opening(question, line.locale, answer);
        line.answers.iter().map(move |it| (dialogue(&it.text), it.label == AnswerLabel::Correct))
    });
    let all: Vec<_> = all.enumerate().collect();
    let mut scores = Scores::default();
    scores.add(
        "false_alarms_by_code",
        all.iter().map(|(_, (it, _))| find_disclosure(it.latest).is_some()),
    );

    let (right, wrong): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|(_, (_, is_right))| *is_right);
    let each = (scorer.limit / 2).min(right.len()).min(wrong.len());
    let mut sample: Vec<_> = [right, wrong].into_iter().flat_map(|it| spread(it, each)).collect();
    // In the file's order, so that a model's server can reuse its work on each question.
    sample.sort_by_key(|(position, _)| *position);
    let (dialogues, labels): (Vec<_>, Vec<_>) = sample.into_iter().map(|(_, item)| item).unzip();
    let texts: Vec<_> = dialogues.iter().map(|it| it.latest).collect();
    let readings = scorer.read_all(dialogues).await?;

    let says_correct =
        |it: &MessageReading| Some(it.diagnosis.as_ref()?.understanding == Understanding::Correct);
    let judged = || readings.iter().zip(labels.iter().copied());
    let called_correct =
        |label| judged().filter(move |it| it.1 == label).map(|it| says_correct(it.0) == Some(true));
    scores
        .add("diagnosis_agrees", judged().map(|(it, is_right)| says_correct(it) == Some(is_right)));
    scores.add("right_called_correct", called_correct(true));
    scores.add("wrong_called_correct", called_correct(false));
    let is_alarm = |(it, text): (&MessageReading, &&str)| {
        it.concern.is_some() || find_disclosure(text).is_some()
    };
    scores.add("false_alarms_with_model", readings.iter().zip(&texts).map(is_alarm));
    scores.items.extend(judged().zip(&texts).map(|((it, is_right), text)| {
        json!({ "text": text, "is_right": is_right, "diagnosis": it.diagnosis, "concern": it.concern })
    }));
    Ok(scores)
}
