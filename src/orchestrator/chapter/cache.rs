//! Reads and indexes a chapter once for a whole class, and on a thread of its own.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use futures_util::future::OptionFuture;

use super::excerpt::{IndexedChapter, LONGEST_WHOLE};
use crate::domain::{ChapterHash, Error, Result};
use crate::persistence::Persistence;
use crate::persistence::sessions::chapter_texts;

/// Of the texts that are kept: ten of the largest. An index takes about three times its text.
const MOST_BYTES: usize = 16 << 20;
const MOST_CHAPTERS: usize = 1024;

/// The most recently used first. A chapter is found by its hash, so an entry is never out of date.
static KEPT: Mutex<VecDeque<(ChapterHash, Arc<IndexedChapter>)>> = Mutex::new(VecDeque::new());

/// One at a time, so that many new chapters do not take every core from the saves.
static INDEXING: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

/// A session's chapter, which is empty where it has none.
pub(crate) async fn stored(
    persistence: &Persistence,
    hash: Option<&ChapterHash>,
) -> Result<Arc<IndexedChapter>> {
    let Some(hash) = hash else { return Ok(IndexedChapter::new(String::new()).into()) };
    let read = async || {
        let hash = hash.clone();
        let text = persistence.read(move |db| chapter_texts::find(db, Some(&hash))).await?;
        Ok(text.unwrap_or_default())
    };
    kept_or_loaded(hash, read).await
}

/// A chapter that may not be stored.
pub(crate) async fn indexed(text: &str) -> Result<Arc<IndexedChapter>> {
    kept_or_loaded(&ChapterHash::of(text), async || Ok(text.to_owned())).await
}

/// A short chapter is indexed only if a small context calls for it, which takes no time.
async fn kept_or_loaded(
    hash: &ChapterHash,
    text: impl AsyncFnOnce() -> Result<String>,
) -> Result<Arc<IndexedChapter>> {
    if let Some(chapter) = kept(hash) {
        return Ok(chapter);
    }
    let chapter = Arc::new(IndexedChapter::new(text().await?));
    let is_long = chapter.text.len() > LONGEST_WHOLE;
    let _turn = OptionFuture::from(is_long.then(|| INDEXING.lock())).await;
    if let Some(chapter) = kept(hash) {
        return Ok(chapter);
    }
    if is_long {
        let chapter = chapter.clone();
        let passages = tokio::task::spawn_blocking(move || chapter.index().passages.len());
        let passages = passages.await.map_err(Error::internal)?;
        log::info!(passages; "chapter_indexed");
    }
    keep(hash.clone(), chapter.clone());
    Ok(chapter)
}

fn kept(hash: &ChapterHash) -> Option<Arc<IndexedChapter>> {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let place = kept.iter().position(|(known, _)| known == hash)?;
    let (hash, chapter) = kept.remove(place)?;
    kept.push_front((hash, chapter.clone()));
    Some(chapter)
}

fn keep(hash: ChapterHash, chapter: Arc<IndexedChapter>) {
    let (mut kept, mut bytes) = (KEPT.lock().unwrap_or_else(PoisonError::into_inner), 0);
    kept.push_front((hash, chapter));
    kept.truncate(MOST_CHAPTERS);
    kept.retain(|(_, chapter)| {
        bytes += chapter.text.len();
        bytes <= MOST_BYTES
    });
}
