//! A webhook: an address that takes JSON, and confirms with any 2xx.

use std::time::Duration;

use super::{Body, CallError, HttpClient, HttpReply};
use crate::config::SecretUrl;
use crate::domain::{ErrorCode, Failure, Phrase, phrase};

/// Its failures name the site alone, and never quote a reply, which may echo the request.
pub(crate) struct JsonEndpoint {
    client: HttpClient,
    pub site: String,
    /// The key of the setting that holds the address.
    pub setting: &'static str,
}

impl JsonEndpoint {
    pub(crate) fn new(url: &SecretUrl, setting: &'static str) -> Self {
        Self { client: HttpClient::new(url.expose()), site: url.site(), setting }
    }

    /// Returns the status with which the receiver confirmed.
    pub(crate) async fn post(
        &self,
        headers: &[(&'static str, String)],
        json: impl Into<Body>,
    ) -> Result<u16, Failure> {
        let mut request = self.client.post_json();
        for (name, value) in headers {
            request = request.insert_header((*name, value.as_str()));
        }
        match self.client.send(request, json).await {
            Ok(reply) if reply.status.is_success() => Ok(reply.status.as_u16()),
            Ok(reply) => Err(Failure { retry_after: reply.retry_after, ..self.refusal(&reply) }),
            Err(error) => Err(self.silence(&error)),
        }
    }

    pub(crate) fn timed_out(&self, timeout: Duration) -> Failure {
        let timeout = humantime::format_duration(timeout);
        down(phrase!("webhook-timeout", site = self.site, timeout = timeout))
    }

    fn refusal(&self, reply: &HttpReply) -> Failure {
        let (site, setting, status) = (&self.site, self.setting, reply.status.as_u16());
        match status {
            300..=399 | 404 | 405 | 410 => {
                down(phrase!("webhook-not-there", site = site, status = status, setting = setting))
            }
            413 | 422 => {
                let words = phrase!("webhook-refused", site = site, status = status);
                Failure::new(ErrorCode::WebhookRefused, words)
            }
            400 | 401 | 403 => down(phrase!("webhook-not-trusted", site = site, status = status)),
            // A proxy that gave up on the receiver says nothing of what the receiver then did.
            _ => down(phrase!("webhook-server-error", site = site, status = status))
                .may_have_landed(matches!(status, 502 | 504)),
        }
    }

    fn silence(&self, error: &CallError) -> Failure {
        let (site, setting) = (&self.site, self.setting);
        let words = error.words(site, |cause| {
            phrase!("webhook-unreachable", site = site, cause = cause, setting = setting)
        });
        down(words).may_have_landed(matches!(error, CallError::Broken(_)))
    }
}

fn down(words: Phrase) -> Failure {
    Failure::new(ErrorCode::WebhookUnavailable, words)
}
