//! A session for people to read: as a Moodle note, a page, Markdown, or plain text.
//!
//! All lay out one [`ReadableTranscript`], and in each what a user wrote stays text.

mod document;
mod markdown;
mod plain;
mod readable;

use askama::Template;

pub(crate) use readable::ReadableTranscript;

/// Moodle keeps inline styles and drops style sheets, so the body carries its own.
#[derive(Template)]
#[template(path = "transcript/body.html")]
struct Body<'a> {
    readable: &'a ReadableTranscript,
}

#[derive(Template)]
#[template(path = "transcript/page.html")]
struct Page<'a> {
    readable: &'a ReadableTranscript,
}

impl ReadableTranscript {
    /// HTML for a Moodle note. Moodle's formula filter heeds no "nolink" span, and breaks the one
    /// that it is in. So an invisible word joiner stands inside each `$$`, `\(` and `\[`.
    pub(crate) fn to_note(&self) -> String {
        let html = Body { readable: self }.to_string();
        let mut note = String::with_capacity(html.len());
        for c in html.chars() {
            let opens_formula =
                matches!((note.chars().next_back(), c), (Some('$'), '$') | (Some('\\'), '(' | '['));
            note.extend(opens_formula.then_some('\u{2060}'));
            note.push(c);
        }
        note
    }

    /// A whole page, which loads nothing else.
    pub(crate) fn to_page(&self) -> String {
        Page { readable: self }.to_string()
    }
}
