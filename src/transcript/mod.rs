//! A session for people to read: as a Moodle note, a page, or Markdown.
//!
//! All three lay out one [`Sheet`], and in all three what a user wrote stays text.

mod markdown;
mod sheet;

use askama::Template;

pub(crate) use sheet::Sheet;

/// Moodle keeps inline styles and drops style sheets, so the body carries its own.
#[derive(Template)]
#[template(path = "transcript/body.html")]
struct Body<'a> {
    sheet: &'a Sheet,
}

#[derive(Template)]
#[template(path = "transcript/page.html")]
struct Page<'a> {
    sheet: &'a Sheet,
}

/// A line, cut after each character that can open a formula.
fn runs(line: &str) -> impl Iterator<Item = &str> {
    line.split_inclusive(['$', '\\'])
}

impl Sheet {
    /// HTML to stand inside another page.
    pub(crate) fn to_fragment(&self) -> String {
        Body { sheet: self }.to_string()
    }

    /// A whole page, which loads nothing else.
    pub(crate) fn to_page(&self) -> String {
        Page { sheet: self }.to_string()
    }
}
