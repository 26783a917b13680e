//! The settings: defaults, overridden by a TOML file, overridden by the environment.

mod database_url;
mod given;
mod settings;
mod sources;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono_tz::Tz;
use secrecy::SecretString;
use url::Url;

pub(crate) use database_url::DatabaseUrl;
pub(crate) use settings::SETTINGS;
pub(crate) use sources::Sources;

use crate::domain::rules::Policy;
use crate::domain::{Error, Locale, Result, RetryPolicy, Routing, named_enum, phrase};

/// The most turns that a Socratic session may have.
pub(crate) const MOST_TURNS: u32 = 100;

/// Organizer's settings, by the keys that `organizer config` lists.
///
/// ```
/// # fn main() -> Result<(), organizer::Error> {
/// let config = organizer::Config::default()
///     .with("data_dir", "/var/lib/organizer")?
///     .with("export.retry_delays", "30s, 5m")?;
/// # Ok(()) }
/// ```
#[derive(Debug, Clone)]
pub struct Config {
    pub(crate) listen: String,
    pub(crate) data_dir: PathBuf,
    pub(crate) locale: Locale,
    pub(crate) timezone: Tz,
    pub(crate) allowed_origins: Vec<String>,
    pub(crate) database_url: Option<DatabaseUrl>,
    pub(crate) public_url: Option<Url>,
    pub(crate) admin_key: Option<SecretString>,
    pub(crate) sessions: SessionSettings,
    pub(crate) export: ExportSettings,
    pub(crate) moodle: MoodleSettings,
}

#[derive(Debug, Clone)]
pub(crate) struct SessionSettings {
    pub max_turns: u32,
    pub abandon_after: Duration,
    pub abandon_research_after: Duration,
}

#[derive(Debug, Clone)]
pub(crate) struct ExportSettings {
    pub retry: RetryPolicy,
    pub alert_after: u32,
    pub timeout: Duration,
    pub concurrency: u32,
    pub folder: Option<PathBuf>,
}

impl ExportSettings {
    /// How long a claim holds: an attempt, and as long again to record its result.
    pub(crate) fn lease(&self) -> Duration {
        self.timeout * 2
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct MoodleSettings {
    /// The site's root, with a trailing slash.
    pub url: Option<Url>,
    pub token: Option<SecretString>,
    pub user_field: UserField,
    pub function: Option<String>,
}

named_enum! {
    /// The field of a Moodle user that `student.external_id` holds.
    #[derive(Default)]
    pub(crate) enum UserField {
        #[default]
        Id = "id",
        IdNumber = "idnumber",
        Username = "username",
        Email = "email",
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: "127.0.0.1:8080".into(),
            data_dir: "organizer-data".into(),
            locale: Locale::default(),
            timezone: Tz::UTC,
            allowed_origins: Vec::new(),
            database_url: None,
            public_url: None,
            admin_key: None,
            sessions: SessionSettings {
                max_turns: 3,
                abandon_after: Duration::from_hours(24),
                abandon_research_after: Duration::from_hours(30 * 24),
            },
            export: ExportSettings {
                retry: RetryPolicy::default(),
                alert_after: 3,
                timeout: Duration::from_secs(30),
                concurrency: 8,
                folder: None,
            },
            moodle: MoodleSettings::default(),
        }
    }
}

impl Config {
    /// Reads the settings as the `organizer` command does: from `organizer.toml` if there is one,
    /// then from the environment.
    pub fn load() -> Result<Self, Error> {
        Sources::gather(None)?.into_config()
    }

    /// Reads `file`, then the environment.
    pub fn load_from(file: impl AsRef<Path>) -> Result<Self, Error> {
        Sources::gather(Some(file.as_ref()))?.into_config()
    }

    /// Reads the text of a settings file, and nothing from the environment.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Sources::from_toml(text, None)?.into_config()
    }

    /// Changes one setting. `value` reads as an environment variable's would.
    pub fn with(mut self, key: &str, value: impl AsRef<str>) -> Result<Self, Error> {
        let given = given::Given::new(key, None, value.as_ref().into());
        settings::apply(&mut self, &given)?;
        Ok(self)
    }

    /// Checks the settings that only make sense together.
    pub(crate) fn check(&self) -> Result<()> {
        let MoodleSettings { url, token, function, .. } = &self.moodle;
        let (given, missing) = match (url, token, function) {
            (Some(_), None, _) => ("moodle.url", "moodle.token"),
            (None, Some(_), _) => ("moodle.token", "moodle.url"),
            (None, None, Some(_)) => ("moodle.function", "moodle.url"),
            _ => return Ok(()),
        };
        let words = phrase!("setting-needs-another", given = given, missing = missing);
        Err(Error::invalid(words).with_locale(self.locale))
    }

    pub(crate) fn routing(&self) -> Routing {
        Routing { moodle: self.moodle.url.is_some(), folder: self.export.folder.is_some() }
    }

    pub(crate) fn policy(&self) -> Policy {
        Policy {
            abandon_after: self.sessions.abandon_after,
            abandon_research_after: self.sessions.abandon_research_after,
            routing: self.routing(),
            retry: self.export.retry.clone(),
        }
    }

    pub(crate) fn export_folder(&self) -> PathBuf {
        let folder = self.export.folder.clone();
        folder.unwrap_or_else(|| self.data_dir.join("exports"))
    }

    /// The database as it may be shown.
    pub(crate) fn database_name(&self) -> String {
        match &self.database_url {
            Some(url) => format!("PostgreSQL, {}", url.masked()),
            None => format!("SQLite, {}", self.sqlite_file().display()),
        }
    }

    pub(crate) fn sqlite_file(&self) -> PathBuf {
        self.data_dir.join("organizer.db")
    }

    pub(crate) fn admin_key_file(&self) -> PathBuf {
        self.data_dir.join("admin.key")
    }
}
