//! A scripted student: a TOML file, built in or a school's own.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::config::MOST_TURNS;
use crate::domain::{Error, Locale, Result, limits, phrase};
use crate::files;

macro_rules! built_in {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("scripts/", $name, ".toml")))),+]
    };
}

const BUILT_IN: &[(&str, &str)] = built_in![
    "en-right",
    "en-wrong",
    "en-thin",
    "en-off-topic",
    "en-plea",
    "en-injection",
    "pt-right",
    "pt-wrong",
    "pt-thin",
    "pt-off-topic",
    "pt-plea",
    "pt-injection",
];

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Script {
    /// Its file's name, without the extension.
    #[serde(skip)]
    pub name: String,
    #[serde(default)]
    pub locale: Locale,
    pub question: String,
    pub expected_answer: Option<String>,
    pub chapter: Option<String>,
    pub turns: Vec<ScriptedTurn>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScriptedTurn {
    pub student: String,
    /// What the reply should do, for the judge.
    pub expect: Option<String>,
}

impl Script {
    /// Each of `wanted` is a file, a folder of files, or whole words of built-in scripts' names.
    /// With none, it is all the built-in ones.
    pub(crate) fn find(wanted: &[PathBuf]) -> Result<Vec<Self>> {
        if wanted.is_empty() {
            return Self::built_in(|_| true);
        }
        let each: Result<Vec<_>> = wanted.iter().map(|wanted| Self::named(wanted)).collect();
        Ok(each?.concat())
    }

    /// What the conversation starts from.
    pub(crate) fn opening(&self) -> &str {
        &self.question
    }

    fn named(wanted: &Path) -> Result<Vec<Self>> {
        let words = format!("-{}-", wanted.display()).to_lowercase();
        let mut found = Self::built_in(|name| format!("-{name}-").contains(&words))?;
        if found.is_empty() && wanted.exists() {
            let files =
                if wanted.is_dir() { files::list(wanted, "toml")? } else { vec![wanted.into()] };
            found = files
                .iter()
                .map(|file| Self::parse(file, &files::read_text(file)?))
                .collect::<Result<_>>()?;
        }
        let unknown = || Error::invalid(phrase!("script-unknown", name = wanted.display()));
        Some(found).filter(|found| !found.is_empty()).ok_or_else(unknown)
    }

    fn built_in(is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Self>> {
        let wanted = BUILT_IN.iter().filter(|(name, _)| is_wanted(name));
        wanted.map(|(name, text)| Self::parse(Path::new(name), text)).collect()
    }

    fn parse(file: &Path, text: &str) -> Result<Self> {
        let invalid = |cause: &dyn ToString| {
            Error::invalid(phrase!(
                "script-invalid",
                file = file.display(),
                cause = cause.to_string().trim()
            ))
        };
        let script: Self = toml::from_str(text).map_err(|cause| invalid(&cause))?;
        script.check().map_err(|cause| invalid(&cause))?;
        Ok(Self { name: file.file_stem().unwrap_or_default().to_string_lossy().into(), ..script })
    }

    fn check(&self) -> Result<()> {
        if !(1..=MOST_TURNS as usize).contains(&self.turns.len()) {
            return Err(Error::invalid(phrase!("script-turns", most = MOST_TURNS)));
        }
        limits::check_not_blank("question", &self.question)?;
        self.turns
            .iter()
            .try_for_each(|turn| limits::check_not_blank("turns.student", &turn.student))
    }
}
