//! Whether some work may still call the model.

use std::sync::Arc;

use chrono::NaiveDate;
use uuid::Uuid;

use super::unstored::Batch;
use crate::config::Config;
use crate::domain::{Calendar, Error, ErrorCode, Payer, Phrase, Result, SessionId, Time, phrase};
use crate::persistence::monitoring::usage::budgets;
use crate::persistence::{Connection, DbResult};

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

impl Spending {
    /// `unstored` are this `writer`'s batches, as they were before the transaction began. `None`
    /// where the session is gone.
    pub(super) fn read(
        db: &mut Connection,
        config: &Config,
        spender: Spender,
        (writer, unstored): (Uuid, &[Arc<Batch>]),
    ) -> DbResult<Option<Self>> {
        let (now, is_in_session) = (db.now()?, matches!(spender, Spender::Session(_)));
        let day = config.calendar().day_of(now);
        let payer = match spender {
            Spender::Session(session) => budgets::payer(db, session, day)?,
            Spender::Course(course) => Some(Payer { day, course, student: None }),
        };
        let Some(payer) = payer else { return Ok(None) };

        let (mut by_student, mut in_month) = (0, 0);
        if let Some(((student, _), _)) =
            payer.student.as_ref().zip(config.budget.student_tokens_a_day)
        {
            by_student = budgets::student_tokens(db, student, day)?;
        }
        if config.budget.tokens_a_month.is_some() {
            in_month = budgets::month_tokens(db, day)?;
        }
        let stored = budgets::latest_batch(db, writer)?;
        for batch in unstored.iter().filter(|batch| batch.number > stored) {
            by_student += batch.of_student(&payer);
            in_month += batch.of_month(day);
        }
        Ok(Some(Self { payer, now, is_in_session, by_student, in_month }))
    }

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
