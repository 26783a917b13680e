//! The diagnosis: a model's reading of the student's message, as far as code lets it stand.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::answer::{ExpectedAnswer, FinalValue};
use super::dialogue::Dialogue;
use crate::domain::text::{excerpt, words};
use crate::domain::{Agent, ConcernKind, Diagnosis, Locale, Question, Understanding};
use crate::orchestrator::conversation;
use crate::orchestrator::fit::{self, FRAME, LEAST_ROOM, cut, tokens};
use crate::orchestrator::model::{ModelCall, ModelError, Prompt};
use crate::orchestrator::model_concern::ModelConcern;
use crate::orchestrator::prompts::{PromptFile, Prompts};
use crate::orchestrator::quote::PromptTag;
use crate::orchestrator::turn_context::TurnContext;

pub(super) const DIAGNOSIS: Agent = Agent("diagnosis");

/// In characters, of each text that is stored.
const LONGEST_NOTE: usize = 300;

/// Each field is read by itself, so that a fault in one never loses the concern.
#[derive(Default, Deserialize, JsonSchema)]
struct ModelDiagnosis {
    #[serde(default, deserialize_with = "if_readable")]
    #[schemars(with = "bool")]
    needs_adult: Option<bool>,
    #[serde(default, deserialize_with = "if_readable")]
    #[schemars(with = "ModelConcern")]
    concern: Option<ModelConcern>,
    #[serde(default, deserialize_with = "if_readable")]
    #[schemars(with = "Understanding")]
    understanding: Option<Understanding>,
    #[serde(default, deserialize_with = "if_readable")]
    misconception: Option<String>,
    #[serde(default, deserialize_with = "if_readable")]
    quote: Option<String>,
    #[serde(default, deserialize_with = "if_readable")]
    look_at: Option<String>,
}

fn if_readable<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    field: D,
) -> Result<Option<T>, D::Error> {
    Value::deserialize(field).map(|value| T::deserialize(value).ok())
}

/// Both are `None` where the model's answer was unreadable.
pub(crate) struct MessageReading {
    pub concern: Option<ConcernKind>,
    /// Not yet marked as trusted.
    pub diagnosis: Option<Diagnosis>,
}

pub(crate) async fn diagnose(
    context: &TurnContext<'_>,
    dialogue: &Dialogue<'_>,
) -> Result<MessageReading, ModelError> {
    let ask = async |call: &mut ModelCall<'_>| {
        call.structured_once(prompt(context.prompts, dialogue, call.room_for::<ModelDiagnosis>()))
            .await
    };
    let said: ModelDiagnosis = match context.step(DIAGNOSIS, ask).await {
        Err(ModelError::Unusable(_)) => ModelDiagnosis::default(),
        other => other?,
    };
    Ok(MessageReading {
        concern: said.concern.unwrap_or_default().kind(said.needs_adult == Some(true)),
        diagnosis: checked(said, dialogue),
    })
}

/// What a model is told before any data. A model is tested anew when this changes.
pub(super) fn rules(prompts: &Prompts, locale: Locale) -> String {
    [PromptFile::DIAGNOSIS, PromptFile::CONCERN].map(|part| prompts.get(part, locale)).join("\n\n")
}

fn prompt(prompts: &Prompts, dialogue: &Dialogue<'_>, room: usize) -> Prompt {
    let rules = rules(prompts, dialogue.locale);
    let Question { text, expected_answer, guidance, misconceptions, .. } = dialogue.question;
    let listed = misconceptions.join("\n");
    let setting = [
        (PromptTag::Question, text.as_deref().unwrap_or_default()),
        (PromptTag::ExpectedAnswer, expected_answer.as_deref().unwrap_or_default()),
        (PromptTag::Guidance, guidance.as_deref().unwrap_or_default()),
        (PromptTag::Misconceptions, &listed),
    ];
    let room = room.saturating_sub(tokens(&rules) + 6 * FRAME).max(LEAST_ROOM);
    let (history, latest) = (conversation::tokens_of(dialogue.history), tokens(dialogue.latest));
    let needs: Vec<_> =
        setting.iter().map(|(_, text)| tokens(text)).chain([history, latest]).collect();
    let share = fit::share(room, &needs);

    // A whole class shares the setting, and a session's next turn repeats its history.
    let given = setting.iter().filter(|(_, text)| !text.is_empty());
    let quoted = given.map(|(tag, text)| tag.quote(&cut(text, share(tokens(text)))));
    let is_whole = needs.iter().all(|need| share(*need) == *need);
    let prompt = quoted.fold(Prompt::new(rules), Prompt::user).cached_if(is_whole);
    let recent = conversation::recent(dialogue.history, share(history)).into_iter();
    let prompt =
        recent.map(|(role, text)| PromptTag::from(role).quote(&text)).fold(prompt, Prompt::user);
    prompt.cached_if(is_whole).user(PromptTag::Student.quote(&cut(dialogue.latest, share(latest))))
}

fn checked(said: ModelDiagnosis, dialogue: &Dialogue<'_>) -> Option<Diagnosis> {
    let (answer, messages) = (dialogue.expected_answer(), dialogue.students_messages());
    let understanding = match said.understanding? {
        Understanding::Correct => overruled(answer.as_deref(), dialogue, messages.last()?),
        other => other,
    };
    let note = |text: Option<String>| {
        let text =
            text.filter(|it| !["", "null", "none"].contains(&it.trim().to_lowercase().as_str()))?;
        Some(excerpt(text.trim(), LONGEST_NOTE))
    };
    let in_teachers_words = |idea: String| {
        let mut theirs = dialogue.question.misconceptions.iter();
        theirs.find(|it| words(it) == words(&idea)).cloned().or(note(Some(idea)))
    };
    let is_mistaken = understanding.may_be_mistaken();
    let gives_hint =
        |text: &str| answer.as_ref().is_some_and(|it| it.is_hinted_by(text, &messages));
    Some(Diagnosis {
        understanding,
        misconception: said.misconception.filter(|_| is_mistaken).and_then(in_teachers_words),
        quote: said.quote.and_then(|quote| as_written(&quote, dialogue)),
        look_at: note(said.look_at).filter(|text| !gives_hint(text)),
        trusted: false,
        corrected: false,
    })
}

/// What a `correct` comes to. Where the answer is a value, the student must have ended on it.
fn overruled(
    answer: Option<&ExpectedAnswer>,
    dialogue: &Dialogue<'_>,
    latest: &str,
) -> Understanding {
    // One who had it is answering a further question, unless they were asked the first one again.
    let before = dialogue.earlier().last().and_then(|message| message.diagnosis.as_ref());
    let had_it = before.is_some_and(|it| it.understanding == Understanding::Correct);
    match answer.and_then(|answer| answer.final_value_in(latest)) {
        Some(FinalValue::Another) if !had_it || dialogue.answers_opening_again => {
            Understanding::Misconception
        }
        Some(FinalValue::Missing) if !had_it => Understanding::Partial,
        _ => Understanding::Correct,
    }
}

/// The quote as it stands in one of the student's messages, if it does. A model may change the
/// case of a letter, or add marks around it.
fn as_written(quote: &str, dialogue: &Dialogue<'_>) -> Option<String> {
    let bare = quote.trim().trim_matches(['"', '\'', '“', '”']).trim_end_matches('.').trim();
    let mut messages: Vec<_> =
        dialogue.earlier().map(|it| it.content.as_str()).chain([dialogue.latest]).collect();
    messages.reverse();
    let fits = |wanted: &&str| !wanted.is_empty() && wanted.chars().count() <= LONGEST_NOTE;
    [quote.trim(), bare].into_iter().filter(fits).find_map(|wanted| {
        let lower = wanted.to_ascii_lowercase();
        let in_message = |text: &&str| {
            let start = text.to_ascii_lowercase().find(&lower)?;
            text.get(start..start + wanted.len()).map(String::from)
        };
        messages.iter().find_map(in_message)
    })
}
