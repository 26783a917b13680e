//! The text of a teacher's own file. Nothing is stored.
//!
//! ```text
//! the file --> reader: waits for its turn, and gives up at the time limit
//!          --> child: a process with limits on its memory and time (or a thread, in a library)
//!          --> extract: PDF, Word or plain text
//! ```

mod child;
mod extract;
mod reader;

use serde::Serialize;
use utoipa::ToSchema;

pub(crate) use child::{CHILD_ARGUMENT, run_as_child};
pub(crate) use reader::DocumentReader;

use crate::domain::{Error, ErrorCode, Locale, Phrase, Result, phrase};
use extract::{Refusal, Warning};

pub(crate) const LARGEST_FILE: usize = 20 << 20;

#[derive(Serialize, ToSchema)]
pub(crate) struct DocumentText {
    text: String,
    /// What the file shows and the text may lack, as sentences in the caller's language.
    warnings: Vec<String>,
}

impl DocumentReader {
    pub(crate) async fn text_of(&self, file: Vec<u8>, locale: Locale) -> Result<DocumentText> {
        let extracted = self.read(file).await?.map_err(refuse)?;
        let warnings = extracted.warnings.iter().map(|warning| locale.say(&warn(warning)));
        Ok(DocumentText { warnings: warnings.collect(), text: extracted.text })
    }
}

pub(crate) fn file_too_large() -> Error {
    too_large(phrase!("document-too-large", most = LARGEST_FILE >> 20))
}

fn too_large(words: Phrase) -> Error {
    Error::new(ErrorCode::PayloadTooLarge, words)
}

fn refuse(refusal: Refusal) -> Error {
    Error::invalid(match refusal {
        Refusal::TooMuchText => return too_large(phrase!("document-too-much-text")),
        Refusal::TooComplex => return too_large(phrase!("document-too-complex")),
        Refusal::Empty => phrase!("document-empty"),
        Refusal::Scan => phrase!("document-scan"),
        Refusal::Locked => phrase!("document-locked"),
        Refusal::Damaged => phrase!("document-damaged"),
        Refusal::NotUnicode => phrase!("document-not-unicode"),
        Refusal::OldWord => phrase!("document-old-word"),
        Refusal::OtherWordProcessor => phrase!("document-other-word-processor"),
        Refusal::Spreadsheet => phrase!("document-spreadsheet"),
        Refusal::Slides => phrase!("document-slides"),
        Refusal::Picture => phrase!("document-picture"),
        Refusal::WebPage => phrase!("document-web-page"),
        Refusal::UnknownFormat => phrase!("document-unknown-format"),
    })
}

fn warn(warning: &Warning) -> Phrase {
    match warning {
        Warning::PagesWithoutText(pages) => {
            phrase!("document-pages-without-text", count = pages.len(), pages = ranges(pages))
        }
        Warning::PagesPartlyRead(pages) => {
            phrase!("document-pages-partly-read", count = pages.len(), pages = ranges(pages))
        }
        Warning::PagesWithFormulas(pages) => {
            phrase!("document-pages-with-formulas", count = pages.len(), pages = ranges(pages))
        }
        Warning::Pictures => phrase!("document-has-pictures"),
        Warning::HiddenText => phrase!("document-has-hidden-text"),
        Warning::UnknownSymbols => phrase!("document-has-unknown-symbols"),
    }
}

/// Such as `1, 4–7, 9`.
fn ranges(pages: &[usize]) -> String {
    let ranges = pages.chunk_by(|page, next| page + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run.iter().map(usize::to_string).collect(),
    });
    Vec::from_iter(ranges).join(", ")
}
