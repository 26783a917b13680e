//! What the tutor does next: a pure function of the diagnoses so far, and of the turns that are left.

use crate::domain::{Diagnosis, SessionState, Understanding};

/// With fewer turns than this, none is spent on asking the opening question again.
const TURNS_TO_RESTATE: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct TutorMove {
    /// What the student is told of their answer. `None` where no trusted diagnosis says.
    pub verdict: Option<Understanding>,
    pub help: HelpLevel,
    pub ending: ReplyEnding,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum HelpLevel {
    None,
    /// To a place in the material.
    Pointer,
    /// Or a simpler case.
    Hint,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ReplyEnding {
    /// A question that tests the student's idea.
    Ask,
    /// A question that goes beyond the answer.
    Extend,
    /// The opening question again, so that the first and last diagnoses show what changed.
    Restate,
    SumUp,
}

impl TutorMove {
    /// `diagnoses` has an entry for each of the student's messages, and ends with the latest.
    pub(super) fn choose(diagnoses: &[Option<&Diagnosis>], state: &SessionState) -> Self {
        // To be led back to the question calls no answer right or wrong, so it needs no trust.
        let counts = |it: &&Diagnosis| it.trusted || it.understanding == Understanding::NoAttempt;
        let verdicts = diagnoses.iter().map(|it| it.filter(counts).map(|it| it.understanding));
        Self::after(&verdicts.collect::<Vec<_>>(), state.max_turns, state.interactions_remaining)
    }

    fn after(verdicts: &[Option<Understanding>], turns: Option<u32>, left: Option<u32>) -> Self {
        let is_right = |verdict: &Option<_>| *verdict == Some(Understanding::Correct);
        let stuck_for = verdicts.iter().rev().take_while(|it| !is_right(it)).count();
        let ending = match left {
            Some(1) => ReplyEnding::SumUp,
            Some(2) if restates(turns) => ReplyEnding::Restate,
            _ if stuck_for == 0 => ReplyEnding::Extend,
            _ => ReplyEnding::Ask,
        };
        let help = match stuck_for {
            _ if ending == ReplyEnding::SumUp => HelpLevel::None,
            0 | 1 => HelpLevel::None,
            2 => HelpLevel::Pointer,
            _ => HelpLevel::Hint,
        };
        Self { verdict: verdicts.last().copied().flatten(), help, ending }
    }
}

/// Whether a session of so many turns asks its opening question again before the last.
pub(super) fn restates(turns: Option<u32>) -> bool {
    turns >= Some(TURNS_TO_RESTATE)
}

#[cfg(test)]
mod tests {
    use super::HelpLevel::{Hint, Pointer};
    use super::ReplyEnding::{Ask, Extend, Restate, SumUp};
    use super::*;
    use crate::domain::Understanding::{Correct, Misconception, NoAttempt, Partial};

    /// The help and the ending of each turn of a whole session.
    fn play(verdicts: &[Option<Understanding>]) -> Vec<(HelpLevel, ReplyEnding)> {
        let turns = verdicts.len();
        let after = |done| {
            TutorMove::after(&verdicts[..=done], Some(turns as u32), Some((turns - done) as u32))
        };
        (0..turns).map(after).map(|it| (it.help, it.ending)).collect()
    }

    #[test]
    fn help_grows_while_a_student_is_stuck_and_starts_anew_once_they_were_right() {
        let verdicts =
            [Misconception, NoAttempt, Partial, Correct, Misconception, Partial, Correct];
        let none = HelpLevel::None;
        assert_eq!(
            play(&verdicts.map(Some)),
            [
                (none, Ask),
                (Pointer, Ask),
                (Hint, Ask),
                (none, Extend),
                (none, Ask),
                (Pointer, Restate),
                (none, SumUp)
            ]
        );
    }

    #[test]
    fn two_turns_leave_no_room_to_restate_and_an_unknown_verdict_takes_nobody_further() {
        let none = HelpLevel::None;
        assert_eq!(play(&[Some(Correct), None]), [(none, Extend), (none, SumUp)]);
        assert_eq!(play(&[None; 3]), [(none, Ask), (Pointer, Restate), (none, SumUp)]);
    }
}
