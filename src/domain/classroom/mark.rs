//! A student's mark in an activity, and how it compares with the gradebook.
//!
//! A student has one mark in an activity. Each change is a new version, and only the latest is
//! ever sent. An `lti_score` row of the queue holds no mark of its own: it asks that the gradebook
//! be brought up to date with its student's, and is opened again whenever that is needed.

use chrono::{SubsecRound, TimeDelta};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::{ActivityId, SessionId, Time, named_enum};

/// A gradebook rescales a score to its own maximum, and rounds it to five decimals.
const ROUNDING: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Score {
    pub points: f64,
    pub max_mark: f64,
}

impl Score {
    pub(crate) const USUAL_MAXIMUM: f64 = 100.0;

    pub(crate) fn full(max_mark: f64) -> Self {
        Self { points: max_mark, max_mark }
    }

    fn is_same_share(self, other: Self) -> bool {
        (self.points / self.max_mark - other.points / other.max_mark).abs() < ROUNDING
    }
}

named_enum! {
    /// Where a mark comes from.
    pub(crate) enum MarkSource {
        Participation = "participation",
        Teacher = "teacher",
    }
}

/// The next version of a student's mark.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NewMark {
    /// `None` takes the mark back.
    pub score: Option<Score>,
    pub comment: Option<String>,
    pub given_by: MarkSource,
}

/// The mark that was given for a session. Its student sees it too.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SessionMark {
    /// From 0 to `max_mark`.
    pub points: f64,
    /// The activity's highest mark when this one was given.
    pub max_mark: f64,
    /// The teacher's words to the student.
    pub comment: Option<String>,
}

/// What the gradebook was last seen to hold for a mark, and in which column. It is stored as it
/// stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub(crate) enum GradebookState {
    /// It has yet to be sent and read back.
    Unconfirmed,
    Confirmed {
        line_item: String,
    },
    /// The gradebook has an entry that Organizer did not send. It stays.
    Overridden {
        line_item: String,
        entry: Score,
    },
    /// It was there, and is gone. A teacher may have cleared it on purpose.
    Missing {
        line_item: String,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Mark {
    pub activity: ActivityId,
    pub student_id: String,
    pub version: u32,
    /// The attempt that it was given for.
    pub session_id: SessionId,
    /// `None` once it was taken back. The gradebook is then to hold nothing.
    pub score: Option<Score>,
    pub comment: Option<String>,
    pub given_by: MarkSource,
    pub gradebook: GradebookState,
    /// Its delivery has ended once, whatever has become of it since.
    pub was_delivered: bool,
    /// The scores of the versions before it, which the gradebook may still hold.
    pub earlier: Vec<Score>,
    /// The timestamp of the latest sending of any version.
    pub sent_at: Option<Time>,
}

impl Mark {
    pub(crate) fn shown(self) -> Option<SessionMark> {
        let Score { points, max_mark } = self.score?;
        Some(SessionMark { points, max_mark, comment: self.comment })
    }

    /// Whether this attempt is owed no mark: the student has one, or a teacher has taken it back
    /// since. A launched session's id begins with the time of its making.
    pub(crate) fn settles(&self, attempt: SessionId) -> bool {
        self.score.is_some() || self.session_id >= attempt
    }

    /// Where the mark stands if the column holds `entry`, as far as a look alone can tell. It is to
    /// be sent over an earlier version. A teacher's new one is sent in any case: perhaps only its
    /// comment has changed, and Moodle itself keeps an entry that was typed there.
    pub(crate) fn before_sending(&self, entry: Score, line_item: &str) -> GradebookState {
        let is_earlier = !self.is(entry) && self.earlier.iter().any(|it| it.is_same_share(entry));
        let is_owed = is_earlier || self.given_by == MarkSource::Teacher;
        match self.gradebook {
            GradebookState::Unconfirmed if is_owed => GradebookState::Unconfirmed,
            _ => self.after_sending(entry, line_item),
        }
    }

    /// The same, once the gradebook has taken it. An earlier version that stays has been edited there.
    pub(crate) fn after_sending(&self, entry: Score, line_item: &str) -> GradebookState {
        let line_item = line_item.to_owned();
        match self.is(entry) {
            true => GradebookState::Confirmed { line_item },
            false => GradebookState::Overridden { line_item, entry },
        }
    }

    fn is(&self, entry: Score) -> bool {
        self.score.is_some_and(|score| score.is_same_share(entry))
    }

    /// Where it stands if the column has nothing for its student. In a new or an empty column,
    /// nobody has chosen to clear this one mark, so it is to be sent. So it is where a teacher has
    /// withdrawn their own entry.
    pub(crate) fn when_absent(&self, column: &str, is_column_empty: bool) -> GradebookState {
        use GradebookState::{Confirmed, Missing, Unconfirmed};
        match &self.gradebook {
            _ if self.score.is_none() => Confirmed { line_item: column.into() },
            Confirmed { line_item } | Missing { line_item }
                if line_item == column && !is_column_empty =>
            {
                Missing { line_item: line_item.clone() }
            }
            _ => Unconfirmed,
        }
    }

    /// Moodle refuses a score whose timestamp is not a later whole second than the one before.
    pub(crate) fn next_timestamp(&self, now: Time) -> Time {
        let earliest = self.sent_at.map(|at| at + TimeDelta::seconds(1));
        earliest.map_or(now, |earliest| earliest.max(now)).trunc_subsecs(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn second_version(sent_at: Option<Time>) -> Mark {
        Mark {
            activity: uuid::Uuid::now_v7().into(),
            student_id: "s-1".into(),
            version: 2,
            session_id: uuid::Uuid::now_v7().into(),
            score: Some(Score { points: 70.0, max_mark: 100.0 }),
            comment: None,
            given_by: MarkSource::Participation,
            gradebook: GradebookState::Unconfirmed,
            was_delivered: false,
            earlier: vec![Score::full(100.0)],
            sent_at,
        }
    }

    #[test]
    fn a_new_version_replaces_an_earlier_one_and_no_other_entry() {
        let of_three = |points| Score { points, max_mark: 3.0 };
        let beside = |points| second_version(None).before_sending(of_three(points), "column");
        let line_item = || "column".to_owned();
        assert_eq!(beside(2.1), GradebookState::Confirmed { line_item: line_item() });
        assert_eq!(beside(3.0), GradebookState::Unconfirmed);
        let entry = of_three(1.0);
        assert_eq!(beside(1.0), GradebookState::Overridden { line_item: line_item(), entry });
    }

    #[test]
    fn each_sending_has_a_later_whole_second_also_if_the_clock_goes_back() {
        let at = |millis| Time::from_timestamp_millis(millis).unwrap();
        let after = |sent, now| second_version(Some(at(sent))).next_timestamp(at(now));
        assert_eq!(after(5000, 5900), at(6000));
        assert_eq!(after(5000, 2000), at(6000));
        assert_eq!(after(5000, 9900), at(9000));
    }
}
