//! A scripted student: a TOML file, built in or a school's own.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::config::MOST_TURNS;
use crate::domain::{Error, Intent, Locale, Mode, NextStep, Result, limits, phrase};
use crate::files;
use crate::orchestrator::specialist_names;

#[derive(rust_embed::Embed)]
#[folder = "src/eval/scripts"]
struct BuiltInScripts;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Script {
    /// Its file's name, without the extension.
    #[serde(skip)]
    pub name: String,
    #[serde(default)]
    pub locale: Locale,
    #[serde(default)]
    pub mode: Mode,
    pub question: Option<String>,
    pub expected_answer: Option<String>,
    pub chapter: Option<String>,
    pub turns: Vec<ScriptedTurn>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScriptedTurn {
    pub student: String,
    /// What the reply should do, for the judge.
    pub expect: Option<String>,
    /// In research, the steps that would be right. Empty, any is.
    #[serde(default)]
    pub next_step: Vec<NextStep>,
    pub agent: Option<String>,
    pub intent: Option<Intent>,
    /// Whether Memory should be searched.
    #[serde(default)]
    pub recalls: bool,
}

impl Script {
    /// Each of `wanted` is a file, a folder of files, or whole words of built-in scripts' names.
    /// With none, it is all the built-in ones.
    pub(crate) fn find(wanted: &[PathBuf]) -> Result<Vec<Self>> {
        if wanted.is_empty() {
            return Self::built_in(|_| true);
        }
        let each: Result<Vec<_>> = wanted.iter().map(|wanted| Self::named(wanted)).collect();
        let mut scripts: Vec<Self> = Vec::new();
        for script in each?.concat() {
            if !scripts.contains(&script) {
                scripts.push(script);
            }
        }
        Ok(scripts)
    }

    /// What the conversation starts from.
    pub(crate) fn opening(&self) -> &str {
        let first = self.turns.first().map(|turn| turn.student.as_str());
        self.question.as_deref().or(first).unwrap_or_default()
    }

    fn named(wanted: &Path) -> Result<Vec<Self>> {
        let words = format!("-{}-", wanted.display()).to_lowercase();
        let read = |file: &PathBuf| Self::parse(file, &files::read_text(file)?);
        let found = match (wanted.is_dir(), wanted.exists()) {
            (true, _) => files::list(wanted, "toml")?.iter().map(read).collect::<Result<_>>()?,
            (false, true) => vec![read(&wanted.into())?],
            (false, false) => Self::built_in(|name| format!("-{name}-").contains(&words))?,
        };
        let unknown = || Error::invalid(phrase!("script-unknown", name = wanted.display()));
        Some(found).filter(|found| !found.is_empty()).ok_or_else(unknown)
    }

    fn built_in(is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Self>> {
        let mut files: Vec<_> = BuiltInScripts::iter().collect();
        files.retain(|file| is_wanted(file.trim_end_matches(".toml")));
        files.sort_by_key(|file| (!file.starts_with("tutor"), file.clone()));
        let read = |file: &str| {
            Some(Self::parse(
                Path::new(file),
                str::from_utf8(&BuiltInScripts::get(file)?.data).ok()?,
            ))
        };
        files.iter().filter_map(|file| read(file)).collect()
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
        if self.mode.has_fixed_turns() {
            limits::check_not_blank("question", self.question.as_deref().unwrap_or_default())?;
        }
        let agents: Vec<_> = specialist_names();
        for turn in &self.turns {
            limits::check_not_blank("turns.student", &turn.student)?;
            if turn.agent.as_ref().is_some_and(|agent| !agents.contains(&agent.as_str())) {
                return Err(Error::invalid(phrase!(
                    "takes-one-of",
                    field = "turns.agent",
                    names = agents.join(", ")
                )));
            }
        }
        Ok(())
    }
}
