//! Whether some work may still call the model.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::NaiveDate;
use uuid::Uuid;

use super::unstored::Batch;
use crate::config::Config;
use crate::domain::{Calendar, Error, ErrorCode, Payer, Phrase, Result, SessionId, Time, phrase};
use crate::persistence::monitoring::usage::budgets;
use crate::persistence::{Connection, DbResult, GroupedRead};

/// What the model is to be called for.
#[derive(Clone)]
pub(crate) enum Spender {
    Session(SessionId),
    /// Work for a teacher or for the server itself, in a course if one is known.
    Course(Option<String>),
}

/// What has been used of each budget that applies.
pub(super) struct Spending {
    pub payer: Payer,
    now: Time,
    is_in_session: bool,
    by_student: u64,
    in_month: u64,
}

/// Its answer is `None` where the session is gone.
pub(super) struct ReadSpending {
    pub spender: Spender,
    /// These two are the same for all reads of one server.
    pub config: Arc<Config>,
    pub writer: Uuid,
    /// That writer's batches, as they were before the read was asked for.
    pub unstored: Vec<Arc<Batch>>,
}

impl GroupedRead for ReadSpending {
    type Answer = Option<Spending>;

    fn read_all(db: &mut Connection, reads: &[Self]) -> DbResult<Vec<Self::Answer>> {
        let Some(Self { config, writer, .. }) = reads.first() else { return Ok(Vec::new()) };
        let now = db.now()?;
        let day = config.calendar().day_of(now);
        let sessions = reads.iter().filter_map(|read| match read.spender {
            Spender::Session(session) => Some(session),
            Spender::Course(_) => None,
        });
        let payers = budgets::payers(db, sessions, day)?;
        let students = payers.values().filter_map(|it| Some(it.student.as_ref()?.0.as_str()));
        let by_student = match config.budget.student_tokens_a_day {
            Some(_) => budgets::student_tokens(db, students.collect(), day)?,
            None => HashMap::new(),
        };
        let in_month = match config.budget.tokens_a_month {
            Some(_) => budgets::month_tokens(db, day)?,
            None => 0,
        };
        let stored = budgets::latest_batch(db, *writer)?;

        let spending = |read: &Self| {
            let payer = match &read.spender {
                Spender::Session(session) => payers.get(session)?.clone(),
                Spender::Course(course) => Payer { day, course: course.clone(), student: None },
            };
            let own = payer.student.as_ref().and_then(|(student, _)| by_student.get(student));
            let (mut by_student, mut in_month) = (own.copied().unwrap_or_default(), in_month);
            for batch in read.unstored.iter().filter(|batch| batch.number > stored) {
                by_student += batch.of_student(&payer);
                in_month += batch.of_month(day);
            }
            let is_in_session = matches!(read.spender, Spender::Session(_));
            Some(Spending { payer, now, is_in_session, by_student, in_month })
        };
        Ok(reads.iter().map(spending).collect())
    }
}

impl Spending {
    /// The month's budget comes first, since it keeps a student waiting for longer.
    pub(super) fn check(&self, config: &Config) -> Result<()> {
        let (budget, day) = (&config.budget, self.payer.day);
        if let Some(limit) = budget.tokens_a_month.filter(|limit| self.in_month >= *limit) {
            let words = |time: String| match self.is_in_session {
                true => phrase!("budget-month-for-student", time = time),
                false => phrase!("budget-month-for-teacher", time = time),
            };
            let setting = ("budget.tokens_a_month", limit);
            return Err(self.refusal(config, Calendar::month_after(day), words, setting));
        }
        if let Some(limit) = budget.student_tokens_a_day.filter(|limit| self.by_student >= *limit) {
            let words = |time: String| phrase!("budget-day-for-student", time = time);
            let setting = ("budget.student_tokens_a_day", limit);
            return Err(self.refusal(config, day.succ_opt().unwrap_or(day), words, setting));
        }
        Ok(())
    }

    fn refusal(
        &self,
        config: &Config,
        renewed_on: NaiveDate,
        words: impl FnOnce(String) -> Phrase,
        (setting, limit): (&str, u64),
    ) -> Error {
        let renewed_at = config.calendar().start_of(renewed_on);
        let time = renewed_at.with_timezone(&config.timezone).format("%F %R %Z").to_string();
        Error::new(ErrorCode::BudgetExceeded, words(time))
            .with_detail(Some(phrase!("budget-setting", setting = setting, limit = limit)))
            .with_retry_after((renewed_at - self.now).to_std().unwrap_or_default())
    }
}
