//! Something to say, before its language is known.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The id of an entry in the catalogues of `i18n`, and the values that fill it.
///
/// A failed export stores its phrase, so that each reader gets it in their own language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Phrase {
    pub id: Cow<'static, str>,
    pub args: BTreeMap<Cow<'static, str>, String>,
}

impl Phrase {
    /// The phrase with one value left out, such as a remote reply that may quote a student.
    pub(crate) fn without(&self, name: &str) -> Self {
        let mut phrase = self.clone();
        if let Some(value) = phrase.args.get_mut(name) {
            *value = "…".into();
        }
        phrase
    }
}

/// `phrase!("takes-text", field = "content")`. A test checks each use against the catalogues.
macro_rules! phrase {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::domain::Phrase {
            id: $id.into(),
            args: [$((stringify!($name).into(), $value.to_string())),*].into(),
        }
    };
}
pub(crate) use phrase;
