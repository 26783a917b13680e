//! A transcript as HTML: a Moodle note, or a whole page.

use std::cell::OnceCell;
use std::io::{self, Write};

use askama::Template;
use askama::filters::Safe;

use super::ReadableTranscript;
use crate::files::WriteWith;
use crate::markdown::{self, Markup, OutputFormat};

/// Moodle keeps inline styles and drops style sheets, so the body carries its own.
#[derive(Template)]
#[template(path = "transcript/body.html")]
struct TranscriptBody<'a> {
    readable: &'a ReadableTranscript,
    format: OutputFormat,
    has_formula: OnceCell<bool>,
}

#[derive(Template)]
#[template(path = "transcript/page.html")]
struct TranscriptPage<'a> {
    body: TranscriptBody<'a>,
}

impl<'a> TranscriptBody<'a> {
    fn new(readable: &'a ReadableTranscript, format: OutputFormat) -> Self {
        Self { readable, format, has_formula: OnceCell::new() }
    }

    fn html(&self, text: &str, markup: Markup) -> Safe<String> {
        let html = markdown::to_html(text, markup, self.format);
        Safe(match self.format {
            OutputFormat::Page => html,
            OutputFormat::MoodleNote => markdown::guard_braces(html, || self.has_formula()),
        })
    }

    /// It takes a rendering of its own, which few notes call for.
    fn has_formula(&self) -> bool {
        *self.has_formula.get_or_init(|| {
            let (unguarded, mut found) = (Self { has_formula: false.into(), ..*self }, false);
            // Nothing here can fail.
            let _ = unguarded.write_into(&mut WriteWith(|part: &[u8]| {
                found |= String::from_utf8_lossy(part).contains(r"\(");
                Ok(())
            }));
            found
        })
    }
}

/// A long transcript takes seconds to render, so these are for a thread that may block.
impl ReadableTranscript {
    pub(crate) fn write_note(&self, out: &mut dyn Write) -> io::Result<()> {
        TranscriptBody::new(self, OutputFormat::MoodleNote).write_into(out)
    }

    /// It loads nothing else.
    pub(crate) fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let page = TranscriptPage { body: TranscriptBody::new(self, OutputFormat::Page) };
        page.write_into(&mut WriteWith(|part: &[u8]| {
            out.write_all(with_page_headings(&String::from_utf8_lossy(part)).as_bytes())
        }))
    }
}

/// A note's headings begin at the third level, under Moodle's own. A page's are raised, in each
/// part that the template writes.
fn with_page_headings(part: &str) -> String {
    let part = part.replace("<h3 ", "<h1 ").replace("</h3>", "</h1>");
    part.replace("<h4", r#"<h4 aria-level="2""#).replace("<h5", r#"<h5 aria-level="3""#)
}
