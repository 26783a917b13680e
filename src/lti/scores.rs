//! Full marks for taking part, by LTI's Assignment and Grade Services.
//!
//! A score bears the time at which its session ended. A platform takes only a later one than it
//! has, so sending it again changes nothing, and it never overwrites a teacher's later edit.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use chrono::SecondsFormat;
use futures_util::future::select_ok;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;
use url::{Url, form_urlencoded};

use super::remote::{self, Call};
use super::{SCORE_SCOPE, ToolKey};
use crate::domain::text::http_url;
use crate::domain::{ErrorCode, ExportPayload, Failure, Phrase, Platform, Recipient, phrase};
use crate::outbound::Reply;
use crate::persistence::{Persistence, platforms};

pub(super) const FULL_MARKS: u32 = 100;

/// Well within the hour that Moodle gives. A token that ends sooner is replaced at its refusal.
const TOKEN_KEPT_FOR: Duration = Duration::from_mins(30);

const LONGEST_REHEARSAL: Duration = Duration::from_secs(20);

pub(crate) struct Scores {
    persistence: Persistence,
    key: ToolKey,
    /// Access tokens, by issuer and client id.
    tokens: RefCell<HashMap<(String, String), (String, Instant)>>,
}

impl Scores {
    pub(crate) fn new(persistence: Persistence) -> Self {
        Self { key: ToolKey::new(persistence.clone()), tokens: Default::default(), persistence }
    }

    pub(crate) fn recipient(payload: &ExportPayload) -> Recipient {
        Recipient::Score {
            site: payload.origin.as_ref().map(|origin| origin.issuer.clone()),
            user: payload.student.external_id.clone(),
            course_id: payload.chapter.as_ref().and_then(|chapter| chapter.course_id.clone()),
        }
    }

    /// Returns the receipt, which says whether the platform kept a later score in its place.
    pub(crate) async fn deliver(&self, payload: &ExportPayload) -> Result<Value, Failure> {
        let origin = payload.origin.clone();
        let url = origin.as_ref().and_then(|origin| scores_url(origin.line_item.as_deref()?));
        let (origin, url) = origin.zip(url).ok_or(hopeless(phrase!("score-no-line-item")))?;
        let gone = hopeless(phrase!("score-no-platform", site = origin.issuer));
        let find = move |db: &mut _| platforms::find(db, &origin.issuer, &origin.client_id);
        let platform = self.persistence.read(find).await?.ok_or(gone)?;

        let post = async |token: String| {
            let kind = "application/vnd.ims.lis.v1.score+json";
            let call = Call::post(&url, kind, score(payload).to_string());
            call.bearer(Some(&token)).send().await.map_err(down)
        };
        if let Some(token) = self.kept_token(&platform) {
            let reply = post(token).await?;
            if reply.status != 401 {
                return read(&reply, &url);
            }
        }
        read(&post(self.new_token(&platform).await?).await?, &url)
    }

    /// Passes where any platform that is owed a score answers, so that one which is down holds up
    /// no other.
    pub(crate) async fn probe(&self) -> Result<(), Failure> {
        let owed = self.persistence.read(platforms::owed_a_score).await?;
        if !owed.is_empty() {
            select_ok(owed.iter().map(|platform| Box::pin(self.new_token(platform)))).await?;
        }
        Ok(())
    }

    /// Fails unless the platform knows Organizer, can check its signature, and lets it send scores.
    pub(crate) async fn rehearse(&self, platform: &Platform) -> Result<(), Phrase> {
        let token = timeout(LONGEST_REHEARSAL, self.new_token(platform)).await;
        let token = token.map_err(|_| remote::silent(&platform.token_url))?;
        token.map(drop).map_err(|failure| failure.phrase)
    }

    async fn new_token(&self, platform: &Platform) -> Result<String, Failure> {
        #[derive(Deserialize)]
        struct Granted {
            access_token: String,
        }
        let (url, client) = (&platform.token_url, &platform.client_id);
        let assertion = self.key.sign(json!({ "iss": client, "sub": client, "aud": url })).await?;
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("grant_type", "client_credentials")
            .append_pair(
                "client_assertion_type",
                "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            )
            .append_pair("client_assertion", &assertion)
            .append_pair("scope", SCORE_SCOPE)
            .finish();
        let call = Call::post(url, "application/x-www-form-urlencoded", form);
        let reply = call.send().await.map_err(down)?;
        let Some(Granted { access_token }) = remote::parse(&reply) else {
            return Err(match reply.status.as_u16() {
                // A Moodle that cannot fetch our key set answers 404.
                status @ (400 | 401 | 403 | 404) => {
                    refused(phrase!("score-no-token", site = platform.issuer, status = status))
                }
                _ => unavailable(&reply, url),
            });
        };
        self.tokens.borrow_mut().insert(name(platform), (access_token.clone(), Instant::now()));
        Ok(access_token)
    }

    fn kept_token(&self, platform: &Platform) -> Option<String> {
        let (token, since) = self.tokens.borrow().get(&name(platform))?.clone();
        (since.elapsed() < TOKEN_KEPT_FOR).then_some(token)
    }
}

fn name(platform: &Platform) -> (String, String) {
    (platform.issuer.clone(), platform.client_id.clone())
}

/// Moodle's line items have a query, so `/scores` goes on the path.
fn scores_url(line_item: &str) -> Option<Url> {
    let mut url = http_url(line_item)?;
    url.path_segments_mut().ok()?.pop_if_empty().push("scores");
    Some(url)
}

/// Nothing that was said, and nothing that the analyst found, has a part in it.
fn score(payload: &ExportPayload) -> Value {
    let ended_at = payload.session_info.completed_at.unwrap_or(payload.session_info.started_at);
    json!({
        "userId": payload.student.external_id,
        "timestamp": ended_at.to_rfc3339_opts(SecondsFormat::Millis, true),
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
        "scoreGiven": FULL_MARKS,
        "scoreMaximum": FULL_MARKS,
        "comment": payload.locale.say(&phrase!("score-comment")),
    })
}

fn read(reply: &Reply, url: &Url) -> Result<Value, Failure> {
    // A page is a proxy's or a sign-in's, and says nothing of the score.
    let is_page = reply.body.trim_ascii_start().starts_with(b"<");
    match reply.status.as_u16() {
        _ if is_page => Err(unavailable(reply, url)),
        200..=299 => Ok(json!({ "score": FULL_MARKS, "superseded": false })),
        409 => Ok(json!({ "score": FULL_MARKS, "superseded": true })),
        400 | 422 => Err(hopeless(phrase!("score-not-a-student"))),
        404 | 410 => Err(hopeless(phrase!("score-no-line-item"))),
        status @ (401 | 403) => Err(refused(phrase!("score-not-allowed", status = status))),
        _ => Err(unavailable(reply, url)),
    }
}

fn unavailable(reply: &Reply, url: &Url) -> Failure {
    Failure { retry_after: reply.retry_after, ..down(remote::unexpected(url, reply)) }
}

fn down(words: Phrase) -> Failure {
    Failure::new(ErrorCode::MoodleUnavailable, words)
}

fn refused(words: Phrase) -> Failure {
    Failure::new(ErrorCode::MoodleAuthError, words)
}

/// This session's alone, so no retry can help.
fn hopeless(words: Phrase) -> Failure {
    Failure::new(ErrorCode::MoodleInvalidPayload, words)
}
