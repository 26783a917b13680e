//! A session for people to read: as a Moodle note, a page, Markdown, or plain text.
//!
//! All lay out one [`ReadableTranscript`], and in each what a user wrote stays text.

mod document;
mod html;
mod markdown;
mod plain;
mod readable;

pub(crate) use readable::ReadableTranscript;
