//! A column of a gradebook, by LTI's Assignment and Grade Services.

use std::collections::HashMap;

use chrono::SecondsFormat;
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::claims::text;
use super::remote::PlatformCall;
use super::services::{PlatformService, PlatformServices, refused, unavailable};
use crate::domain::classroom::Score;
use crate::domain::text::http_url;
use crate::domain::{ErrorCode, Failure, Platform, Time, phrase};
use crate::outbound::HttpReply;

const SCORE: &str = "application/vnd.ims.lis.v1.score+json";
const RESULTS: &str = "application/vnd.ims.lis.v2.resultcontainer+json";
const LINE_ITEMS: &str = "application/vnd.ims.lis.v2.lineitemcontainer+json";

pub(crate) struct Gradebook<'a> {
    pub services: &'a PlatformServices,
    pub platform: &'a Platform,
}

pub(crate) struct NewScore<'a> {
    pub user_id: &'a str,
    /// `None` clears the user's grade.
    pub score: Option<Score>,
    /// It replaces the one before, also with nothing.
    pub comment: Option<&'a str>,
    pub timestamp: Time,
}

/// What the gradebook said to a score. Only reading it back shows that it is there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScoreReply {
    Taken,
    /// The grade has changed at that timestamp or later.
    Outdated,
    /// Moodle answers so for a grade or a column that is locked.
    NotSaved,
    /// The user is not, or is no longer, a student of the course.
    NoStudent,
}

impl Gradebook<'_> {
    pub(crate) async fn post(
        &self,
        line_item: &str,
        new: NewScore<'_>,
    ) -> Result<ScoreReply, Failure> {
        let url = below(line_item, "scores")?;
        let mut body = json!({
            "userId": new.user_id,
            "timestamp": new.timestamp.to_rfc3339_opts(SecondsFormat::Millis, true),
            "activityProgress": "Completed",
            "gradingProgress": if new.score.is_some() { "FullyGraded" } else { "PendingManual" },
            "scoreGiven": new.score.map(|score| number(score.points)),
            "scoreMaximum": number(new.score.map_or(Score::USUAL_MAXIMUM, |score| score.max_mark)),
            "comment": new.comment,
        });
        if let Some(fields) = body.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        let call = PlatformCall::post(&url, SCORE, body.to_string());
        let reply = self.services.send(self.platform, PlatformService::Gradebook, call).await?;
        match reply.status.as_u16() {
            _ if is_page(&reply) => Err(unavailable(&reply, &url)),
            200..=299 => Ok(ScoreReply::Taken),
            409 => Ok(ScoreReply::Outdated),
            500 => Ok(ScoreReply::NotSaved),
            400 | 422 => Ok(ScoreReply::NoStudent),
            _ => Err(explain(&reply, &url)),
        }
    }

    /// What the column holds, for one user or for all, by the platform's ids of users.
    pub(crate) async fn results(
        &self,
        line_item: &str,
        user_id: Option<&str>,
    ) -> Result<HashMap<String, Score>, Failure> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct GradebookResult {
            user_id: Value,
            result_score: Option<f64>,
            result_maximum: Option<f64>,
        }
        let mut url = below(line_item, "results")?;
        if let Some(user_id) = user_id {
            url.query_pairs_mut().append_pair("user_id", user_id);
        }
        let entries =
            self.read::<GradebookResult>(url, RESULTS).await?.into_iter().filter_map(|entry| {
                let max_mark = entry.result_maximum.unwrap_or(1.0);
                Some((text(Some(&entry.user_id))?, Score { points: entry.result_score?, max_mark }))
            });
        Ok(entries.collect())
    }

    /// The column of a link, among those that the course has at `line_items`.
    pub(crate) async fn find_column(
        &self,
        mut line_items: Url,
        link_id: &str,
    ) -> Result<Option<String>, Failure> {
        #[derive(Deserialize)]
        struct LineItem {
            id: String,
        }
        line_items.query_pairs_mut().append_pair("resource_link_id", link_id);
        let found = self.read::<LineItem>(line_items, LINE_ITEMS).await?;
        Ok(found.into_iter().next().map(|item| item.id))
    }

    async fn read<T: serde::de::DeserializeOwned>(
        &self,
        url: Url,
        media_type: &'static str,
    ) -> Result<Vec<T>, Failure> {
        let service = (self.platform, PlatformService::Gradebook);
        let pages: Vec<Vec<T>> =
            self.services.read_pages(service, (url, media_type), explain).await?;
        Ok(pages.into_iter().flatten().collect())
    }
}

/// A whole number is written as one.
pub(crate) fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

/// The failure where the activity's column is not there. No retry can help.
pub(crate) fn no_column() -> Failure {
    Failure::new(ErrorCode::MoodleInvalidPayload, phrase!("score-no-line-item"))
}

/// Moodle's line items have a query, so the part goes on the path.
fn below(line_item: &str, part: &str) -> Result<Url, Failure> {
    let mut url = http_url(line_item).ok_or_else(no_column)?;
    url.path_segments_mut().map_err(|()| no_column())?.pop_if_empty().push(part);
    Ok(url)
}

/// A page is a proxy's or a sign-in's, and says nothing of the gradebook.
fn is_page(reply: &HttpReply) -> bool {
    reply.body.trim_ascii_start().starts_with(b"<")
}

fn explain(reply: &HttpReply, url: &Url) -> Failure {
    match reply.status.as_u16() {
        404 | 410 if !is_page(reply) => no_column(),
        status @ (401 | 403) if !is_page(reply) => {
            refused(phrase!("score-not-allowed", status = status))
        }
        _ => unavailable(reply, url),
    }
}
