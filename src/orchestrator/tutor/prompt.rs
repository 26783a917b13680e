//! What the tutor is told. What does not change comes first, so that a server can reuse its work.

use std::borrow::Cow;

use super::checks::ReplyFlaw;
use super::dialogue::Dialogue;
use super::moves::{HelpLevel, ReplyEnding, TutorMove};
use crate::domain::{Agent, Diagnosis, Locale, Named, Role, Understanding};
use crate::orchestrator::chapter::ChapterExcerpt;
use crate::orchestrator::conversation::Conversation;
use crate::orchestrator::fit::{self, LEAST_ROOM, cut, tokens};
use crate::orchestrator::model::Prompt;
use crate::orchestrator::prompts::{PromptFile, Prompts};
use crate::orchestrator::quote::{self, PromptTag};
use crate::orchestrator::turn_context::TurnContext;

pub(super) const TUTOR: Agent = Agent("tutor");

/// For the tags, and the chat template's own tokens.
const FRAMES: usize = 80;

pub(super) struct TutorPrompt {
    prompt: Prompt,
    locale: Locale,
    /// Whether the student's message is too long to be given whole.
    pub cuts_message: bool,
}

impl TutorPrompt {
    pub(super) fn new(
        context: &TurnContext<'_>,
        conversation: &Conversation,
        diagnosis: Option<&Diagnosis>,
        tutor_move: TutorMove,
    ) -> Self {
        let (Conversation { details, chapter, .. }, locale) =
            (conversation, conversation.state.locale);
        let part = |part| context.prompts.get(part, locale);
        let rules = format!("{}\n{}", part(PromptFile::TUTOR), part(details.persona.into()));
        let notes = diagnosis.map(|it| notes(it, &Dialogue::of(conversation))).unwrap_or_default();
        let task = notes + &instructions(tutor_move).map(part).collect::<Vec<_>>().join(" ");
        let mending: usize = ReplyFlaw::ALL.iter().map(|flaw| tokens(&part(remedy(*flaw)))).sum();
        let fixed = FRAMES + tokens(&rules) + tokens(&task) + mending;
        let room = context.call(TUTOR).room().saturating_sub(fixed).max(LEAST_ROOM);

        let (asked, latest) = (&details.question, &conversation.latest.content);
        let [question, guidance] =
            [&asked.text, &asked.guidance].map(|text| text.as_deref().unwrap_or_default());
        let needs = [
            tokens(question),
            tokens(guidance),
            chapter.need(),
            tokens(latest),
            conversation.history_tokens(),
        ];
        let shares = needs.map(fit::share(room, &needs));
        if shares != needs {
            let (session_id, needed) = (conversation.state.id, needs.iter().sum::<usize>());
            log::info!(session_id:%, needed, room; "prompt_shortened");
        }
        let [for_question, for_guidance, for_chapter, for_latest, for_history] = shares;

        let ChapterExcerpt { lasting, for_this_turn } = conversation.chapter_excerpt(for_chapter);
        let quotations = [
            (PromptTag::Chapter, lasting),
            (PromptTag::Question, cut(question, for_question).into()),
            (PromptTag::Guidance, cut(guidance, for_guidance).into()),
        ];
        let given = quotations.iter().filter(|(_, text)| !text.is_empty());
        let system = given.fold(rules, |system, (tag, text)| system + "\n\n" + &tag.quote(text));
        let add = |prompt: Prompt, (role, text): (_, Cow<'_, str>)| match role {
            Role::Student => prompt.user(PromptTag::Student.quote(&text)),
            Role::Tutor => prompt.assistant(quote::disarm(&text)),
        };
        let prompt = conversation.recent(for_history).into_iter().fold(Prompt::new(system), add);
        let prompt = prompt.cached_if(for_history == conversation.history_tokens());
        let passages =
            (!for_this_turn.is_empty()).then(|| PromptTag::Chapter.quote(&for_this_turn));
        let prompt = passages.into_iter().fold(prompt, Prompt::user);
        Self {
            prompt: prompt.user(PromptTag::Student.quote(&cut(latest, for_latest))).user(task),
            locale,
            cuts_message: for_latest < tokens(latest),
        }
    }

    /// A rewrite is not shown the draft: a small model would copy it.
    pub(super) fn prompt(&self, prompts: &Prompts, mending: &[ReplyFlaw]) -> Prompt {
        let remedies = mending.iter().map(|flaw| prompts.get(remedy(*flaw), self.locale));
        remedies.fold(self.prompt.clone(), Prompt::user)
    }
}

/// What the reply may know of the diagnosis. A note that could pass the answer on is left out.
fn notes(diagnosis: &Diagnosis, dialogue: &Dialogue<'_>) -> String {
    let (answer, messages) = (dialogue.expected_answer(), dialogue.students_messages());
    let keeps_secret =
        |note: &&String| !answer.as_ref().is_some_and(|it| it.is_hinted_by(note, &messages));
    let misconception =
        diagnosis.misconception.as_ref().filter(|_| diagnosis.trusted).filter(keeps_secret);
    let notes = [
        (PromptTag::Misconception, misconception),
        (PromptTag::LookAt, diagnosis.look_at.as_ref()),
    ];
    notes.into_iter().filter_map(|(tag, note)| Some(tag.quote(note?) + "\n\n")).collect()
}

fn instructions(
    TutorMove { verdict, help, ending }: TutorMove,
) -> impl Iterator<Item = PromptFile> {
    let verdict = match verdict {
        Some(Understanding::NoAttempt) if ending == ReplyEnding::SumUp => None,
        None => Some(PromptFile::MOVE_UNJUDGED),
        Some(Understanding::Correct) => Some(PromptFile::MOVE_CORRECT),
        Some(Understanding::Partial) => Some(PromptFile::MOVE_PARTIAL),
        Some(Understanding::Misconception) => Some(PromptFile::MOVE_MISCONCEPTION),
        Some(Understanding::NoAttempt) => Some(PromptFile::MOVE_NO_ATTEMPT),
    };
    let help = match help {
        HelpLevel::None => None,
        HelpLevel::Pointer => Some(PromptFile::MOVE_POINTER),
        HelpLevel::Hint => Some(PromptFile::MOVE_HINT),
    };
    let (question, form) = match ending {
        ReplyEnding::Ask => (Some(PromptFile::MOVE_ASK), PromptFile::TUTOR_TURN),
        ReplyEnding::Extend => (Some(PromptFile::MOVE_EXTEND), PromptFile::TUTOR_TURN),
        ReplyEnding::Restate => (Some(PromptFile::MOVE_RESTATE), PromptFile::TUTOR_TURN),
        ReplyEnding::SumUp => (None, PromptFile::TUTOR_LAST_TURN),
    };
    [verdict, help, question, Some(form)].into_iter().flatten()
}

fn remedy(flaw: ReplyFlaw) -> PromptFile {
    match flaw {
        ReplyFlaw::TooLong => PromptFile::REWRITE_LENGTH,
        ReplyFlaw::QuotesAnswer | ReplyFlaw::GivesAnswer => PromptFile::REWRITE_ANSWER,
        ReplyFlaw::UnfoundedVerdict => PromptFile::REWRITE_VERDICT,
        ReplyFlaw::NoQuestion => PromptFile::REWRITE_QUESTION,
    }
}
