//! The one renderer: formulas, Markdown and code become HTML, for the pages and the transcripts.
//!
//! ```text
//! text --> verbatim: finds formulas and code --> pulldown-cmark (a model's text only)
//!      --> formula: MathML by pulldown-latex, or TeX for Moodle --> ammonia
//! ```
//!
//! Nothing in the result runs or fetches anything. What cannot be shown in another way stays the
//! text that it was, so nothing is lost either.

mod commonmark;
mod formula;
mod html;
mod moodle;
#[cfg(test)]
mod tests;
pub(crate) mod verbatim;

pub(crate) use commonmark::sections;
pub(crate) use html::{Markup, OutputFormat, to_html};
pub(crate) use moodle::guard_braces;

/// The styles of an element with the class `rendered`, which holds what [`to_html`] gives.
pub(crate) const STYLES: &str = include_str!("rendered.css");
