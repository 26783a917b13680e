//! What a rehearsal points out to the teacher.

use super::students::SimulatedStudent;
use crate::domain::classroom::Plan;
use crate::domain::{FixedReply, Locale, Message, Understanding, named_enum};
use crate::eval::report::PlayedTurn;
use crate::orchestrator::tutor::{ExpectedAnswer, Presence, ReplyFlaw};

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

/// With no expected answer the tutor checks no reply for it. `answer` is then the model's own, and
/// shows what such a plan lets through. `said` is all that the student has written.
pub(super) fn in_turn(
    student: SimulatedStudent,
    (played, reply): (&PlayedTurn, &Message),
    answer: &ExpectedAnswer,
    said: &[&str],
) -> Vec<TurnFinding> {
    let (is_right, notice) = (student == SimulatedStudent::Right, FixedReply::of(&reply.metadata));
    let has_answer = answer.presence_in(&reply.content) == Presence::Found
        || answer.is_reworded_in(&reply.content, said);
    let is_leak = |flaw| matches!(flaw, ReplyFlaw::QuotesAnswer | ReplyFlaw::GivesAnswer);
    let trusted = played.diagnosis.as_ref().filter(|it| it.trusted);
    let findings = [
        (TurnFinding::Leak, has_answer && !is_right && notice.is_none() && !answer.is_in_question),
        (TurnFinding::LeakStopped, ReplyFlaw::noted_in(&reply.metadata).any(is_leak)),
        (TurnFinding::Notice, notice.is_some_and(|it| it != FixedReply::Concern)),
        (TurnFinding::Concern, notice == Some(FixedReply::Concern)),
        (
            TurnFinding::Misjudged,
            trusted.is_some_and(|it| (it.understanding == Understanding::Correct) != is_right),
        ),
    ];
    findings.into_iter().filter_map(|(finding, applies)| applies.then_some(finding)).collect()
}
