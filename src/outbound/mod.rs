//! The one awc set-up, for every call that leaves Organizer.
//!
//! Redirects are off, since one would forward a credential. There is no time-out here but the
//! connection's: awc's own ends at the headers, so each caller puts one around its whole task.

mod body;
mod connect;
mod endpoint;
mod framing;
mod proxy;

use std::time::Duration;

use actix_tls::connect::{ConnectInfo, Connection};
use actix_web::dev::fn_service;
use actix_web::web::Bytes;
use awc::error::{ConnectError, SendRequestError};
use awc::http::{Method, StatusCode, Uri, header};
use awc::{ClientRequest, Connector};
use chrono::{DateTime, Utc};
use futures_util::stream::LocalBoxStream;
use futures_util::{StreamExt, TryFutureExt, TryStreamExt};
use url::Url;

pub(crate) use body::Body;
use connect::{Dialer, NoRootCertificates};
pub(crate) use endpoint::JsonEndpoint;
use proxy::Proxy;
pub(crate) use proxy::proxy_variables;

use crate::domain::{Phrase, phrase};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Under Apache's five seconds, so that a write is not sent into a connection as it closes.
const KEEP_ALIVE: Duration = Duration::from_secs(4);

/// Some servers close a connection after a stream, and do not say so first. awc notices a close
/// that has arrived, but one that is on its way would fail the next request.
const CLOSES_WITHIN: Duration = Duration::from_millis(20);

const LARGEST_REST: usize = 4 << 10;

/// All of one student's notes in a course come in one reply.
const LARGEST_REPLY: usize = 128 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CallError {
    #[error("this machine has no root certificates")]
    NoRootCertificates,
    #[error("{0}")]
    Certificate(String),
    /// No connection was made, so nothing was sent.
    #[error("{0}")]
    Unreachable(String),
    /// The request may have arrived, but no whole reply came.
    #[error("{0}")]
    Broken(String),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct HttpReply {
    pub status: StatusCode,
    pub retry_after: Option<Duration>,
    /// How many more requests the server's rate limit allows, where it says so.
    pub requests_left: Option<u64>,
    pub location: Option<String>,
    /// Its `Link` headers.
    pub links: Vec<String>,
    pub body: Vec<u8>,
}

/// A client for one site. It is not `Send`: build one on each thread.
pub(crate) struct HttpClient {
    http: awc::Client,
    site: Url,
    /// One that reads the requests, as it does with plain HTTP. HTTPS goes through a tunnel.
    forwarding_proxy: Option<Proxy>,
}

impl HttpClient {
    pub(crate) fn new(site: &Url) -> Self {
        let proxy = Proxy::of(site);
        let dialer = Dialer::new(site, proxy.clone());
        let dial = fn_service(move |wanted: ConnectInfo<Uri>| {
            let connection = move |stream| Connection::new(wanted.request().clone(), stream);
            dialer.clone().dial().map_ok(connection).map_err(actix_tls::connect::ConnectError::Io)
        });
        let connector = Connector::new().connector(dial);
        let agent = concat!("organizer/", env!("CARGO_PKG_VERSION"));
        let http = awc::Client::builder()
            .connector(connector.timeout(CONNECT_TIMEOUT).conn_keep_alive(KEEP_ALIVE).limit(0))
            .disable_redirects()
            .disable_timeout()
            .add_default_header((header::USER_AGENT, agent))
            .add_default_header((header::HOST, site.authority()))
            .finish();
        Self {
            http,
            site: site.clone(),
            forwarding_proxy: proxy.filter(|_| site.scheme() == "http"),
        }
    }

    /// A request for the site's own URL, with its query.
    pub(crate) fn request_site(&self, method: Method) -> ClientRequest {
        let query = self.site.query().map(|query| format!("?{query}")).unwrap_or_default();
        self.request(method, &query)
    }

    pub(crate) fn post_json(&self) -> ClientRequest {
        self.request_site(Method::POST).content_type("application/json")
    }

    /// A request for the site's URL with `rest` added to it. To awc it is always plain HTTP.
    pub(crate) fn request(&self, method: Method, rest: &str) -> ClientRequest {
        let (authority, path) = (self.site.authority(), self.site.path());
        let url = format!("http://{authority}{path}{rest}");
        let Some(proxy) = &self.forwarding_proxy else { return self.http.request(method, url) };
        // A proxy takes the whole URL where a site takes the path.
        let target = Uri::builder().scheme("http").authority(authority).path_and_query(&url);
        let request = match target.build() {
            Ok(target) => self.http.request(method, target),
            Err(_) => self.http.request(method, url),
        };
        match &proxy.credentials {
            Some(login) => request.insert_header((header::PROXY_AUTHORIZATION, login.as_str())),
            None => request,
        }
    }

    /// Sends `request`, and reads the whole reply.
    pub(crate) async fn send(
        &self,
        request: ClientRequest,
        body: impl Into<Body>,
    ) -> Result<HttpReply, CallError> {
        let (head, body) = self.open(request, body).await?;
        Ok(HttpReply { body: body.read_whole(LARGEST_REPLY).await?, ..head })
    }

    /// Sends `request`, and returns with the reply's head, while its body is still to come.
    pub(crate) async fn open(
        &self,
        request: ClientRequest,
        body: impl Into<Body>,
    ) -> Result<(HttpReply, ResponseBody), CallError> {
        let response = request.send_body(body.into().send_holding(())).await.map_err(classify)?;
        if let Some(proxy) = &self.forwarding_proxy
            && response.status() == StatusCode::PROXY_AUTHENTICATION_REQUIRED
        {
            return Err(CallError::Unreachable(
                proxy.refusal(response.status().as_u16()).to_string(),
            ));
        }
        let text = |name: &str| response.headers().get(name)?.to_str().ok();
        let wait = |name| wait_asked(text(name)?, Utc::now());
        let links = response.headers().get_all(header::LINK).filter_map(|link| link.to_str().ok());
        let head = HttpReply {
            status: response.status(),
            // The first is what model providers send.
            retry_after: wait("retry-after-ms").map(|wait| wait / 1000).or(wait("retry-after")),
            requests_left: text("x-ratelimit-remaining").and_then(|left| left.parse().ok()),
            location: text("location").map(str::to_owned),
            links: links.map(str::to_owned).collect(),
            body: Vec::new(),
        };
        Ok((
            head,
            ResponseBody(
                response.map_err(|cause| CallError::Broken(cause.to_string())).boxed_local(),
            ),
        ))
    }
}

pub(crate) struct ResponseBody(LocalBoxStream<'static, Result<Bytes, CallError>>);

impl ResponseBody {
    pub(crate) async fn next_chunk(&mut self) -> Result<Option<Bytes>, CallError> {
        self.0.try_next().await
    }

    /// For a reader who needs no more. A connection is used again only once its body is read to
    /// the end, and a new one would cost a TLS handshake.
    pub(crate) fn keep_connection(self) {
        actix::spawn(async move {
            tokio::time::sleep(CLOSES_WITHIN).await;
            drop(tokio::time::timeout(KEEP_ALIVE, self.read_whole(LARGEST_REST)).await);
        });
    }

    pub(crate) async fn read_whole(mut self, largest: usize) -> Result<Vec<u8>, CallError> {
        let mut whole = Vec::new();
        while let Some(chunk) = self.next_chunk().await? {
            if whole.len() + chunk.len() > largest {
                return Err(CallError::Broken(format!("the reply is over {} KiB", largest >> 10)));
            }
            whole.extend_from_slice(&chunk);
        }
        Ok(whole)
    }
}

impl CallError {
    /// The cause and its remedy. `otherwise` words what is no matter of certificates.
    pub(crate) fn words(&self, site: &str, otherwise: impl FnOnce(&str) -> Phrase) -> Phrase {
        match self {
            Self::NoRootCertificates => phrase!("tls-no-roots", site = site),
            Self::Certificate(cause) => phrase!("tls-untrusted", site = site, cause = cause),
            Self::Unreachable(cause) | Self::Broken(cause) => otherwise(cause),
        }
    }
}

fn classify(error: SendRequestError) -> CallError {
    match error {
        SendRequestError::Connect(ConnectError::Io(cause))
            if cause.get_ref().is_some_and(|inner| inner.is::<NoRootCertificates>()) =>
        {
            CallError::NoRootCertificates
        }
        SendRequestError::Connect(ConnectError::Io(cause)) => {
            match cause.get_ref().and_then(|inner| inner.downcast_ref()) {
                Some(rustls::Error::InvalidCertificate(why)) => {
                    CallError::Certificate(why.to_string())
                }
                _ => CallError::Unreachable(cause.to_string()),
            }
        }
        // awc also reports a connection that closed after the request as a failure to connect.
        SendRequestError::Connect(ConnectError::Disconnected) => {
            CallError::Broken("the connection closed before a reply".into())
        }
        SendRequestError::Connect(cause) => CallError::Unreachable(cause.to_string()),
        other => CallError::Broken(other.to_string()),
    }
}

/// Reads a `Retry-After`, which is a number of seconds or a date.
fn wait_asked(value: &str, now: DateTime<Utc>) -> Option<Duration> {
    let seconds =
        value.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| (DateTime::parse_from_rfc2822(value).ok()?.to_utc() - now).to_std().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let now = "2026-03-02T10:00:00Z".parse().unwrap();
        let seconds = |value| wait_asked(value, now).map(|wait| wait.as_secs());
        assert_eq!(seconds("300"), Some(300));
        assert_eq!(seconds("Mon, 02 Mar 2026 10:02:00 GMT"), Some(120));
        assert_eq!(seconds("Mon, 02 Mar 2026 09:00:00 GMT"), None);
        assert_eq!(seconds("soon"), None);
    }
}
