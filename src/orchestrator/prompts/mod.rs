//! The prompts: text files in the crate, each of which a school's file of the same name replaces.
//!
//! They are plain text with one placeholder. The code adds the data, so no file can lose or unquote it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::domain::{Error, Locale, Persona, Result, phrase};
use crate::files;

macro_rules! prompts {
    ($($variant:ident = $file:literal,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Part {
            $($variant,)+
        }

        impl Part {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)+];

            pub(crate) fn file(self) -> &'static str {
                match self {
                    $(Self::$variant => $file,)+
                }
            }

            pub(crate) fn built_in(self) -> &'static str {
                match self {
                    $(Self::$variant => include_str!($file),)+
                }
            }
        }
    };
}

// Schools' files have these names, so none is ever changed.
prompts! {
    Tutor = "tutor.txt",
    TutorTurn = "tutor-turn.txt",
    TutorLastTurn = "tutor-last-turn.txt",
    RewriteLength = "rewrite-length.txt",
    RewriteAnswer = "rewrite-answer.txt",
    RewriteQuestion = "rewrite-question.txt",
    Friendly = "persona-friendly.txt",
    Formal = "persona-formal.txt",
    Technical = "persona-technical.txt",
    Judge = "judge.txt",
}

impl From<Persona> for Part {
    fn from(persona: Persona) -> Self {
        match persona {
            Persona::Friendly => Self::Friendly,
            Persona::Formal => Self::Formal,
            Persona::Technical => Self::Technical,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Prompts {
    replaced: HashMap<Part, String>,
    /// The folder's text files that replace nothing, as a misspelt one would.
    pub strays: Vec<PathBuf>,
}

impl Prompts {
    pub(crate) fn load(folder: Option<&Path>) -> Result<Self> {
        let mut prompts = Self::default();
        for path in folder.map(|folder| files::list(folder, "txt")).transpose()?.unwrap_or_default()
        {
            let is_named = |part: &&Part| {
                path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(part.file()))
            };
            let Some(&part) = Part::ALL.iter().find(is_named) else {
                prompts.strays.push(path);
                continue;
            };
            let text = files::read_text(&path)?;
            if text.trim().is_empty() {
                return Err(Error::invalid(phrase!("takes-some-text", field = path.display())));
            }
            prompts.replaced.insert(part, text);
        }
        Ok(prompts)
    }

    pub(crate) fn replaced_count(&self) -> usize {
        self.replaced.len()
    }

    /// With `{language}` filled in.
    pub(crate) fn get(&self, part: Part, locale: Locale) -> String {
        let language = match locale {
            Locale::En => "English",
            Locale::PtBr => "Brazilian Portuguese",
        };
        let text = self.replaced.get(&part).map_or(part.built_in(), String::as_str);
        text.trim().replace("{language}", language)
    }
}
