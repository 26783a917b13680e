//! Gathers the values that the settings file and the environment give.

use std::ffi::OsString;
use std::path::Path;

use toml::{Table, Value};

use super::raw_setting::RawSetting;
use super::{Config, Provider, settings};
use crate::domain::{Error, Named, Result, phrase};
use crate::files;

const DEFAULT_FILE: &str = "organizer.toml";

/// The settings that are on by default, and that an empty value turns off.
const OFF_WHEN_EMPTY: [&str; 1] = ["literature.url"];

/// Values in the order that they apply: a later one overrides an earlier one.
#[derive(Default)]
pub(crate) struct ConfigSources(Vec<RawSetting>);

impl ConfigSources {
    /// Reads `file`, or the default one if it exists, and then this process's environment.
    pub(crate) fn gather(file: Option<&Path>) -> Result<Self> {
        let default = Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists());
        let sources = file.or(default).map(Self::from_file).transpose()?;
        sources.unwrap_or_default().with_variables(std::env::vars_os())
    }

    pub(crate) fn from_file(path: &Path) -> Result<Self> {
        Self::from_toml(&files::read_text(path)?, Some(&path.display().to_string()))
    }

    pub(super) fn from_toml(text: &str, file: Option<&str>) -> Result<Self> {
        // The parser's own display quotes the line, which may hold a secret.
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(offset).filter(|b| *b == b'\n').count();
            let (file, cause) = (file.unwrap_or("TOML"), error.message());
            Error::invalid(phrase!("settings-not-toml", file = file, line = line, cause = cause))
        })?;
        let mut sources = Self::default();
        sources.add_table("", table, file);
        Ok(sources)
    }

    fn add_table(&mut self, prefix: &str, table: Table, file: Option<&str>) {
        for (name, value) in table {
            let key = format!("{prefix}{name}");
            match value {
                Value::Table(section) if settings::find(&key).is_none() => {
                    self.add_table(&format!("{key}."), section, file);
                }
                value => self.0.push(RawSetting::new(&key, file, value)),
            }
        }
    }

    /// An empty variable counts as unset, unless it turns something off. Ours override `DATABASE_URL` and `ANTHROPIC_API_KEY`.
    pub(super) fn with_variables(
        mut self,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> Result<Self> {
        let mut variables: Vec<_> = variables.into_iter().collect();
        variables.sort();
        // Anthropic's key must not reach another provider's server.
        let is_anthropic = self.provider(&variables) == Some(Provider::Anthropic);
        for (name, value) in variables {
            let name = name.to_string_lossy();
            let key = match name.strip_prefix("ORGANIZER_") {
                Some(key) => key.to_lowercase().replace("__", "."),
                None if name == "DATABASE_URL" => "database_url".to_owned(),
                None if name == "ANTHROPIC_API_KEY" && is_anthropic => "model.api_key".to_owned(),
                None => continue,
            };
            if settings::find(&key).is_none() {
                // Platforms such as Kubernetes set variables of this form by themselves.
                log::warn!(name = name.as_ref(); "unknown_variable_ignored");
            } else if !value.is_empty() || OFF_WHEN_EMPTY.contains(&key.as_str()) {
                let not_unicode = || Error::invalid(phrase!("not-unicode", field = name));
                let value = value.to_str().ok_or_else(not_unicode)?;
                self.0.push(RawSetting::new(&key, Some(&name), value.into()));
            }
        }
        Ok(self)
    }

    fn provider(&self, variables: &[(OsString, OsString)]) -> Option<Provider> {
        let is_given = |(name, value): &&(OsString, OsString)| {
            name.eq_ignore_ascii_case("ORGANIZER_MODEL__PROVIDER") && !value.is_empty()
        };
        match variables.iter().rfind(is_given) {
            Some((_, value)) => Provider::from_name(value.to_str()?),
            None => self.0.iter().rfind(|given| given.key == "model.provider")?.named().ok(),
        }
    }

    /// Drops the values whose key is not `wanted`, unread.
    pub(crate) fn retain(mut self, wanted: impl Fn(&str) -> bool) -> Self {
        self.0.retain(|given| wanted(&given.key));
        self
    }

    pub(crate) fn into_config(mut self) -> Result<Config> {
        // The language goes first, so that an error in another setting is told in it.
        self.0.sort_by_key(|given| given.key != "locale");
        let mut config = Config::default();
        for given in &self.0 {
            settings::apply(&mut config, given)?;
        }
        config.check()?;
        Ok(config)
    }
}
