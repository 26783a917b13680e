//! What the model has cost: line by line, and a month at a glance.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{App, Caller, HandleRequest};
use crate::config::Config;
use crate::domain::{
    Calendar, Error, Page, PageRequest, Result, TokenUsage, UsageKey, UsageLine, phrase,
};
use crate::persistence::monitoring::usage::lines::{self, UsageFilter};
use crate::persistence::{Connection, DbResult};

/// Of the courses, and of the students, in a month's summary.
const HEAVIEST: u8 = 10;

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct UsageAmount {
    #[serde(flatten)]
    pub tokens: TokenUsage,
    /// At the prices under `[prices]`, which are for the present model. Null if none of it has a price.
    pub cost: Option<f64>,
}

/// Tokens, and those of them that have a price.
#[derive(Default)]
struct UsageSum {
    all: TokenUsage,
    priced: Option<TokenUsage>,
}

impl UsageSum {
    fn add(&mut self, line: &UsageLine, present_model: Option<&str>) {
        self.all = self.all + line.tokens;
        if present_model == Some(&line.key.model) {
            self.priced = Some(self.priced.unwrap_or_default() + line.tokens);
        }
    }

    fn amount(&self, config: &Config) -> UsageAmount {
        UsageAmount { tokens: self.all, cost: self.priced.and_then(|it| config.prices.cost(it)) }
    }
}

#[derive(Debug)]
pub(crate) struct ListUsage {
    pub filter: UsageFilter,
    pub page: PageRequest<UsageKey>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct UsageItem {
    /// In the zone of the `timezone` setting.
    pub day: NaiveDate,
    /// Null for a session with no course, and for the server's own calls.
    pub course_id: Option<String>,
    pub model: String,
    /// Null in a total, which includes trials, teachers' calls and erased students.
    pub student_id: Option<String>,
    #[serde(flatten)]
    pub amount: UsageAmount,
    /// Of `cost`, and null where that is.
    pub currency: Option<String>,
}

impl HandleRequest for ListUsage {
    type Reply = Page<UsageItem>;

    async fn handle(self, app: &App, _: &Caller) -> Result<Page<UsageItem>> {
        app.store_usage().await;
        let page = app.persistence.read(move |db| lines::list(db, self.filter, self.page)).await?;
        let (config, present_model) = (&app.config, present_model(&app.config));
        Ok(page.map(|line| {
            let mut sum = UsageSum::default();
            sum.add(&line, present_model.as_deref());
            let (amount, UsageKey { day, course, model, student }) = (sum.amount(config), line.key);
            let currency = amount.cost.map(|_| config.prices.currency.clone());
            UsageItem { day, course_id: course, model, student_id: student, amount, currency }
        }))
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct GetUsageSummary {
    /// Such as `2026-03`. The present one unless given.
    month: Option<String>,
}

/// One month of all nodes.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct UsageSummary {
    /// Such as `2026-03`.
    month: String,
    today: NaiveDate,
    timezone: String,
    pub total: UsageAmount,
    /// Null where no prices are set.
    pub currency: Option<String>,
    /// The setting `budget.tokens_a_month`.
    pub tokens_a_month: Option<u64>,
    /// The setting `budget.student_tokens_a_day`.
    student_tokens_a_day: Option<u64>,
    /// Each day of the month, in order, by a name such as `2026-03-02`.
    days: Vec<NamedUsage>,
    /// The one that used the most comes first.
    models: Vec<NamedUsage>,
    /// The ten that used the most. A null name is no course.
    courses: Vec<NamedUsage>,
    /// The ten who have used the most today, whichever month is asked for.
    students_today: Vec<StudentUsage>,
}

#[derive(Debug, Serialize, ToSchema)]
struct NamedUsage {
    name: Option<String>,
    #[serde(flatten)]
    amount: UsageAmount,
}

#[derive(Debug, Serialize, ToSchema)]
struct StudentUsage {
    student_id: String,
    /// Input and output together.
    tokens: u64,
}

impl HandleRequest for GetUsageSummary {
    type Reply = UsageSummary;

    async fn handle(self, app: &App, _: &Caller) -> Result<UsageSummary> {
        let first_day = |month: String| {
            let day = Calendar::parse_day("month", &format!("{}-01", month.trim()));
            day.map_err(|_| Error::invalid(phrase!("takes-month", field = "month")))
        };
        let month = self.month.filter(|it| !it.is_empty()).map(first_day).transpose()?;
        app.store_usage().await;
        let config = app.config.clone();
        app.persistence.read(move |db| summary(db, &config, month)).await
    }
}

fn summary(
    db: &mut Connection,
    config: &Config,
    first_day: Option<NaiveDate>,
) -> DbResult<UsageSummary> {
    let (today, present_model) = (config.calendar().day_of(db.now()?), present_model(config));
    let first = first_day.unwrap_or(Calendar::month_of(today));
    let end = Calendar::month_after(first);

    let days = first.iter_days().take_while(|day| *day < end);
    let days = days.map(|day| (Some(day.to_string()), UsageSum::default())).collect();
    let (mut total, mut sums) = (UsageSum::default(), [days, BTreeMap::new(), BTreeMap::new()]);
    for line in lines::totals(db, first, end)? {
        let UsageKey { day, course, model, .. } = line.key.clone();
        total.add(&line, present_model.as_deref());
        for (sums, name) in sums.iter_mut().zip([Some(day.to_string()), Some(model), course]) {
            sums.entry(name).or_default().add(&line, present_model.as_deref());
        }
    }
    let [days, mut models, mut courses] = sums.map(|sums: BTreeMap<_, UsageSum>| {
        let named =
            sums.into_iter().map(|(name, sum)| NamedUsage { name, amount: sum.amount(config) });
        named.collect::<Vec<_>>()
    });
    for list in [&mut models, &mut courses] {
        list.sort_by_key(|it| Reverse(it.amount.tokens.total()));
    }
    courses.truncate(HEAVIEST.into());
    let students = lines::heaviest_students(db, today, HEAVIEST.into())?.into_iter();
    Ok(UsageSummary {
        month: first.format("%Y-%m").to_string(),
        today,
        timezone: config.timezone.to_string(),
        total: total.amount(config),
        currency: config.prices.input.map(|_| config.prices.currency.clone()),
        tokens_a_month: config.budget.tokens_a_month,
        student_tokens_a_day: config.budget.student_tokens_a_day,
        days,
        models,
        courses,
        students_today: students
            .map(|(student_id, tokens)| StudentUsage { student_id, tokens })
            .collect(),
    })
}

fn present_model(config: &Config) -> Option<String> {
    config.model.chosen().map(|model| model.name)
}

impl App {
    /// So that a report has this node's latest calls. If that fails, it shows what is stored.
    async fn store_usage(&self) {
        if let Some(orchestrator) = &self.orchestrator {
            orchestrator.usage.store_now().await;
        }
    }
}
