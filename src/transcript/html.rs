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
        on_blocking_thread(move || {
            let note = TranscriptBody { readable: &self, format }.to_string();
            drop(self);
            markdown::guard_braces(note)
        })
        .await
    }

    /// It loads nothing else.
    pub(crate) async fn into_page(self) -> String {
        let format = OutputFormat::Page;
        on_blocking_thread(move || {
            let mut page = WithPageHeadings(String::new());
            // Neither the template nor the string can fail.
            let _ = TranscriptPage { body: TranscriptBody { readable: &self, format } }
                .render_into(&mut page);
            page.0
        })
        .await
    }
}

/// A note's headings begin at the third level, under Moodle's own. This raises them as the template
/// writes each part, so that a large page is never copied.
struct WithPageHeadings(String);

impl std::fmt::Write for WithPageHeadings {
    fn write_str(&mut self, part: &str) -> std::fmt::Result {
        let part = part.replace("<h3 ", "<h1 ").replace("</h3>", "</h1>");
        self.0.write_str(
            &part.replace("<h4", r#"<h4 aria-level="2""#).replace("<h5", r#"<h5 aria-level="3""#),
        )
    }
}

/// A long transcript takes seconds to render, which no other request should wait for.
async fn on_blocking_thread(render: impl FnOnce() -> String + Send + 'static) -> String {
    let rendering = tokio::task::spawn_blocking(render).await;
    rendering.unwrap_or_else(|error| std::panic::resume_unwind(Box::new(error)))
}
