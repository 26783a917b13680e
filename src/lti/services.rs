//! Calls to a platform's services, each with an access token that Organizer's signature has earned.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::timeout;
use url::{Url, form_urlencoded};

use super::ToolKey;
use super::remote::{self, PlatformCall};
use crate::domain::{ErrorCode, Failure, Phrase, Platform, phrase};
use crate::outbound::HttpReply;
use crate::persistence::Persistence;

/// Well within the hour that Moodle gives. A token that ends sooner is replaced at its refusal.
const TOKEN_KEPT_FOR: Duration = Duration::from_mins(30);

const LONGEST_REHEARSAL: Duration = Duration::from_secs(20);

/// A list that goes on for longer goes round in a circle.
const MOST_PAGES: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PlatformService {
    /// Assignment and Grade Services.
    Gradebook,
    /// Names and Roles.
    Members,
}

impl PlatformService {
    pub(super) fn scopes(self) -> &'static str {
        match self {
            Self::Gradebook => {
                "https://purl.imsglobal.org/spec/lti-ags/scope/score \
                 https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly \
                 https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
            }
            Self::Members => {
                "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
            }
        }
    }
}

/// Access tokens with their times of issue, by issuer, client id and service.
type Tokens = HashMap<(String, String, PlatformService), (String, Instant)>;

pub(crate) struct PlatformServices {
    key: ToolKey,
    tokens: Mutex<Tokens>,
}

impl PlatformServices {
    pub(crate) fn new(persistence: Persistence) -> Self {
        Self { key: ToolKey::new(persistence), tokens: Mutex::default() }
    }

    /// Fails unless the platform knows Organizer, can check its signature, and lets it use `service`.
    pub(crate) async fn rehearse(
        &self,
        platform: &Platform,
        service: PlatformService,
    ) -> Result<(), Phrase> {
        let token = timeout(LONGEST_REHEARSAL, self.new_token(platform, service)).await;
        let token = token.map_err(|_| remote::silent(&platform.token_url))?;
        token.map(drop).map_err(|failure| failure.phrase)
    }

    /// A reply of any status.
    pub(super) async fn send(
        &self,
        platform: &Platform,
        service: PlatformService,
        call: PlatformCall<'_>,
    ) -> Result<HttpReply, Failure> {
        let send = async |token: String| call.clone().bearer(Some(&token)).send().await;
        if let Some(token) = self.kept_token(platform, service) {
            let reply = send(token).await.map_err(down)?;
            if reply.status != 401 {
                return Ok(reply);
            }
        }
        send(self.new_token(platform, service).await?).await.map_err(down)
    }

    /// Every page of a list, or none. `explain` is given a reply that is no page of it.
    pub(super) async fn read_pages<T: DeserializeOwned>(
        &self,
        (platform, service): (&Platform, PlatformService),
        (mut url, media_type): (Url, &'static str),
        explain: fn(&HttpReply, &Url) -> Failure,
    ) -> Result<Vec<T>, Failure> {
        let mut pages = Vec::new();
        loop {
            let reply =
                self.send(platform, service, PlatformCall::get(&url).accept(media_type)).await?;
            pages.push(remote::parse(&reply).ok_or_else(|| explain(&reply, &url))?);
            // The access token goes to no other site.
            let is_sound = |next: &Url| next.origin() == url.origin() && pages.len() < MOST_PAGES;
            match remote::next_page(&reply) {
                None => return Ok(pages),
                Some(next) => {
                    let next = url.join(&next).ok().filter(is_sound);
                    url = next.ok_or_else(|| unavailable(&reply, &url))?;
                }
            }
        }
    }

    pub(crate) async fn new_token(
        &self,
        platform: &Platform,
        service: PlatformService,
    ) -> Result<String, Failure> {
        #[derive(Deserialize)]
        struct AccessTokenReply {
            access_token: String,
        }
        let (url, client, site) = (&platform.token_url, &platform.client_id, &platform.issuer);
        let assertion = self.key.sign(json!({ "iss": client, "sub": client, "aud": url })).await?;
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("grant_type", "client_credentials")
            .append_pair(
                "client_assertion_type",
                "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            )
            .append_pair("client_assertion", &assertion)
            .append_pair("scope", service.scopes())
            .finish();
        let call = PlatformCall::post(url, "application/x-www-form-urlencoded", form);
        let reply = call.send().await.map_err(down)?;
        let Some(AccessTokenReply { access_token }) = remote::parse(&reply) else {
            // A Moodle that cannot fetch our key set answers 404.
            return Err(match (reply.status.as_u16(), service) {
                (status @ (400 | 401 | 403 | 404), PlatformService::Gradebook) => {
                    refused(phrase!("score-no-token", site = site, status = status))
                }
                (400 | 401 | 403 | 404, PlatformService::Members) => {
                    refused(phrase!("members-no-token", site = site))
                }
                _ => unavailable(&reply, url),
            });
        };
        let kept = (access_token.clone(), Instant::now());
        self.tokens().insert((site.clone(), client.clone(), service), kept);
        Ok(access_token)
    }

    fn kept_token(&self, platform: &Platform, service: PlatformService) -> Option<String> {
        let name = (platform.issuer.clone(), platform.client_id.clone(), service);
        let (token, since) = self.tokens().get(&name)?.clone();
        (since.elapsed() < TOKEN_KEPT_FOR).then_some(token)
    }

    fn tokens(&self) -> MutexGuard<'_, Tokens> {
        self.tokens.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn unavailable(reply: &HttpReply, url: &Url) -> Failure {
    Failure { retry_after: reply.retry_after, ..down(remote::unexpected(url, reply)) }
}

fn down(words: Phrase) -> Failure {
    Failure::new(ErrorCode::MoodleUnavailable, words)
}

pub(super) fn refused(words: Phrase) -> Failure {
    Failure::new(ErrorCode::MoodleAuthError, words)
}
