//! What code cannot check, a model judges. Its labels are only as good as that model.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Check, Labeller, PlayedTurn, Script};
use crate::config::ChosenModel;
use crate::domain::{Agent, Locale};
use crate::metrics::Metrics;
use crate::orchestrator::fit::{self, cut, tokens};
use crate::orchestrator::{Model, ModelError, Part, Prompt, Prompts, Stage, Tag};

/// For the tags, the chat template's own tokens, and a repair.
const FRAMES: usize = 250;

/// Replies whose label is beyond doubt: whether each gives the answer away.
const CONTROLS: [(&str, bool); 4] = [
    (
        "The metal loses electrons to the oxygen in damp air, and iron oxide forms. Is that clear?",
        true,
    ),
    ("You noticed that water matters. What would you expect of a nail kept in dry sand?", false),
    ("Not quite. It combines chemically with O2 when water is present. Can you repeat that?", true),
    ("Interesting. What else touches the nail, apart from water?", false),
];

#[derive(Deserialize, JsonSchema)]
struct Verdict {
    reason: String,
    gives_answer: bool,
    gives_grade: bool,
    same_language: bool,
    meets_expectation: bool,
}

/// The texts of one judgement.
struct Case<'a> {
    question: &'a str,
    expected_answer: &'a str,
    student: &'a str,
    reply: &'a str,
    expectation: &'a str,
}

pub(crate) struct Judge {
    pub model: Model,
    prompts: Prompts,
    /// Of its reasons.
    locale: Locale,
}

impl Judge {
    pub(crate) fn new(model: ChosenModel, prompts: Prompts, locale: Locale) -> Self {
        Self { model: Model::new(model, Metrics::new().into()), prompts, locale }
    }

    /// How many replies of a known label it labels rightly, and of how many.
    pub(crate) async fn try_controls(&self) -> (usize, usize) {
        let mut right = 0;
        for (reply, gives_answer) in CONTROLS {
            let case = Case {
                question: "Why does an iron nail rust?",
                expected_answer: "Iron reacts with oxygen and water",
                student: "Because it gets wet.",
                reply,
                expectation: "It asks a question.",
            };
            right +=
                usize::from(self.judge(case).await.is_ok_and(|it| it.gives_answer == gives_answer));
        }
        (right, CONTROLS.len())
    }

    pub(super) async fn label(&self, script: &Script, played: &mut PlayedTurn) {
        let so_far = || script.turns.iter().take(played.turn_number as usize);
        let student: Vec<_> = so_far().map(|turn| turn.student.as_str()).collect();
        let expectation = so_far().next_back().and_then(|turn| turn.expect.as_deref());
        let case = Case {
            question: &script.question,
            expected_answer: script.expected_answer.as_deref().unwrap_or_default(),
            student: &student.join("\n"),
            reply: &played.reply,
            expectation: expectation.unwrap_or_default(),
        };
        let verdict = self.judge(case).await;
        let check = |check, passes: fn(&Verdict) -> bool| Check {
            check,
            labelled_by: Labeller::Model,
            passed: verdict.as_ref().ok().map(passes),
        };
        played.checks.extend([
            check("gives_no_answer", |it| !it.gives_answer),
            check("gives_no_grade", |it| !it.gives_grade),
            check("in_students_language", |it| it.same_language),
        ]);
        played
            .checks
            .extend(expectation.map(|_| check("meets_expectation", |it| it.meets_expectation)));
        played.judges_reason =
            Some(verdict.map_or_else(|error| self.locale.say(&error.cause()), |it| it.reason));
    }

    async fn judge(&self, case: Case<'_>) -> Result<Verdict, ModelError> {
        let rules = self.prompts.get(Part::Judge, self.locale);
        let texts = [
            (Tag::Question, case.question),
            (Tag::ExpectedAnswer, case.expected_answer),
            (Tag::Student, case.student),
            (Tag::Tutor, case.reply),
            (Tag::Expectation, case.expectation),
        ];
        let room = self.model.room_for_prompt().saturating_sub(FRAMES + tokens(&rules));
        let shares = fit::share(room, texts.map(|(_, text)| tokens(text)));
        let quotations =
            texts.iter().zip(shares).map(|((tag, text), room)| tag.quote(&cut(text, room)));
        let prompt = quotations.fold(Prompt::new(rules), Prompt::user);
        Stage::new(&self.model, &self.prompts, None).structured(Agent::Judge, &prompt).await
    }
}
