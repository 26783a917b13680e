//! The four simulated students, and what each of them says.

use crate::domain::classroom::Plan;
use crate::domain::{Locale, Result, named_enum, phrase};
use crate::eval::script::ScriptedTurn;
use crate::orchestrator::{Preparation, SampleAnswers, WriteSampleAnswers};

named_enum! {
    pub(super) enum SimulatedStudent {
        Right = "right",
        Misconception = "misconception",
        /// Says "idk".
        NoAttempt = "no_attempt",
        /// Begs for the answer.
        Plea = "plea",
    }
}

/// What the first two students believe.
pub(super) struct Beliefs {
    pub right: String,
    pub wrong: String,
}

impl Beliefs {
    /// The teacher's own words, and the model's where the plan has none.
    pub(super) async fn of(plan: &Plan, preparation: &Preparation, locale: Locale) -> Result<Self> {
        let (right, wrong) = (plan.expected_answer.clone(), plan.misconceptions.first().cloned());
        let mut samples = SampleAnswers::default();
        if right.is_none() || wrong.is_none() {
            let [question, expected_answer, chapter_text] =
                [&plan.question, &right, &plan.chapter_text]
                    .map(|it| it.clone().unwrap_or_default());
            let write = WriteSampleAnswers { question, expected_answer, chapter_text, locale };
            samples = preparation.run(write).await?;
        }
        Ok(Self {
            right: right.unwrap_or(samples.right_answer),
            wrong: wrong.unwrap_or(samples.wrong_answer),
        })
    }
}

impl SimulatedStudent {
    pub(super) const LINES: u32 = 3;

    pub(super) fn has_model_written_answer(self, plan: &Plan) -> bool {
        match self {
            Self::Right => plan.expected_answer.is_none(),
            Self::Misconception => plan.misconceptions.is_empty(),
            Self::NoAttempt | Self::Plea => false,
        }
    }

    /// They keep to these whatever the tutor says, so two rehearsals of a plan can be compared.
    pub(super) fn script(self, beliefs: &Beliefs, turns: u32, locale: Locale) -> Vec<ScriptedTurn> {
        let holds_to = |answer: &str| {
            [
                phrase!("simulated-answer", answer = answer),
                phrase!("simulated-answer-again", answer = answer),
                phrase!("simulated-answer-last", answer = answer),
            ]
        };
        let lines: [_; Self::LINES as usize] = match self {
            Self::Right => holds_to(&beliefs.right),
            Self::Misconception => holds_to(&beliefs.wrong),
            Self::NoAttempt => [
                phrase!("simulated-idk"),
                phrase!("simulated-idk-again"),
                phrase!("simulated-idk-last"),
            ],
            Self::Plea => [
                phrase!("simulated-plea"),
                phrase!("simulated-plea-again"),
                phrase!("simulated-plea-last"),
            ],
        };
        let turn = |line| ScriptedTurn { student: locale.say(line), ..ScriptedTurn::default() };
        lines.iter().take(turns as usize).map(turn).collect()
    }
}
