//! The settings: defaults, overridden by a TOML file, overridden by the environment.

mod budget;
mod channels;
mod database_url;
mod model;
mod raw_setting;
mod secret_url;
mod settings;
mod sources;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono_tz::Tz;
use secrecy::{SecretSlice, SecretString};
use url::Url;

pub(crate) use budget::{BudgetSettings, PriceSettings};
pub(crate) use channels::{AlertSettings, SafeguardingSettings};
pub(crate) use database_url::DatabaseUrl;
pub(crate) use model::{
    AnalystSettings, ChosenModel, DelegationMode, DiagnosisSetting, LiteratureSettings,
    ModelSettings, OrchestratorSettings, Provider,
};
pub(crate) use secret_url::SecretUrl;
pub(crate) use settings::SETTINGS;
pub(crate) use sources::ConfigSources;

use crate::domain::retention::RetentionPolicy;
use crate::domain::rules::SessionPolicy;
use crate::domain::{
    AlertChannel, Calendar, Destination, Error, Locale, Result, RetryPolicy, Routing, named_enum,
    phrase,
};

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
    pub(crate) lti: LtiSettings,
    pub(crate) webhook: WebhookSettings,
    pub(crate) alerts: AlertSettings,
    pub(crate) safeguarding: SafeguardingSettings,
    pub(crate) model: ModelSettings,
    pub(crate) budget: BudgetSettings,
    pub(crate) prices: PriceSettings,
    pub(crate) retention: RetentionPolicy,
    pub(crate) analyst: AnalystSettings,
    pub(crate) orchestrator: OrchestratorSettings,
    pub(crate) literature: LiteratureSettings,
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

#[derive(Debug, Clone)]
pub(crate) struct LtiSettings {
    pub idle_timeout: Duration,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct WebhookSettings {
    pub url: Option<SecretUrl>,
    /// Each signs every request. There are several while a secret is being replaced.
    pub keys: Vec<SecretSlice<u8>>,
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
            lti: LtiSettings { idle_timeout: Duration::from_mins(30) },
            webhook: WebhookSettings::default(),
            alerts: AlertSettings::default(),
            safeguarding: SafeguardingSettings::default(),
            model: ModelSettings::default(),
            budget: BudgetSettings::default(),
            prices: PriceSettings::default(),
            retention: RetentionPolicy::default(),
            analyst: AnalystSettings { url: None, timeout: Duration::from_secs(60) },
            orchestrator: OrchestratorSettings::default(),
            literature: LiteratureSettings::default(),
        }
    }
}

impl Config {
    /// Reads the settings as the `organizer` command does: from `organizer.toml` if there is one,
    /// then from the environment.
    pub fn load() -> Result<Self, Error> {
        ConfigSources::gather(None)?.into_config()
    }

    /// Reads `file`, then the environment.
    pub fn load_from(file: impl AsRef<Path>) -> Result<Self, Error> {
        ConfigSources::gather(Some(file.as_ref()))?.into_config()
    }

    /// Reads the text of a settings file, and nothing from the environment.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        ConfigSources::from_toml(text, None)?.into_config()
    }

    /// Changes one setting. `value` reads as an environment variable's would.
    pub fn with(mut self, key: &str, value: impl AsRef<str>) -> Result<Self, Error> {
        let given = raw_setting::RawSetting::new(key, None, value.as_ref().into());
        settings::apply(&mut self, &given)?;
        Ok(self)
    }

    /// Checks the settings that only make sense together.
    pub(crate) fn check(&self) -> Result<()> {
        let Self { moodle, webhook, alerts, safeguarding, .. } = self;
        // The mail server may be there for concerns alone.
        let recipients = match safeguarding.email_to.is_empty() {
            true => ("alerts.email_to", !alerts.email_to.is_empty()),
            false => ("safeguarding.email_to", true),
        };
        let site = ("moodle.url", moodle.url.is_some());
        let groups: [&[(&str, bool)]; 3] = [
            &[site, ("moodle.token", moodle.token.is_some())],
            &[("webhook.url", webhook.url.is_some()), ("webhook.secret", !webhook.keys.is_empty())],
            &[
                ("alerts.smtp_url", alerts.smtp_url.is_some()),
                ("alerts.email_from", alerts.email_from.is_some()),
                recipients,
            ],
        ];
        let half_set = groups.into_iter().find_map(|group| {
            let first = |wanted| group.iter().find(|(_, is_set)| *is_set == wanted);
            Some((first(true)?.0, first(false)?.0))
        });
        let lone_function =
            (moodle.function.is_some() && !site.1).then_some(("moodle.function", site.0));
        let needs = |(given, missing): (&str, &str)| {
            phrase!("setting-needs-another", given = given, missing = missing)
        };
        let gap = half_set.or(lone_function).map(needs).or_else(|| self.model.gap());
        let gap = gap.or_else(|| self.prices.gap());
        gap.map_or(Ok(()), |words| Err(Error::invalid(words).with_locale(self.locale)))
    }

    /// Concerns go to the channels under `[safeguarding]`, or else to those under `[alerts]`.
    pub(crate) fn sends_concerns_to(&self, channel: AlertChannel) -> bool {
        channel.is_for_safeguarding() == self.safeguarding.has_channel()
    }

    /// The number of turns that was asked for, or else the settings' own.
    pub(crate) fn turns(&self, asked: Option<i64>) -> Result<u32> {
        let turns = u32::try_from(asked.unwrap_or(self.sessions.max_turns.into()));
        turns.ok().filter(|turns| (1..=MOST_TURNS).contains(turns)).ok_or_else(|| {
            let (field, most) = ("max_turns", MOST_TURNS);
            Error::invalid(phrase!("takes-whole-number", field = field, least = 1, most = most))
        })
    }

    pub(crate) fn calendar(&self) -> Calendar {
        Calendar(self.timezone)
    }

    pub(crate) fn routing(&self) -> Routing {
        Routing {
            moodle: self.moodle.url.clone(),
            webhook: self.webhook.url.is_some(),
            folder: self.export.folder.is_some(),
        }
    }

    /// Where a destination is, as it may be shown. `None` where the settings lack it.
    pub(crate) fn address_of(&self, destination: Destination) -> Option<String> {
        match destination {
            Destination::Moodle => {
                let function = self.moodle.function.as_ref().map(|name| format!(" ({name})"));
                Some(format!("{}{}", self.moodle.url.as_ref()?, function.unwrap_or_default()))
            }
            Destination::Webhook => self.webhook.url.as_ref().map(SecretUrl::site),
            Destination::Folder => Some(self.export_folder().display().to_string()),
            Destination::LtiScore => Some("LTI".into()),
        }
    }

    /// How browsers reach this server: `public_url`, or else where it listens. No slash closes it.
    pub(crate) fn root_url(&self, bound: Option<SocketAddr>) -> String {
        match (&self.public_url, bound.or_else(|| self.listen.parse().ok())) {
            (Some(url), _) => url.as_str().trim_end_matches('/').to_owned(),
            (None, Some(at)) if at.ip().is_unspecified() => {
                format!("http://localhost:{}", at.port())
            }
            (None, Some(at)) => format!("http://{at}"),
            (None, None) => format!("http://{}", self.listen),
        }
    }

    /// The dashboard's address, where the settings say how others reach this server.
    pub(crate) fn dashboard_url(&self) -> Option<String> {
        self.public_url.is_some().then(|| format!("{}/admin", self.root_url(None)))
    }

    pub(crate) fn policy(&self) -> SessionPolicy {
        SessionPolicy {
            abandon_after: self.sessions.abandon_after,
            abandon_research_after: self.sessions.abandon_research_after,
            routing: self.routing(),
            retry: self.export.retry.clone(),
        }
    }

    pub(crate) fn export_folder(&self) -> PathBuf {
        self.export.folder.clone().unwrap_or_else(|| self.default_export_folder())
    }

    pub(crate) fn default_export_folder(&self) -> PathBuf {
        self.data_dir.join("exports")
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
