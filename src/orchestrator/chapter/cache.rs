//! Indexes a long chapter once for a whole class, and on a thread of its own.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::excerpt::{IndexedChapter, LONGEST_WHOLE};
use crate::domain::{Error, Result};

/// Of the texts that are kept: ten of the largest. An index takes about three times its text.
const MOST_BYTES: usize = 16 << 20;

/// The most recently used first. A chapter is found by its text, so an entry is never out of date.
static KEPT: Mutex<VecDeque<Arc<IndexedChapter>>> = Mutex::new(VecDeque::new());

/// One at a time, so that many new chapters do not take every core from the saves.
static INDEXING: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

/// A short chapter is indexed only if a small context calls for it, which takes no time.
pub(crate) async fn indexed(text: Option<String>) -> Result<Arc<IndexedChapter>> {
    let text = text.unwrap_or_default();
    if text.len() <= LONGEST_WHOLE {
        return Ok(IndexedChapter::new(text).into());
    }
    let chapter = kept(text);
    if chapter.index.get().is_none() {
        let _turn = INDEXING.lock().await;
        if chapter.index.get().is_none() {
            let chapter = chapter.clone();
            let passages = tokio::task::spawn_blocking(move || chapter.index().passages.len());
            let passages = passages.await.map_err(Error::internal)?;
            log::info!(passages; "chapter_indexed");
        }
    }
    Ok(chapter)
}

fn kept(text: String) -> Arc<IndexedChapter> {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let known = kept.iter().position(|it| it.text == text).and_then(|at| kept.remove(at));
    let chapter = known.unwrap_or_else(|| IndexedChapter::new(text).into());
    kept.push_front(chapter.clone());
    let mut bytes = 0;
    kept.retain(|it| {
        bytes += it.text.len();
        bytes <= MOST_BYTES
    });
    chapter
}
