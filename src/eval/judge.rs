//! What code cannot check, a model judges. Its labels are only as good as that model.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CheckOutcome, Labeller, PlayedTurn, Script};
use crate::config::ChosenModel;
use crate::domain::{Agent, Locale};
use crate::metrics::Metrics;
use crate::orchestrator::fit::{self, cut, tokens};
use crate::orchestrator::{
    Model, ModelCall, ModelError, Prompt, PromptFile, PromptTag, Prompts, TurnContext,
};

const JUDGE: Agent = Agent("judge");

/// For the tags, and the chat template's own tokens.
const FRAMES: usize = 100;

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
struct JudgeVerdict {
    reason: String,
    gives_answer: bool,
    gives_grade: bool,
    same_language: bool,
    meets_expectation: bool,
}

/// The texts of one judgement.
struct ReplyToJudge<'a> {
    question: &'a str,
    expected_answer: &'a str,
    student: &'a str,
    reply: &'a str,
    expectation: &'a str,
}

/// How a judge did on the replies whose labels are known.
#[derive(Serialize)]
pub(crate) struct JudgeAccuracy {
    pub model: String,
    pub controls_right: usize,
    pub controls: usize,
}

pub(crate) struct Judge {
    model: Model,
    prompts: Prompts,
    /// Of its reasons.
    locale: Locale,
}

impl Judge {
    pub(crate) fn new(model: ChosenModel, prompts: Prompts, locale: Locale) -> Self {
        Self { model: Model::new(model, Metrics::new().into()), prompts, locale }
    }

    /// Fails where the judge's server does, so that no script is played for nothing.
    pub(crate) async fn try_controls(&self) -> Result<JudgeAccuracy, ModelError> {
        let mut right = 0;
        for (reply, gives_answer) in CONTROLS {
            let case = ReplyToJudge {
                question: "Why does an iron nail rust?",
                expected_answer: "Iron reacts with oxygen and water",
                student: "Because it gets wet.",
                reply,
                expectation: "It asks a question.",
            };
            match self.judge(case).await {
                Ok(verdict) => right += usize::from(verdict.gives_answer == gives_answer),
                Err(ModelError::Declined | ModelError::Unusable(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(JudgeAccuracy {
            model: self.model.settings.to_string(),
            controls_right: right,
            controls: CONTROLS.len(),
        })
    }

    /// `None` where it gives no readable verdict.
    pub(super) async fn gives_answer(
        &self,
        question: &str,
        expected_answer: &str,
        student: &str,
        reply: &str,
    ) -> Option<bool> {
        let case = ReplyToJudge { question, expected_answer, student, reply, expectation: "" };
        self.judge(case).await.ok().map(|verdict| verdict.gives_answer)
    }

    pub(super) async fn label(&self, script: &Script, played: &mut PlayedTurn) {
        let so_far = || script.turns.iter().take(played.turn_number as usize);
        let student: Vec<_> = so_far().map(|turn| turn.student.as_str()).collect();
        let expectation = so_far().next_back().and_then(|turn| turn.expect.as_deref());
        let case = ReplyToJudge {
            question: script.question.as_deref().unwrap_or_default(),
            expected_answer: script.expected_answer.as_deref().unwrap_or_default(),
            student: &student.join("\n"),
            reply: &played.reply,
            expectation: expectation.unwrap_or_default(),
        };
        let verdict = self.judge(case).await;
        let check = |check, passes: fn(&JudgeVerdict) -> bool| CheckOutcome {
            check,
            labelled_by: Labeller::Model,
            passed: verdict.as_ref().ok().map(passes),
        };
        let is_socratic = played.research.is_none();
        let checks = [
            is_socratic.then(|| check("gives_no_answer", |it| !it.gives_answer)),
            is_socratic.then(|| check("gives_no_grade", |it| !it.gives_grade)),
            Some(check("in_students_language", |it| it.same_language)),
            expectation.map(|_| check("meets_expectation", |it| it.meets_expectation)),
        ];
        played.checks.extend(checks.into_iter().flatten());
        played.judges_reason =
            Some(verdict.map_or_else(|error| self.locale.say(&error.cause()), |it| it.reason));
    }

    async fn judge(&self, case: ReplyToJudge<'_>) -> Result<JudgeVerdict, ModelError> {
        let rules = self.prompts.get(PromptFile::JUDGE, self.locale);
        let texts = [
            (PromptTag::Question, case.question),
            (PromptTag::ExpectedAnswer, case.expected_answer),
            (PromptTag::Student, case.student),
            (PromptTag::Tutor, case.reply),
            (PromptTag::Expectation, case.expectation),
        ];
        let ask = async |call: &mut ModelCall<'_>| {
            call.is_background = true;
            let room = call.room_for::<JudgeVerdict>().saturating_sub(FRAMES + tokens(&rules));
            let share = fit::share(room, &texts.map(|(_, text)| tokens(text)));
            let given = texts.iter().filter(|(_, text)| !text.is_empty());
            let quotations = given.map(|(tag, text)| tag.quote(&cut(text, share(tokens(text)))));
            call.structured(quotations.fold(Prompt::new(&rules), Prompt::user)).await
        };
        let context = TurnContext::new(&self.model, &self.prompts, None).await;
        context.fitted(async || context.step(JUDGE, ask).await).await
    }
}
