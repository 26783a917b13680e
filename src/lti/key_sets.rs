//! The platforms' public keys, as this node last fetched them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use jsonwebtoken::DecodingKey;
use serde::Deserialize;
use serde_json::Value;
use tokio::time::timeout;
use url::Url;

use super::remote::{self, PlatformCall};
use crate::domain::Phrase;

/// A key that a platform withdraws is trusted for at most this long.
const TRUSTED_FOR: Duration = Duration::from_mins(10);

/// A new key is looked for at once, but not again for each forged token that names one.
const SEARCH_PAUSE: Duration = Duration::from_secs(10);

const LONGEST_FETCH: Duration = Duration::from_secs(10);

/// By address. Each has a lock of its own, so that a class which launches together makes one fetch.
#[derive(Default)]
pub(crate) struct KeySets(Mutex<HashMap<Url, Arc<tokio::sync::Mutex<KeySet>>>>);

#[derive(Default)]
struct KeySet {
    keys: Vec<RsaKey>,
    fetched_at: Option<Instant>,
    missed_at: Option<Instant>,
}

#[derive(Deserialize)]
struct RsaKey {
    kid: Option<String>,
    n: String,
    e: String,
}

impl KeySets {
    /// How many RSA keys the platform offers now.
    pub(crate) async fn count(url: &Url) -> Result<usize, Phrase> {
        let fetched = timeout(LONGEST_FETCH, fetch(url)).await;
        Ok(fetched.map_err(|_| remote::silent(url))??.len())
    }

    /// `None` where the platform has no such key.
    pub(super) async fn find(
        &self,
        url: &Url,
        id: Option<&str>,
    ) -> Result<Option<DecodingKey>, Phrase> {
        let set = {
            let mut sets = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            sets.entry(url.clone()).or_default().clone()
        };
        let find = async {
            let mut set = set.lock().await;
            let is_within = |at: Option<Instant>, span| at.is_some_and(|at| at.elapsed() < span);
            let is_missing = set.key(id).is_none() && !is_within(set.missed_at, SEARCH_PAUSE);
            if is_missing || !is_within(set.fetched_at, TRUSTED_FOR) {
                (set.keys, set.fetched_at) = (fetch(url).await?, Some(Instant::now()));
                set.missed_at = set.key(id).is_none().then(Instant::now);
            }
            Ok(set.key(id))
        };
        timeout(LONGEST_FETCH, find).await.map_err(|_| remote::silent(url))?
    }
}

impl KeySet {
    fn key(&self, id: Option<&str>) -> Option<DecodingKey> {
        let key = match (id, self.keys.as_slice()) {
            (None, [only]) => only,
            (_, keys) => keys.iter().find(|key| key.kid.as_deref() == id)?,
        };
        DecodingKey::from_rsa_components(key.n.trim_end_matches('='), key.e.trim_end_matches('='))
            .ok()
    }
}

/// A key of another kind is passed over, and spoils nothing.
async fn fetch(url: &Url) -> Result<Vec<RsaKey>, Phrase> {
    #[derive(Deserialize)]
    struct PublishedKeys {
        keys: Vec<Value>,
    }
    let offered: PublishedKeys = PlatformCall::get(url).read().await?;
    Ok(offered.keys.into_iter().filter_map(|key| serde_json::from_value(key).ok()).collect())
}
