//! Chooses what a call is shown of a chapter.
//!
//! ```text
//! the question ----> passages that every turn of a class repeats, so that a provider caches them
//! the latest words -> further passages, which stand after all that is cached
//! ```

mod cache;
mod excerpt;
mod index;
mod split;

pub(super) use cache::{indexed, stored};
pub(super) use excerpt::{ChapterExcerpt, IndexedChapter};
