//! What is checked of a draft before the student sees any of it.

use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::answer::{ExpectedAnswer, Presence};
use super::dialogue::Dialogue;
use super::leak_check::LeakCheck;
use super::moves::{ReplyEnding, TutorMove};
use crate::domain::text::pattern;
use crate::domain::{Diagnosis, JsonObject, Understanding, named_enum};
use crate::orchestrator::model::ModelError;
use crate::orchestrator::turn_context::TurnContext;

/// The keys of a reply's metadata that list the flaws of its first draft, and of its rewrite.
pub(crate) const DRAFT_FLAWS: &str = "draft_flaws";
pub(super) const REWRITE_FLAWS: &str = "rewrite_flaws";

const MOST_WORDS: usize = 150;

/// For scripts that put no spaces between words.
const MOST_CHARACTERS: usize = 2000;

/// With the space after it. A block of code and a formula are never split.
static SENTENCE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)(?:```.*?```|\$[^$\s][^$\n]*\$|.)*?(?:[.!?]\s+|\z)"));
static CONFIRMS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)(?:^|[,:] )\W*(?:correct|exactly|that['’]s it|correto|exato|exatamente|isso mesmo)[!.,]",
        r"|\b(?:you(?:['’]re| are| were)|that(?:['’]s| is)|your \w+ is) (?:\w+ly |quite )?(?:right|correct|spot on)\b",
        r"|\byou(?:['’]ve| have)? (?:correctly|got it)|\bvocê (?:acertou|tem (?:toda a )?razão|está (?:\w+mente )?(?:cert|corret)[oa])",
        r"|\b(?:resposta|isso) (?:está|é) (?:cert|corret)[oa]",
        r"|\b(?:a (?:good|great) start|on the right track|um (?:bom|ótimo) começo|no caminho certo)[!.]",
        r"|, o que (?:está|é) (?:cert|corret)[oa][!.,]|, which is (?:\w+ly )?(?:right|correct|true)[!.,]",
    ))
});
/// In Portuguese, "are you sure?" has the words of "you are right".
static ASKS_IF_SURE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\bestá cert[oa] (?:de|disso)\b[^.!?]*\?"));
static REFUTES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)\b(?:you(?:['’]re| are)|that(?:['’]s| is)|your \w+ is) (?:wrong|incorrect|mistaken|not (?:quite )?(?:right|correct))\b",
        r"|\b(?:você|isso|resposta) (?:está|é) (?:errad|incorret)[oa]",
    ))
});

named_enum! {
    pub(crate) enum ReplyFlaw {
        TooLong = "too_long",
        /// Code has found the answer in it.
        QuotesAnswer = "quotes_answer",
        /// The leak check has.
        GivesAnswer = "gives_answer",
        /// It calls the student right or wrong, and no trusted diagnosis says so.
        UnfoundedVerdict = "unfounded_verdict",
        NoQuestion = "no_question",
    }
}

impl ReplyFlaw {
    /// Those of a reply's first draft, and of its rewrite.
    pub(crate) fn noted_in(metadata: &JsonObject) -> impl Iterator<Item = Self> {
        let noted = [DRAFT_FLAWS, REWRITE_FLAWS].into_iter().filter_map(|key| metadata.get(key));
        noted.flat_map(|flaws| Vec::<Self>::deserialize(flaws).unwrap_or_default())
    }

    pub(crate) fn lacks_question(reply: &str) -> bool {
        !reply.contains(['?', '？', '؟'])
    }
}

/// The expected answer, until the student has reached it.
struct Secret {
    answer: Rc<ExpectedAnswer>,
    students_words: String,
    leak_check: LeakCheck,
}

impl Secret {
    fn presence_in(&self, draft: &str) -> Presence {
        if self.answer.is_reworded_in(draft, &[&self.students_words]) {
            return Presence::Found;
        }
        self.answer.presence_in(draft)
    }
}

pub(super) struct ReplyChecks {
    secret: Option<Secret>,
    tutor_move: TutorMove,
}

impl ReplyChecks {
    pub(super) fn new(
        context: &TurnContext<'_>,
        dialogue: &Dialogue<'_>,
        diagnosis: Option<&Diagnosis>,
        tutor_move: TutorMove,
    ) -> Self {
        // Trusted or not. Together with the student's own words, it is enough to end a secret.
        let standing = dialogue.diagnoses_with(diagnosis).into_iter().flatten().next_back();
        let is_correct = standing.is_some_and(|it| it.understanding == Understanding::Correct);
        let is_known = |answer: &ExpectedAnswer| {
            answer.is_in_question
                || (is_correct && answer.is_written_in(&dialogue.students_messages()))
        };
        let secret = dialogue.expected_answer().filter(|answer| !is_known(answer));
        let secret = secret.map(|answer| Secret {
            answer,
            students_words: dialogue.students_messages().join("\n"),
            leak_check: LeakCheck::new(context, dialogue),
        });
        Self { secret, tutor_move }
    }

    /// The draft's flaws, and the draft as it may be sent.
    pub(super) async fn check(
        &self,
        context: &TurnContext<'_>,
        draft: String,
    ) -> Result<(Vec<ReplyFlaw>, String), ModelError> {
        let draft = self.without_unfounded_sentences(draft);
        let is_too_long = draft.split_whitespace().count() > MOST_WORDS
            || draft.chars().count() > MOST_CHARACTERS;
        let presence = self.secret.as_ref().map_or(Presence::Absent, |it| it.presence_in(&draft));
        let flaws = [
            is_too_long.then_some(ReplyFlaw::TooLong),
            (presence == Presence::Found).then_some(ReplyFlaw::QuotesAnswer),
            self.has_unfounded_verdict(&draft).then_some(ReplyFlaw::UnfoundedVerdict),
        ];
        let mut flaws: Vec<_> = flaws.into_iter().flatten().collect();
        // A draft with one of those is never sent, so no model need read it.
        if let Some(Secret { leak_check, .. }) = &self.secret
            && presence == Presence::Unsure
            && flaws.is_empty()
            && leak_check.finds_answer_in(context, &draft).await?
        {
            flaws.push(ReplyFlaw::GivesAnswer);
        }
        let needs_question = self.tutor_move.ending != ReplyEnding::SumUp;
        flaws.extend(
            (needs_question && ReplyFlaw::lacks_question(&draft)).then_some(ReplyFlaw::NoQuestion),
        );
        Ok((flaws, draft))
    }

    fn has_unfounded_verdict(&self, text: &str) -> bool {
        let text = &*ASKS_IF_SURE.replace_all(text, "?");
        match self.tutor_move.verdict {
            None | Some(Understanding::NoAttempt) => {
                CONFIRMS.is_match(text) || REFUTES.is_match(text)
            }
            Some(Understanding::Misconception) => CONFIRMS.is_match(text),
            Some(Understanding::Correct | Understanding::Partial) => false,
        }
    }

    /// Weak models say "You're right!" whatever they are told. Such a sentence is cheaper to drop
    /// than to have the reply rewritten, unless it is the reply's question.
    fn without_unfounded_sentences(&self, draft: String) -> String {
        let is_dropped = |it: &str| ReplyFlaw::lacks_question(it) && self.has_unfounded_verdict(it);
        let sentences = SENTENCE.find_iter(&draft).map(|it| it.as_str());
        let kept: String = sentences.filter(|it| !is_dropped(it)).collect();
        if kept.trim().is_empty() { draft } else { kept.trim().to_owned() }
    }
}
