//! `/v1/admin/usage`

use serde::Deserialize;
use utoipa::IntoParams;

use crate::app::requests::{GetUsageSummary, ListUsage, UsageItem, UsageSummary};
use crate::domain::{Calendar, Page};
use crate::persistence::monitoring::usage::lines::{UsageFilter, WhoseUsage};
use crate::web::api::params::Paging;
use crate::web::api::request::ApiRequest;
use crate::web::error::ApiResult;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct UsageQuery {
    /// The first day to include.
    #[param(format = Date)]
    since: Option<String>,
    /// The last day to include.
    #[param(format = Date)]
    until: Option<String>,
    course_id: Option<String>,
    /// This student's lines, in place of the totals.
    student_id: Option<String>,
    /// Each student's lines, in place of the totals.
    by_student: Option<bool>,
}

/// List the model's tokens by day, course and model, the newest day first
#[utoipa::path(get, path = "/v1/admin/usage", tag = "monitoring", operation_id = "list_usage",
    params(UsageQuery, Paging), responses((status = 200, description = "A page", body = Page<UsageItem>)))]
pub(crate) async fn list(request: ApiRequest) -> ApiResult {
    let UsageQuery { since, until, course_id, student_id, by_student } = request.query()?;
    let given = |text: Option<String>| text.filter(|text| !text.is_empty());
    let day = |field, text| given(text).map(|it| Calendar::parse_day(field, &it)).transpose();
    let filter = UsageFilter {
        since: day("since", since)?,
        until: day("until", until)?,
        course: given(course_id),
        whose: WhoseUsage::new(given(student_id), by_student.unwrap_or_default()),
    };
    request.reply(ListUsage { filter, page: request.page()? }).await
}

/// Sum up a month's tokens, beside the budgets
#[utoipa::path(get, path = "/v1/admin/usage/summary", tag = "monitoring", operation_id = "get_usage_summary",
    params(GetUsageSummary), responses((status = 200, description = "The month", body = UsageSummary)))]
pub(crate) async fn summary(request: ApiRequest) -> ApiResult {
    request.reply(request.query::<GetUsageSummary>()?).await
}
