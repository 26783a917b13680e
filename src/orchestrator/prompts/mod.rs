//! The prompts: text files in the crate, each of which a school's file of the same name replaces.
//!
//! They are plain text with one placeholder. The code adds the data, so no file can lose or unquote it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::domain::{Error, Locale, Persona, Result, phrase};
use crate::files;

/// One prompt. Schools' files have its name, so that is never changed.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PromptFile {
    pub file: &'static str,
    pub built_in: &'static str,
}

macro_rules! built_in {
    ($($name:ident = $file:literal,)+) => {
        impl PromptFile {
            $(pub(crate) const $name: Self = Self { file: $file, built_in: include_str!($file) };)+
            pub(crate) const ALL: &[Self] = &[$(Self::$name),+];
        }
    };
}

built_in! {
    TUTOR = "tutor.txt",
    TUTOR_TURN = "tutor-turn.txt",
    TUTOR_LAST_TURN = "tutor-last-turn.txt",
    DIAGNOSIS = "diagnosis.txt",
    CONCERN = "concern.txt",
    LEAK_CHECK = "leak-check.txt",
    GROUPING = "grouping.txt",
    MOVE_UNJUDGED = "move-unjudged.txt",
    MOVE_CORRECT = "move-correct.txt",
    MOVE_PARTIAL = "move-partial.txt",
    MOVE_MISCONCEPTION = "move-misconception.txt",
    MOVE_NO_ATTEMPT = "move-no-attempt.txt",
    MOVE_POINTER = "move-pointer.txt",
    MOVE_HINT = "move-hint.txt",
    MOVE_ASK = "move-ask.txt",
    MOVE_EXTEND = "move-extend.txt",
    MOVE_RESTATE = "move-restate.txt",
    REWRITE_LENGTH = "rewrite-length.txt",
    REWRITE_ANSWER = "rewrite-answer.txt",
    REWRITE_QUESTION = "rewrite-question.txt",
    REWRITE_VERDICT = "rewrite-verdict.txt",
    FRIENDLY = "persona-friendly.txt",
    FORMAL = "persona-formal.txt",
    TECHNICAL = "persona-technical.txt",
    DECISION = "decision.txt",
    SPECIALIST = "specialist.txt",
    COMMUNICATOR = "communicator.txt",
    COMMUNICATOR_TURN = "communicator-turn.txt",
    OBSERVER = "observer.txt",
    STRUCTURER = "structurer.txt",
    METHODOLOGIST = "methodologist.txt",
    RESEARCHER_KEYWORDS = "researcher-keywords.txt",
    RESEARCHER = "researcher.txt",
    WRITER = "writer.txt",
    SUGGESTIONS = "suggestions.txt",
    SAMPLE_ANSWERS = "sample-answers.txt",
    JUDGE = "judge.txt",
}

impl From<Persona> for PromptFile {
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
            let is_named = |part: &&PromptFile| {
                path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(part.file))
            };
            let Some(part) = PromptFile::ALL.iter().find(is_named) else {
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
    pub(crate) fn get(&self, part: PromptFile, locale: Locale) -> String {
        let language = match locale {
            Locale::En => "English",
            Locale::PtBr => "Brazilian Portuguese",
        };
        let text = self.replaced.get(part.file).map_or(part.built_in, String::as_str);
        text.trim().replace("{language}", language)
    }
}
