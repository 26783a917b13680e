//! One call to a platform, with a bound on the reply. No failure quotes one: it may echo a token.

use awc::http::{Method, header};
use serde::de::DeserializeOwned;
use url::Url;

use crate::domain::{Phrase, phrase};
use crate::outbound::{HttpClient, HttpReply};

/// Moodle lists a whole course in one reply, at about 250 bytes a person.
const LARGEST_REPLY: usize = 16 << 20;

#[derive(Clone)]
pub(super) struct PlatformCall<'a> {
    url: &'a Url,
    bearer: Option<&'a str>,
    accept: &'static str,
    /// The content type, and the body of a POST.
    body: Option<(&'static str, String)>,
}

impl<'a> PlatformCall<'a> {
    pub(super) fn get(url: &'a Url) -> Self {
        Self { url, bearer: None, accept: "application/json", body: None }
    }

    pub(super) fn post(url: &'a Url, content_type: &'static str, body: String) -> Self {
        Self { body: Some((content_type, body)), ..Self::get(url) }
    }

    pub(super) fn accept(self, accept: &'static str) -> Self {
        Self { accept, ..self }
    }

    pub(super) fn bearer(self, bearer: Option<&'a str>) -> Self {
        Self { bearer, ..self }
    }

    /// A reply of any status.
    pub(super) async fn send(self) -> Result<HttpReply, Phrase> {
        let (client, site) = (HttpClient::new(self.url), shown(self.url));
        let (mut request, body) = match self.body {
            Some((kind, body)) => (client.request_site(Method::POST).content_type(kind), body),
            None => (client.request_site(Method::GET), String::new()),
        };
        request = request.insert_header((header::ACCEPT, self.accept));
        if let Some(token) = self.bearer {
            request = request.bearer_auth(token);
        }
        let reply = async {
            let (head, body) = client.open(request, body).await?;
            Ok(HttpReply { body: body.read_whole(LARGEST_REPLY).await?, ..head })
        };
        reply.await.map_err(|error: crate::outbound::CallError| {
            error.words(&site, |cause| phrase!("platform-unreachable", site = site, cause = cause))
        })
    }

    /// A success that has the shape of `T`, whatever its label: Moodle calls some JSON `text/html`.
    pub(super) async fn read<T: DeserializeOwned>(self) -> Result<T, Phrase> {
        let url = self.url;
        let reply = self.send().await?;
        parse(&reply).ok_or_else(|| unexpected(url, &reply))
    }
}

pub(super) fn parse<T: DeserializeOwned>(reply: &HttpReply) -> Option<T> {
    let body = reply.body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&reply.body);
    serde_json::from_slice(body).ok().filter(|_| reply.status.is_success())
}

/// Where a list goes on, if it does.
pub(super) fn next_page(reply: &HttpReply) -> Option<String> {
    let links = reply.links.iter().filter_map(|line| parse_link_header::parse_with_rel(line).ok());
    links.filter_map(|mut by_relation| by_relation.remove("next")).map(|link| link.raw_uri).next()
}

pub(super) fn unexpected(url: &Url, reply: &HttpReply) -> Phrase {
    phrase!("platform-unexpected", site = shown(url), status = reply.status.as_u16())
}

pub(super) fn silent(url: &Url) -> Phrase {
    phrase!("platform-silent", site = shown(url))
}

/// Without the query, which may hold a credential.
fn shown(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}
