//! Puts a [`Phrase`] into words, from one Fluent catalogue for each language.

mod files;
mod pages;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use files::CatalogueFiles;

use crate::domain::{Error, Locale, Phrase};

type Catalogue = FluentBundle<FluentResource>;

static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| catalogue(Locale::En));
static PORTUGUESE: LazyLock<Catalogue> = LazyLock::new(|| catalogue(Locale::PtBr));

/// A language's catalogue is its folder, with one file for each subject.
fn source(locale: Locale) -> String {
    let files = CatalogueFiles::iter().filter(|file| file.starts_with(&format!("{locale}/")));
    files.filter_map(|file| CatalogueFiles::text(&file)).collect()
}

fn catalogue(locale: Locale) -> Catalogue {
    let language = locale.to_string().parse().unwrap_or_default();
    let mut catalogue = Catalogue::new_concurrent(vec![language]);
    // Isolation marks would put invisible characters around the ids that people copy.
    catalogue.set_use_isolating(false);
    let resource = FluentResource::try_new(source(locale));
    catalogue.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
    catalogue
}

impl Locale {
    /// `phrase` in this language. An argument named `count` chooses the plural form.
    pub(crate) fn say(self, phrase: &Phrase) -> String {
        let catalogue = match self {
            Self::En => &*ENGLISH,
            Self::PtBr => &*PORTUGUESE,
        };
        let Some(pattern) = catalogue.get_message(&phrase.id).and_then(|m| m.value()) else {
            return format!("{} {:?}", phrase.id, phrase.args);
        };
        let args = phrase.args.iter().map(|(name, value)| match name.as_ref() {
            "count" => ("count", FluentValue::try_number(value)),
            name => (name, FluentValue::from(value)),
        });
        let args: FluentArgs<'_> = args.collect();
        let words = catalogue.format_pattern(pattern, Some(&args), &mut Vec::new());
        words.into_owned()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let locale = self.locale();
        f.write_str(&locale.say(self.phrase()))?;
        self.detail().map_or(Ok(()), |detail| write!(f, " {}", locale.say(detail)))
    }
}

impl std::error::Error for Error {}
