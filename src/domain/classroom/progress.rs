//! How far a student has come in one attempt, by its trusted diagnoses.

use crate::domain::{Diagnosis, Understanding, named_enum};

/// One who has only a part of the answer so many times in a row is stuck. The tutor begins to give
/// more help at the same point.
const STUCK_AFTER: usize = 2;

named_enum! {
    /// What has come of an attempt so far.
    pub(crate) enum Outcome {
        /// They understand more than they did at first.
        Moved = "moved",
        /// They had the answer at first, and at last.
        Knew = "knew",
        /// They lack the answer, and are no nearer than at first.
        Stuck = "stuck",
        NoAttempt = "no_attempt",
        /// They have written once, and are still at work.
        JustBegun = "just_begun",
        /// No message has a trusted diagnosis.
        Undiagnosed = "undiagnosed",
    }
}

/// The understanding in each message that has a trusted diagnosis, in order.
#[derive(Debug, Clone, Default)]
pub(crate) struct Progress(Vec<Understanding>);

impl Progress {
    pub(crate) fn of<'a>(in_order: impl IntoIterator<Item = &'a Diagnosis>) -> Self {
        Self(in_order.into_iter().filter(|it| it.trusted).map(|it| it.understanding).collect())
    }

    pub(crate) fn first(&self) -> Option<Understanding> {
        self.0.first().copied()
    }

    /// A "thanks" after the right answer is no attempt, but takes nothing away.
    pub(crate) fn last(&self) -> Option<Understanding> {
        let last_try = self.0.iter().rfind(|it| **it != Understanding::NoAttempt);
        last_try.filter(|it| **it == Understanding::Correct).or(self.0.last()).copied()
    }

    /// Whether every one of so many messages was diagnosed as no attempt.
    pub(crate) fn is_no_attempt(&self, messages: u32) -> bool {
        let idle = self.0.iter().filter(|it| **it == Understanding::NoAttempt).count();
        messages > 0 && idle == messages as usize
    }

    pub(crate) fn needs_help(&self) -> bool {
        match self.last() {
            None | Some(Understanding::Correct) => false,
            Some(Understanding::Partial) => {
                self.0.ends_with(&[Understanding::Partial; STUCK_AFTER])
            }
            Some(Understanding::Misconception | Understanding::NoAttempt) => true,
        }
    }

    pub(crate) fn outcome(&self, messages: u32, has_ended: bool) -> Outcome {
        let Some((first, last)) = self.first().zip(self.last()) else {
            return Outcome::Undiagnosed;
        };
        match (nearness(first), nearness(last)) {
            _ if self.is_no_attempt(messages) => Outcome::NoAttempt,
            (before, after) if after > before => Outcome::Moved,
            _ if last == Understanding::Correct => Outcome::Knew,
            _ if messages == 1 && !has_ended => Outcome::JustBegun,
            _ => Outcome::Stuck,
        }
    }
}

/// A mistaken idea is no nearer to the answer than none.
fn nearness(understanding: Understanding) -> u8 {
    match understanding {
        Understanding::NoAttempt | Understanding::Misconception => 0,
        Understanding::Partial => 1,
        Understanding::Correct => 2,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Understanding::{Correct, Misconception, NoAttempt, Partial};

    #[test]
    fn the_first_and_the_last_diagnosis_decide_the_outcome_and_the_latest_who_needs_help() {
        for (readings, outcome, needs_help) in [
            (&[Misconception, Correct][..], Outcome::Moved, false),
            (&[NoAttempt, Partial], Outcome::Moved, false),
            (&[Misconception, Partial, Partial], Outcome::Moved, true),
            (&[Correct, Partial, Correct], Outcome::Knew, false),
            (&[Misconception, Correct, NoAttempt], Outcome::Moved, false),
            (&[Partial, NoAttempt], Outcome::Stuck, true),
            (&[Correct, Misconception], Outcome::Stuck, true),
            (&[NoAttempt, Misconception], Outcome::Stuck, true),
            (&[Partial, Partial], Outcome::Stuck, true),
            (&[NoAttempt, NoAttempt], Outcome::NoAttempt, true),
            (&[Misconception], Outcome::JustBegun, true),
            (&[], Outcome::Undiagnosed, false),
        ] {
            let progress = Progress(readings.to_vec());
            let found = (progress.outcome(readings.len() as u32, false), progress.needs_help());
            assert_eq!(found, (outcome, needs_help), "{readings:?}");
        }
    }

    #[test]
    fn a_message_with_no_trusted_diagnosis_may_have_been_an_attempt() {
        assert!(!Progress(vec![NoAttempt, NoAttempt]).is_no_attempt(3));
    }
}
