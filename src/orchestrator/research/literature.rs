//! The search for literature, at OpenAlex.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use awc::http::Method;
use regex::Regex;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::time::{Instant, sleep, timeout_at};
use url::form_urlencoded;

use super::citations;
use crate::config::LiteratureSettings;
use crate::domain::text::{excerpt, pattern};
use crate::domain::{Artifact, Phrase, phrase};
use crate::outbound::{CallError, HttpClient, HttpReply};

const FIELDS: &str = "id,doi,display_name,publication_year,authorships,primary_location,cited_by_count,\
    is_retracted,abstract_inverted_index";

const MOST_WORKS: usize = 10;
const MOST_AUTHORS: usize = 20;
const LONGEST_SEARCH: Duration = Duration::from_secs(20);
/// Before the second try, where OpenAlex names no wait.
const USUAL_WAIT: Duration = Duration::from_secs(1);
const LARGEST_REPLY: usize = 16 << 20;

/// In characters.
const LONGEST_ABSTRACT: usize = 1500;
const LONGEST_NAME: usize = 400;

/// Titles come with the publisher's `<i>` and `<sub>`.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?[a-zA-Z][^<>]*>"));

/// A work as the search returned it. Artifacts store these.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Publication {
    /// By which a text cites it. It is the same in every search of one session.
    pub number: usize,
    pub title: String,
    pub authors: Vec<String>,
    pub year: Option<u64>,
    pub venue: Option<String>,
    /// Such as `10.1000/182`.
    pub doi: Option<String>,
    /// Its page at OpenAlex.
    pub id: Option<String>,
    pub cited_by_count: Option<u64>,
    pub is_retracted: bool,
    #[serde(skip)]
    pub summary: String,
}

/// Its cause is for an operator. It never holds the URL, which has the key and the student's topic.
#[derive(Debug)]
pub(crate) struct SearchFailure {
    pub is_rate_limited: bool,
    pub cause: Phrase,
}

impl From<Phrase> for SearchFailure {
    fn from(cause: Phrase) -> Self {
        Self { is_rate_limited: false, cause }
    }
}

pub(crate) struct LiteratureSearch {
    /// With the site's name.
    client: Option<(HttpClient, String)>,
    api_key: Option<SecretString>,
}

impl LiteratureSearch {
    pub(crate) fn new(settings: &LiteratureSettings) -> Self {
        let client = settings.url.clone().map(|mut url| {
            let root = url.path().trim_end_matches('/').trim_end_matches("/works").to_owned();
            url.set_path(&format!("{root}/works"));
            (HttpClient::new(&url), url.origin().ascii_serialization())
        });
        Self { client, api_key: settings.api_key.clone() }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.client.is_some()
    }

    /// The best matches of all of `words`. It takes no longer than `time`, with one more try where
    /// OpenAlex is busy.
    pub(crate) async fn search(
        &self,
        words: &str,
        time: Duration,
    ) -> Result<Vec<Publication>, SearchFailure> {
        let (client, site) = self.client.as_ref().ok_or(phrase!("literature-off"))?;
        let mut query = form_urlencoded::Serializer::for_suffix(String::from("?"), 1);
        query.extend_pairs([
            ("search", words),
            ("per_page", &MOST_WORKS.to_string()),
            ("select", FIELDS),
        ]);
        query.extend_pairs(self.api_key.iter().map(|key| ("api_key", key.expose_secret())));
        let (query, deadline) = (query.finish(), Instant::now() + time.min(LONGEST_SEARCH));
        let unreachable =
            |cause: &str| phrase!("literature-unreachable", site = site, cause = cause);
        let fetch = async || {
            let reply = timeout_at(deadline, async {
                let (head, body) =
                    client.open(client.request(Method::GET, &query), String::new()).await?;
                Ok::<_, CallError>(HttpReply {
                    body: body.read_whole(LARGEST_REPLY).await?,
                    ..head
                })
            });
            let reply = reply.await.map_err(|_| unreachable("time-out"))?;
            reply.map_err(|error| error.words(site, unreachable))
        };
        let mut reply = fetch().await?;
        if let Some(wait) = wait_to_retry(&reply).filter(|wait| *wait < deadline - Instant::now()) {
            sleep(wait).await;
            reply = fetch().await?;
        }
        match (reply.status.as_u16(), reply.body) {
            (200, body) => Ok(read(&body).ok_or(phrase!("literature-unreadable", site = site))?),
            (429, _) => Err(SearchFailure {
                is_rate_limited: true,
                cause: phrase!("literature-limited", site = site),
            }),
            (status, _) => Err(phrase!("literature-refused", site = site, status = status).into()),
        }
    }
}

/// `None` where another try cannot help. OpenAlex also answers 403 to requests that come too fast.
fn wait_to_retry(reply: &HttpReply) -> Option<Duration> {
    let is_busy = matches!(reply.status.as_u16(), 403 | 429 | 500..);
    // A day's searches that are used up come back only at midnight.
    (is_busy && reply.requests_left != Some(0)).then(|| {
        let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
        let seconds = body.get("retryAfter").and_then(Value::as_f64);
        let in_body = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        reply.retry_after.or(in_body).unwrap_or(USUAL_WAIT)
    })
}

/// Any field may be missing or null. A work with neither a title nor a DOI cannot be cited.
fn read(body: &[u8]) -> Option<Vec<Publication>> {
    let reply: Value = serde_json::from_slice(body).ok()?;
    let works = reply.get("results")?.as_array()?.iter().map(work);
    Some(
        works
            .filter(|work| !work.title.is_empty() || work.doi.is_some())
            .take(MOST_WORKS)
            .collect(),
    )
}

fn work(json: &Value) -> Publication {
    let text = |of: &Value, at| of.pointer(at)?.as_str().map(plain).filter(|text| !text.is_empty());
    let authors = json.get("authorships").and_then(Value::as_array).into_iter().flatten();
    let doi = json.get("doi").and_then(Value::as_str).and_then(|doi| doi.get(doi.find("10.")?..));
    Publication {
        number: 0,
        title: text(json, "/display_name").unwrap_or_default(),
        authors: authors
            .filter_map(|it| text(it, "/author/display_name"))
            .take(MOST_AUTHORS)
            .collect(),
        year: json.get("publication_year").and_then(Value::as_u64),
        venue: text(json, "/primary_location/source/display_name"),
        doi: doi
            .map(|doi| excerpt(doi.split_whitespace().next().unwrap_or_default(), LONGEST_NAME)),
        id: text(json, "/id"),
        cited_by_count: json.get("cited_by_count").and_then(Value::as_u64),
        is_retracted: json.get("is_retracted") == Some(&Value::Bool(true)),
        summary: summary(json.get("abstract_inverted_index")),
    }
}

fn plain(text: &str) -> String {
    excerpt(
        &MARKUP.replace_all(text, "").split_whitespace().collect::<Vec<_>>().join(" "),
        LONGEST_NAME,
    )
}

/// The index maps each word to its positions. They are sorted, since one may be huge.
fn summary(index: Option<&Value>) -> String {
    let words = index.and_then(Value::as_object).into_iter().flatten();
    let placed = words.flat_map(|(word, at)| {
        at.as_array().into_iter().flatten().map(move |at| (at.as_u64(), word.as_str()))
    });
    let mut placed: Vec<_> = placed.collect();
    placed.sort_unstable();
    excerpt(
        &placed.into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" "),
        LONGEST_ABSTRACT,
    )
}

impl Publication {
    /// Gives each of `found` the number that it has among `known`, or else the next one.
    pub(super) fn number_all(found: &mut [Self], known: &[Self]) {
        let mut last = known.iter().map(|it| it.number).max().unwrap_or(0);
        for work in found {
            let same = known
                .iter()
                .find(|it| (&it.id, &it.doi, &it.title) == (&work.id, &work.doi, &work.title));
            last += usize::from(same.is_none());
            work.number = same.map_or(last, |it| it.number);
        }
    }

    /// `[ref 2]`, with the mark of a retracted work.
    pub(super) fn citation(&self, retracted: &str) -> String {
        let marker = citations::marker(self.number);
        if self.is_retracted { format!("{marker} {retracted}") } else { marker }
    }

    /// `[ref 2] A. Author, B. Author (2020). Title. Venue. https://doi.org/10.1000/182`
    pub(super) fn reference(&self, retracted: &str) -> String {
        let mut authors = self.authors.iter().take(3).cloned().collect::<Vec<_>>().join(", ");
        authors.extend((self.authors.len() > 3).then_some(" et al."));
        authors.extend(self.year.map(|year| format!(" ({year})")));
        let link =
            self.doi.as_ref().map(|doi| format!("https://doi.org/{doi}")).or(self.id.clone());
        let parts =
            [Some(authors.trim().into()), Some(self.title.clone()), self.venue.clone(), link];
        let parts: Vec<_> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
        format!("{} {}", self.citation(retracted), parts.join(". "))
    }
}

/// The works that these artifacts' searches found, each once and by its number.
pub(super) fn works_in<'a>(artifacts: impl IntoIterator<Item = &'a Artifact>) -> Vec<Publication> {
    let searches = artifacts.into_iter().filter(|artifact| artifact.kind == Artifact::LITERATURE);
    let found = searches.filter_map(|artifact| {
        Vec::<Publication>::deserialize(artifact.content.get("works")?).ok()
    });
    // A later search may know of a retraction.
    let by_number: BTreeMap<_, _> = found.flatten().map(|work| (work.number, work)).collect();
    by_number.into_values().collect()
}
