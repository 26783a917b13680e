//! `organizer usage`

use chrono::NaiveDate;
use serde_json::json;

use super::arguments::ListOptions;
use super::output::{print, print_json, print_listing};
use crate::app::Organizer;
use crate::app::requests::{GetUsageSummary, ListUsage, UsageItem, UsageSummary};
use crate::domain::{Calendar, Locale, MonthlyBudget, Result, phrase};
use crate::persistence::monitoring::usage::lines::{UsageFilter, WhoseUsage};

#[derive(clap::Args)]
pub(super) struct UsageArguments {
    /// The first day to include, such as 2026-03-02
    #[arg(long, value_name = "DAY", value_parser = day)]
    since: Option<NaiveDate>,
    /// The last day to include
    #[arg(long, value_name = "DAY", value_parser = day)]
    until: Option<NaiveDate>,
    /// Only this course
    #[arg(long, value_name = "ID")]
    course: Option<String>,
    /// This student's lines, in place of the totals
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    /// Each student's lines, in place of the totals
    #[arg(long)]
    by_student: bool,
    #[command(flatten)]
    listing: ListOptions,
}

fn day(text: &str) -> Result<NaiveDate, &'static str> {
    Calendar::parse_day("", text).map_err(|_| "expected a date, such as 2026-03-02")
}

pub(super) async fn run(organizer: &Organizer, arguments: UsageArguments) -> Result<()> {
    let UsageArguments { since, until, course, student, by_student, listing } = arguments;
    let locale = organizer.config().locale;
    let filter = UsageFilter { since, until, course, whose: WhoseUsage::new(student, by_student) };
    let ask = async |page| organizer.ask(ListUsage { filter: filter.clone(), page }).await;
    let items = listing.gather(locale, ask).await?;
    if listing.json {
        print_json(&json!(items));
        return Ok(());
    }
    list(items, locale);
    print("");
    sum_up(&organizer.ask(GetUsageSummary::default()).await?, locale);
    Ok(())
}

fn list(items: Vec<UsageItem>, locale: Locale) {
    let heading = [
        phrase!("column-day"),
        phrase!("column-course"),
        phrase!("column-student"),
        phrase!("column-model"),
        phrase!("column-input"),
        phrase!("column-cached"),
        phrase!("column-output"),
        phrase!("column-cost"),
    ];
    let row = |UsageItem { day, course_id, model, student_id, amount, currency }| {
        [
            day.to_string(),
            course_id.unwrap_or_else(|| "-".into()),
            student_id.unwrap_or_else(|| locale.say(&phrase!("usage-everybody"))),
            model,
            amount.tokens.input_tokens.to_string(),
            amount.tokens.cached_tokens.to_string(),
            amount.tokens.output_tokens.to_string(),
            money(amount.cost, currency.as_deref()).unwrap_or_else(|| "-".into()),
        ]
    };
    print_listing(locale, heading, items.into_iter().map(row));
}

fn sum_up(summary: &UsageSummary, locale: Locale) {
    let used = summary.total.tokens.total();
    print(locale.say(&match summary.tokens_a_month {
        Some(limit) => {
            let percent = MonthlyBudget { used, limit }.percent_used();
            phrase!("usage-month-of-budget", used = used, limit = limit, percent = percent)
        }
        None => phrase!("usage-month", used = used),
    }));
    if let Some(cost) = money(summary.total.cost, summary.currency.as_deref()) {
        print(locale.say(&phrase!("usage-month-cost", cost = cost)));
    }
}

/// One student's day may cost less than a cent.
fn money(cost: Option<f64>, currency: Option<&str>) -> Option<String> {
    Some(format!("{:.4} {}", cost?, currency?))
}
