//! A transcript as HTML: a Moodle note, or a whole page.

use askama::Template;
use askama::filters::Safe;

use super::ReadableTranscript;
use crate::markdown::{self, Markup, OutputFormat};

/// Moodle keeps inline styles and drops style sheets, so the body carries its own.
#[derive(Template)]
#[template(path = "transcript/body.html")]
struct TranscriptBody<'a> {
    readable: &'a ReadableTranscript,
    format: OutputFormat,
}

#[derive(Template)]
#[template(path = "transcript/page.html")]
struct TranscriptPage<'a> {
    body: TranscriptBody<'a>,
}

impl TranscriptBody<'_> {
    fn html(&self, text: &str, markup: Markup) -> Safe<String> {
        Safe(markdown::to_html(text, markup, self.format))
    }
}

impl ReadableTranscript {
    pub(crate) async fn into_note(self) -> String {
        let format = OutputFormat::MoodleNote;
        let note = move || TranscriptBody { readable: &self, format }.to_string();
        on_blocking_thread(move || markdown::guard_braces(note())).await
    }

    /// It loads nothing else.
    pub(crate) async fn into_page(self) -> String {
        let format = OutputFormat::Page;
        let page =
            move || TranscriptPage { body: TranscriptBody { readable: &self, format } }.to_string();
        // A note's headings begin at the third level, under Moodle's own.
        let page = on_blocking_thread(page).await.replace("<h3 ", "<h1 ").replace("</h3>", "</h1>");
        page.replace("<h4", r#"<h4 aria-level="2""#).replace("<h5", r#"<h5 aria-level="3""#)
    }
}

/// A long transcript takes seconds to render, which no other request should wait for.
async fn on_blocking_thread(render: impl FnOnce() -> String + Send + 'static) -> String {
    let rendering = tokio::task::spawn_blocking(render).await;
    rendering.unwrap_or_else(|error| std::panic::resume_unwind(Box::new(error)))
}
