//! The prompts: text files in the crate, each of which a school's file of the same name replaces.
//!
//! They are plain text with one placeholder. The code adds the data, so no file can lose or unquote it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::research::SPECIALISTS;
use crate::domain::{Error, Locale, Persona, Result, phrase};
use crate::files;

/// One prompt. Schools' files have its name, so that is never changed.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Part {
    pub file: &'static str,
    pub built_in: &'static str,
}

/// The prompt in this folder's file of that name.
macro_rules! part {
    ($file:literal) => {
        $crate::orchestrator::Part {
            file: $file,
            built_in: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/src/orchestrator/prompts/",
                $file
            )),
        }
    };
}
pub(super) use part;

macro_rules! shared_parts {
    ($($name:ident = $file:literal,)+) => {
        impl Part {
            $(pub(crate) const $name: Self = part!($file);)+

            /// These, and each specialist's own.
            pub(crate) fn all() -> impl Iterator<Item = Self> {
                let own = SPECIALISTS.iter().flat_map(|specialist| specialist.prompts);
                [$(Self::$name),+].into_iter().chain(own.copied())
            }
        }
    };
}

shared_parts! {
    TUTOR = "tutor.txt",
    TUTOR_TURN = "tutor-turn.txt",
    TUTOR_LAST_TURN = "tutor-last-turn.txt",
    REWRITE_LENGTH = "rewrite-length.txt",
    REWRITE_ANSWER = "rewrite-answer.txt",
    REWRITE_QUESTION = "rewrite-question.txt",
    FRIENDLY = "persona-friendly.txt",
    FORMAL = "persona-formal.txt",
    TECHNICAL = "persona-technical.txt",
    DECISION = "decision.txt",
    SPECIALIST = "specialist.txt",
    COMMUNICATOR = "communicator.txt",
    COMMUNICATOR_TURN = "communicator-turn.txt",
    OBSERVER = "observer.txt",
    JUDGE = "judge.txt",
}

impl From<Persona> for Part {
    fn from(persona: Persona) -> Self {
        match persona {
            Persona::Friendly => Self::FRIENDLY,
            Persona::Formal => Self::FORMAL,
            Persona::Technical => Self::TECHNICAL,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Prompts {
    replaced: HashMap<&'static str, String>,
    /// The folder's text files that replace nothing, as a misspelt one would.
    pub strays: Vec<PathBuf>,
}

impl Prompts {
    pub(crate) fn load(folder: Option<&Path>) -> Result<Self> {
        let mut prompts = Self::default();
        for path in folder.map(|folder| files::list(folder, "txt")).transpose()?.unwrap_or_default()
        {
            let is_named = |part: &Part| {
                path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(part.file))
            };
            let Some(part) = Part::all().find(is_named) else {
                prompts.strays.push(path);
                continue;
            };
            let text = files::read_text(&path)?;
            if text.trim().is_empty() {
                return Err(Error::invalid(phrase!("takes-some-text", field = path.display())));
            }
            prompts.replaced.insert(part.file, text);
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
        let text = self.replaced.get(part.file).map_or(part.built_in, String::as_str);
        text.trim().replace("{language}", language)
    }
}
