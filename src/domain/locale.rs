//! The languages that Organizer speaks.

use super::named_enum;

named_enum! {
    /// A language of messages and transcripts.
    #[derive(Default)]
    pub enum Locale {
        /// English.
        #[default]
        En = "en",
        /// Brazilian Portuguese.
        PtBr = "pt-BR",
    }
}

impl Locale {
    /// Reads a language tag by its language alone: `pt`, `pt_br` and `pt-PT` are all Portuguese.
    pub(crate) fn from_tag(tag: &str) -> Option<Self> {
        let language = tag.trim().split(['-', '_']).next()?;
        match language.to_ascii_lowercase().as_str() {
            "en" => Some(Self::En),
            "pt" => Some(Self::PtBr),
            _ => None,
        }
    }
}
