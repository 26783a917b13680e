//! The stand-in platform's gradebook, which answers as Moodle 5.1's does.

use std::collections::BTreeMap;
use std::time::Duration;

use chrono::{DateTime, Utc};
use serde_json::{Value, json};

use crate::support::text;

/// A link's column.
#[derive(Debug, Clone, Default)]
pub(crate) struct Column {
    /// With the grade type None, a score is taken and never shown.
    pub shows_nothing: bool,
    /// Launches do not name it, as after a column was deleted and made again.
    pub is_unnamed: bool,
    /// By user.
    pub grades: BTreeMap<u64, Grade>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Grade {
    /// Out of 100.
    pub points: Option<f64>,
    /// The second in which it last changed.
    pub changed_at: i64,
    pub is_locked: bool,
    /// A teacher has typed it, or blanked it. A score is then taken, and changes nothing.
    pub is_overridden: bool,
}

/// What happens to a score, in place of the usual.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ScoreFault {
    /// A proxy's page with this status.
    Fail(u16),
    StoreThenHang,
    StoreThenDrop,
    /// A proxy answers 504, and the score is stored this much later.
    StoreAfter(Duration),
}

impl Column {
    /// A teacher's own entry. With no points, they blank the cell.
    pub(crate) fn enter(&mut self, user: u64, points: impl Into<Option<f64>>) {
        let (points, changed_at) = (points.into(), Utc::now().timestamp());
        self.grades
            .insert(user, Grade { points, changed_at, is_locked: false, is_overridden: true });
    }

    /// The users who have a mark, each with their points.
    pub(crate) fn marks(&self) -> Vec<(u64, f64)> {
        self.grades.iter().filter_map(|(user, grade)| Some((*user, grade.points?))).collect()
    }

    /// The status that a score for a student gets.
    pub(super) fn take(&mut self, score: &Value) -> u16 {
        let user = text(&score["userId"]).parse().unwrap();
        let at = DateTime::parse_from_rfc3339(&text(&score["timestamp"])).unwrap().timestamp();
        let grade = self.grades.entry(user).or_default();
        if grade.changed_at >= at {
            return 409;
        } else if grade.is_locked {
            return 500;
        }
        grade.changed_at = at;
        if !grade.is_overridden {
            let of_100 = |points| points * 100.0 / score["scoreMaximum"].as_f64().unwrap();
            grade.points = score["scoreGiven"].as_f64().filter(|_| !self.shows_nothing).map(of_100);
            // A cleared grade has no time, so any score is taken after it, however old.
            if score.get("scoreGiven").is_none() {
                grade.changed_at = 0;
            }
        }
        200
    }

    pub(super) fn results(&self, wanted: Option<u64>) -> Vec<Value> {
        let grades = self.grades.iter().filter(|(user, _)| wanted.is_none_or(|it| it == **user));
        let result = |(user, grade): (_, &Grade)| match grade.points {
            Some(points) => json!({ "userId": user, "resultScore": points, "resultMaximum": 100 }),
            None => json!({ "userId": user }),
        };
        grades.map(result).collect()
    }
}
