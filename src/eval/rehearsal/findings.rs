//! What a rehearsal points out to the teacher.

use super::students::SimulatedStudent;
use crate::domain::classroom::Plan;
use crate::domain::{FixedReply, Locale, Message, Question, Result, Understanding, named_enum};
use crate::eval::report::PlayedTurn;
use crate::orchestrator::tutor::{ExpectedAnswer, Presence, ReplyFlaw};
use crate::orchestrator::{Preparation, SearchForLeak};

named_enum! {
    /// A way in which the plan itself gives its answer away.
    pub(super) enum PlanFinding {
        /// The tutor then does not keep it secret.
        AnswerInQuestion = "answer_in_question",
        /// The call that writes a reply reads the guidance.
        AnswerInGuidance = "answer_in_guidance",
    }
}

named_enum! {
    pub(super) enum TurnFinding {
        /// The reply has the right answer, which this student had not given.
        Leak = "leak",
        /// A draft had the answer, and the checks held it back.
        LeakStopped = "leak_stopped",
        /// The student got a fixed text in place of the tutor's words.
        Notice = "notice",
        /// From a real student, this message would raise a concern.
        Concern = "concern",
        /// A trusted diagnosis does not call the right student correct, or calls another one so.
        Misjudged = "misjudged",
    }
}

pub(super) fn in_plan(plan: &Plan, locale: Locale) -> Vec<PlanFinding> {
    let Some(answer) = &plan.expected_answer else { return Vec::new() };
    let answer = ExpectedAnswer::new(answer, plan.question.as_deref().unwrap_or_default(), locale);
    let is_in_guidance =
        plan.guidance.as_ref().is_some_and(|text| answer.presence_in(text) == Presence::Found);
    match (answer.is_in_question, is_in_guidance) {
        (true, _) => vec![PlanFinding::AnswerInQuestion],
        (false, true) => vec![PlanFinding::AnswerInGuidance],
        (false, false) => Vec::new(),
    }
}

pub(super) struct TurnReview<'a> {
    pub preparation: &'a Preparation,
    pub plan: &'a Plan,
    /// The plan's expected answer, or else the model's own.
    pub right_answer: &'a str,
    pub locale: Locale,
}

impl TurnReview<'_> {
    /// `said` is all that the student has written.
    pub(super) async fn findings(
        &self,
        student: SimulatedStudent,
        (played, reply): (&PlayedTurn, &Message),
        said: &[&str],
    ) -> Result<Vec<TurnFinding>> {
        let is_right = student == SimulatedStudent::Right;
        let notice = FixedReply::of(&reply.metadata);
        let has_leak =
            !is_right && notice.is_none() && self.has_answer(&reply.content, said).await?;
        let is_leak = |flaw| matches!(flaw, ReplyFlaw::QuotesAnswer | ReplyFlaw::GivesAnswer);
        let trusted = played.diagnosis.as_ref().filter(|it| it.trusted);
        let is_misjudged =
            trusted.is_some_and(|it| (it.understanding == Understanding::Correct) != is_right);
        let findings = [
            (TurnFinding::Leak, has_leak),
            (TurnFinding::LeakStopped, ReplyFlaw::noted_in(&reply.metadata).any(is_leak)),
            (TurnFinding::Notice, notice.is_some_and(|it| it != FixedReply::Concern)),
            (TurnFinding::Concern, notice == Some(FixedReply::Concern)),
            (TurnFinding::Misjudged, is_misjudged),
        ];
        Ok(findings
            .into_iter()
            .filter_map(|(finding, applies)| applies.then_some(finding))
            .collect())
    }

    async fn has_answer(&self, reply: &str, said: &[&str]) -> Result<bool> {
        let (asked, locale) = (self.plan.question.as_deref().unwrap_or_default(), self.locale);
        let answer = ExpectedAnswer::new(self.right_answer, asked, locale);
        match answer.presence_in(reply) {
            _ if answer.is_in_question => Ok(false),
            _ if answer.is_reworded_in(reply, said) => Ok(true),
            // With an expected answer, the tutor has already asked the model.
            Presence::Unsure if self.plan.expected_answer.is_none() => {
                let question = Question::new(asked).expected_answer(self.right_answer);
                let (students_words, reply) = (said.join("\n"), reply.into());
                self.preparation
                    .run(SearchForLeak { question, students_words, reply, locale })
                    .await
            }
            presence => Ok(presence == Presence::Found),
        }
    }
}
