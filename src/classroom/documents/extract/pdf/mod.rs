//! A PDF's text, page by page.
//!
//! ```text
//! a page --> content: only its text, with its forms written out and its fonts mended
//!        --> glyphs: pdf-extract says which characters stand where
//!        --> layout: words, lines, rows and paragraphs
//! ```

mod content;
mod fonts;
mod glyphs;
mod layout;
mod streams;

use std::panic::{AssertUnwindSafe, catch_unwind};

use pdf_extract::{Document, LoadOptions, ObjectId};

use super::outcome::{Deadline, Extracted, Outcome, Refusal, Warning, check_length};
use content::PageContent;

/// Beside a picture, less text than this is a page number or a scanner's stamp.
const SHORTEST_TEXT: usize = 40;

#[derive(Default)]
struct Page {
    text: String,
    has_pictures: bool,
    has_formulas: bool,
    is_partly_read: bool,
}

pub(super) fn read(file: &[u8], deadline: Deadline) -> Outcome {
    let options = LoadOptions::with_filter(streams::keep_if_needed);
    let document = Document::load_mem_with_options(file, options);
    let mut document = document.map_err(|error| match error {
        pdf_extract::Error::Decryption(_)
        | pdf_extract::Error::InvalidPassword
        | pdf_extract::Error::UnsupportedSecurityHandler(_) => Refusal::Locked,
        _ => Refusal::Damaged,
    })?;
    // Loading has already opened a file that needs no password to be read.
    if document.trailer.has(b"Encrypt") {
        return Err(Refusal::Locked);
    }
    // `collect` would reserve room for as many pages as the file claims to have.
    let mut ids = Vec::new();
    document.page_iter().for_each(|id| ids.push(id));

    let (mut pages, mut length, mut fault) = (Vec::new(), 0, None);
    for id in ids {
        deadline.check()?;
        // pdf-extract panics at what it does not know, and one such page should not cost the rest.
        let page = catch_unwind(AssertUnwindSafe(|| read_page(&mut document, id, deadline)));
        let page = match page.unwrap_or(Err(Refusal::Damaged)) {
            Ok(page) => page,
            Err(Refusal::TooMuchText) => return Err(Refusal::TooMuchText),
            Err(refusal) => {
                fault = Some(refusal);
                Page { is_partly_read: true, ..Page::default() }
            }
        };
        length += page.text.len();
        check_length(length)?;
        pages.push(page);
    }
    if length == 0 {
        let is_damaged = pages.is_empty() || pages.iter().any(|page| page.is_partly_read);
        return Err(fault.unwrap_or(if is_damaged { Refusal::Damaged } else { Refusal::Scan }));
    }
    let texts = pages.iter().map(|page| page.text.as_str()).filter(|text| !text.is_empty());
    Ok(Extracted { text: Vec::from_iter(texts).join("\n\n"), warnings: warnings(&pages) })
}

fn read_page(document: &mut Document, id: ObjectId, deadline: Deadline) -> Outcome<Page> {
    let content = PageContent::of(document, id, deadline)?;
    let (has_pictures, has_formulas) = (content.has_pictures, content.has_formulas);
    let is_incomplete = content.is_incomplete;
    let text = layout::text_of(&glyphs::of(document, content)?);
    let unknown = text.matches(char::REPLACEMENT_CHARACTER).count();
    if unknown * 2 > text.chars().filter(|c| !c.is_whitespace()).count() {
        return Err(Refusal::Scan);
    }
    // Hebrew and Arabic are drawn from the left, and so come out backwards.
    let is_backwards =
        text.contains(|c| matches!(c, '\u{5D0}'..='\u{6FF}' | '\u{FE70}'..='\u{FEFC}'));
    let is_partly_read = is_incomplete || unknown > 0 || is_backwards;
    Ok(Page { text, has_pictures, has_formulas, is_partly_read })
}

fn warnings(pages: &[Page]) -> Vec<Warning> {
    let warn = |warning: fn(Vec<usize>) -> Warning, applies: fn(&Page) -> bool| {
        let numbers = (1..).zip(pages).filter(|(_, page)| applies(page)).map(|(number, _)| number);
        Some(Vec::from_iter(numbers)).filter(|numbers| !numbers.is_empty()).map(warning)
    };
    let lacks_text = |page: &Page| {
        !page.is_partly_read && page.text.len() < if page.has_pictures { SHORTEST_TEXT } else { 1 }
    };
    let has_pictures = |page: &Page| page.has_pictures && page.text.len() >= SHORTEST_TEXT;
    let warnings = [
        warn(Warning::PagesWithoutText, lacks_text),
        warn(Warning::PagesPartlyRead, |page| page.is_partly_read),
        warn(Warning::PagesWithFormulas, |page| page.has_formulas),
        pages.iter().any(has_pictures).then_some(Warning::Pictures),
    ];
    warnings.into_iter().flatten().collect()
}
