//! What the model's calls cost, and the calendar that budgets go by.

use std::str::FromStr;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use chrono::{Datelike, Months, NaiveDate, NaiveTime, TimeDelta};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use crate::domain::{Error, Result, SessionId, Time, TokenUsage, phrase};

/// Whom a call is counted against.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Payer {
    /// The day on which its turn, or other work, began.
    pub day: NaiveDate,
    pub course: Option<String>,
    /// The student's id, and their session. `None` for a trial, and for work that is no student's.
    pub student: Option<(String, SessionId)>,
}

/// What one line of the bill is about. It is also a place in the list of those lines.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UsageKey {
    pub day: NaiveDate,
    pub course: Option<String>,
    pub model: String,
    /// `None` for everybody together.
    pub student: Option<String>,
}

impl std::fmt::Display for UsageKey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&BASE64_URL_SAFE_NO_PAD.encode(serde_json::json!(self).to_string()))
    }
}

impl FromStr for UsageKey {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(text).map_err(drop)?).map_err(drop)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct UsageLine {
    pub key: UsageKey,
    pub tokens: TokenUsage,
}

/// The installation's budget for the present month.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct MonthlyBudget {
    pub used: u64,
    pub limit: u64,
}

impl MonthlyBudget {
    const LOW_AT_PERCENT: u64 = 80;

    pub(crate) fn percent_used(self) -> u64 {
        self.used.saturating_mul(100) / self.limit.max(1)
    }

    pub(crate) fn is_low(self) -> bool {
        self.percent_used() >= Self::LOW_AT_PERCENT
    }

    pub(crate) fn is_used_up(self) -> bool {
        self.used >= self.limit
    }
}

/// The days and months of one time zone.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Calendar(pub Tz);

impl Calendar {
    pub(crate) fn day_of(self, time: Time) -> NaiveDate {
        time.with_timezone(&self.0).date_naive()
    }

    /// Where summer time skips midnight, a day begins later.
    pub(crate) fn start_of(self, day: NaiveDate) -> Time {
        let midnight = day.and_time(NaiveTime::MIN);
        let times = (0..=48).map(|half_hours| midnight + TimeDelta::minutes(30 * half_hours));
        let first = times.filter_map(|time| time.and_local_timezone(self.0).earliest()).next();
        first.map_or(midnight.and_utc(), |time| time.to_utc())
    }

    /// The first day of the month that `day` is in.
    pub(crate) fn month_of(day: NaiveDate) -> NaiveDate {
        day.with_day(1).unwrap_or(day)
    }

    pub(crate) fn month_after(day: NaiveDate) -> NaiveDate {
        Self::month_of(day) + Months::new(1)
    }

    /// Stored days are compared as text, so a year has four digits.
    pub(crate) fn parse_day(field: &str, text: &str) -> Result<NaiveDate> {
        let day =
            text.trim().parse().ok().filter(|day: &NaiveDate| (0..9999).contains(&day.year()));
        day.ok_or_else(|| Error::invalid(phrase!("takes-day", field = field)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_without_a_midnight_begins_at_its_first_moment() {
        let (calendar, day) = (Calendar(Tz::America__Santiago), "2026-09-06".parse().unwrap());
        let start = calendar.start_of(day);
        assert_eq!(start.to_rfc3339(), "2026-09-06T04:00:00+00:00");
        assert_eq!(calendar.day_of(start), day);
        assert!(calendar.day_of(start - TimeDelta::seconds(1)) < day);
    }
}
