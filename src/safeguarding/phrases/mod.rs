//! The phrases that code knows, in a file for each language.
//!
//! A phrase is a regular expression over a [normalised](super::normalise) message, with one
//! alternative on each line. It has no accents or apostrophes, and its doubled letters also match
//! single ones. ` ~ ` stands for up to three words, and `<name>` for one of the language's `words`.

mod english;
mod portuguese;

use crate::domain::{ConcernKind, Locale};

pub(super) const LANGUAGES: &[Phrases] = &[english::PHRASES, portuguese::PHRASES];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    /// It is a concern in any setting.
    Grave,
    /// It is none where one of the `everyday_settings` stands near it.
    Everyday,
}

pub(super) struct Phrases {
    pub locale: Locale,
    pub words: &'static [(&'static str, &'static str)],
    pub rules: &'static [(ConcernKind, Usage, &'static str)],
    /// Phrases that count only with the second one near them, as "hits me" with "my dad". They are
    /// all of everyday usage.
    pub pairs: &'static [(ConcernKind, &'static str, &'static str)],
    /// A phrase that directly follows one of these is denied, supposed or quoted.
    pub not_after: &'static str,
    /// A phrase that one of these directly follows is a figure of speech.
    pub not_before: &'static str,
    pub everyday_settings: &'static str,
}
