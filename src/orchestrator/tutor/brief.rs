//! What the tutor is told. What does not change comes first, so that a server can reuse its work.

use std::borrow::Cow;

use super::{Flaw, TUTOR};
use crate::domain::text::telling_words;
use crate::domain::{Locale, Named, Role};
use crate::orchestrator::conversation::Conversation;
use crate::orchestrator::fit::{self, cut, tokens};
use crate::orchestrator::model::Prompt;
use crate::orchestrator::prompts::{Part, Prompts};
use crate::orchestrator::quote::{self, Tag};
use crate::orchestrator::turn_context::TurnContext;

/// For the tags, and the chat template's own tokens.
const FRAMES: usize = 80;

/// However long a school's prompts are, the data gets this many tokens.
const LEAST_ROOM: usize = 500;

pub(super) struct Brief {
    prompt: Prompt,
    locale: Locale,
    /// Whether the student's message is too long to be given whole.
    pub cuts_message: bool,
}

impl Brief {
    pub(super) fn new(
        turn_context: &TurnContext<'_>,
        conversation: &Conversation,
        is_last: bool,
    ) -> Self {
        let (details, locale) = (&conversation.details, conversation.state.locale);
        let part = |part| turn_context.prompts.get(part, locale);
        let rules = format!("{}\n{}", part(Part::TUTOR), part(details.persona.into()));
        let task = part(if is_last { Part::TUTOR_LAST_TURN } else { Part::TUTOR_TURN });
        let mending: usize = Flaw::ALL.iter().map(|flaw| tokens(&part(remedy(*flaw)))).sum();
        let fixed = FRAMES + tokens(&rules) + tokens(&task) + mending;
        let room = turn_context.call(TUTOR).room().saturating_sub(fixed).max(LEAST_ROOM);

        let [question, answer, chapter] =
            [&details.question.text, &details.question.expected_answer, &details.chapter.content]
                .map(|text| text.as_deref().unwrap_or_default());
        let latest = &conversation.latest.content;
        let needs = [
            tokens(question),
            tokens(answer),
            tokens(chapter),
            tokens(latest),
            conversation.history_tokens(),
        ];
        let shares = needs.map(fit::share(room, &needs));
        if shares != needs {
            let (session_id, needed) = (conversation.state.id, needs.iter().sum::<usize>());
            log::info!(session_id:%, needed, room; "prompt_shortened");
        }
        let [for_question, for_answer, for_chapter, for_latest, for_history] = shares;

        let quotations = [
            (Tag::Chapter, passages(chapter, &format!("{question} {answer}"), for_chapter)),
            (Tag::Question, cut(question, for_question).into()),
            (Tag::ExpectedAnswer, cut(answer, for_answer).into()),
        ];
        let given = quotations.iter().filter(|(_, text)| !text.is_empty());
        let system = given.fold(rules, |system, (tag, text)| system + "\n\n" + &tag.quote(text));
        let add = |prompt: Prompt, (role, text): (_, Cow<'_, str>)| match role {
            Role::Student => prompt.user(Tag::Student.quote(&text)),
            Role::Tutor => prompt.assistant(quote::disarm(&text)),
        };
        let prompt = conversation.recent(for_history).into_iter().fold(Prompt::new(system), add);
        let prompt = prompt.cached_if(for_history == conversation.history_tokens());
        Self {
            prompt: prompt.user(Tag::Student.quote(&cut(latest, for_latest))).user(task),
            locale,
            cuts_message: for_latest < tokens(latest),
        }
    }

    /// A rewrite is not shown the draft: a small model would copy it.
    pub(super) fn prompt(&self, prompts: &Prompts, mending: &[Flaw]) -> Prompt {
        let remedies = mending.iter().map(|flaw| prompts.get(remedy(*flaw), self.locale));
        remedies.fold(self.prompt.clone(), Prompt::user)
    }
}

fn remedy(flaw: Flaw) -> Part {
    match flaw {
        Flaw::TooLong => Part::REWRITE_LENGTH,
        Flaw::QuotesAnswer => Part::REWRITE_ANSWER,
        Flaw::NoQuestion => Part::REWRITE_QUESTION,
    }
}

/// The chapter, or those of its paragraphs that share the most words with `topic`, in their order.
fn passages(chapter: &str, topic: &str, mut room: usize) -> String {
    if tokens(chapter) <= room {
        return chapter.to_owned();
    }
    let topic = telling_words(topic);
    let mut ranked: Vec<_> =
        chapter.lines().filter(|line| !line.trim().is_empty()).enumerate().collect();
    ranked.sort_by_cached_key(|(_, text)| {
        std::cmp::Reverse(telling_words(text).intersection(&topic).count())
    });
    let chosen = ranked.into_iter().map_while(|(place, text)| {
        let text = cut(text, room.checked_sub(1)?);
        room = room.checked_sub(tokens(&text) + 1)?;
        Some((place, text))
    });
    let mut chosen: Vec<_> = chosen.collect();
    chosen.sort();
    chosen.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n")
}
