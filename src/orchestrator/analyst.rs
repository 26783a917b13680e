//! The outside analyst: it gets a student's message, and answers with its findings.

use std::time::Duration;

use serde_json::{Value, json};

use crate::config::AnalystSettings;
use crate::domain::text::decode_unicode;
use crate::domain::{
    Analysis, ErrorCode, Failure, JsonObject, Locale, Phrase, SessionId, lenient, limits, phrase,
};
use crate::outbound::{CallError, HttpClient};

const LARGEST_REPLY: usize = 1 << 20;

/// Its failures name the site alone, and never quote a reply, which may echo the request.
pub(crate) struct Analyst {
    client: HttpClient,
    pub site: String,
    timeout: Duration,
}

impl Analyst {
    pub(crate) fn new(settings: &AnalystSettings) -> Option<Self> {
        let url = settings.url.as_ref()?;
        Some(Self {
            client: HttpClient::new(url.expose()),
            site: url.site(),
            timeout: settings.timeout,
        })
    }

    pub(crate) async fn examine(
        &self,
        session_id: SessionId,
        turn: u32,
        text: &str,
    ) -> Result<Analysis, Failure> {
        let (site, limit) = (&self.site, humantime::format_duration(self.timeout));
        let question = json!({ "text": text, "session_id": session_id, "turn_number": turn });
        let answer = tokio::time::timeout(self.timeout, self.ask(question.to_string())).await;
        let answer = answer
            .unwrap_or_else(|_| Err(phrase!("analyst-timeout", site = site, timeout = limit)));
        answer.map_err(|words| Failure::new(ErrorCode::AnalystUnavailable, words))
    }

    async fn ask(&self, question: String) -> Result<Analysis, Phrase> {
        let site = &self.site;
        let silence = |error: CallError| {
            error.words(site, |cause| phrase!("analyst-unreachable", site = site, cause = cause))
        };
        let (head, body) =
            self.client.open(self.client.post_json(), question).await.map_err(silence)?;
        if !head.status.is_success() {
            return Err(phrase!("analyst-refused", site = site, status = head.status.as_u16()));
        }
        let body = body.read_whole(LARGEST_REPLY).await.map_err(silence)?;
        let object =
            decode_unicode(&body).and_then(|text| serde_json::from_str::<JsonObject>(&text).ok());
        let findings = read(object.unwrap_or_default().into()).map_err(|error| {
            phrase!("analyst-unreadable", site = site, cause = Locale::En.say(error.phrase()))
        })?;
        Some(findings).filter(|it| !it.is_empty()).ok_or(phrase!("analyst-empty", site = site))
    }
}

/// As the same fields are read from an agent, and under the same limits.
fn read(mut answer: Value) -> crate::domain::Result<Analysis> {
    let findings = lenient::read(&mut answer)?;
    limits::check_metadata(&findings, &JsonObject::new())?;
    Ok(findings)
}
