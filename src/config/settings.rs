//! Every setting: its key, how it is read and how it is shown.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::raw_setting::RawSetting;
use super::{Config, DatabaseUrl, MOST_TURNS, SecretUrl};
use crate::domain::{Error, Phrase, Result, phrase};

pub(crate) struct Setting {
    pub key: &'static str,
    read: fn(&mut Config, &RawSetting) -> Result<()>,
    /// The value with secrets masked, or null where it is unset.
    pub show: fn(&Config) -> Value,
}

impl Setting {
    pub(crate) fn meaning(&self) -> Phrase {
        Phrase {
            id: format!("meaning-{}", self.key.replace(['.', '_'], "-")).into(),
            args: [].into(),
        }
    }
}

/// `"key" => field.in.config, how to read it, how to show it;`
macro_rules! settings {
    ($($key:literal => $($field:ident).+, $read:expr, $show:expr;)+) => {
        &[$(Setting {
            key: $key,
            read: |config, given| {
                config.$($field).+ = apply_reader($read, given)?;
                Ok(())
            },
            show: |config| json!(apply_shower($show, &config.$($field).+)),
        },)+]
    };
}

// These two give the closures of the table their argument types.
fn apply_reader<T>(read: fn(&RawSetting) -> Result<T>, given: &RawSetting) -> Result<T> {
    read(given)
}

fn apply_shower<'a, T, U>(show: fn(&'a T) -> U, value: &'a T) -> U {
    show(value)
}

pub(crate) const SETTINGS: &[Setting] = settings! {
    "listen" => listen, RawSetting::address, Clone::clone;
    "data_dir" => data_dir, path, |dir: &PathBuf| dir.to_string_lossy();
    "locale" => locale, RawSetting::locale, Clone::clone;
    "timezone" => timezone, RawSetting::timezone, ToString::to_string;
    "allowed_origins" => allowed_origins, |g| g.list(RawSetting::origin), Clone::clone;
    "database_url" => database_url, |g| g.optional(RawSetting::database_url), masked_url;
    "public_url" => public_url, |g| g.optional(RawSetting::url), optional_text;
    "admin_key" => admin_key, |g| g.optional(RawSetting::key), masked;
    "sessions.max_turns" => sessions.max_turns, |g| g.number(1..=MOST_TURNS), Clone::clone;
    "sessions.abandon_after" => sessions.abandon_after, RawSetting::duration, duration;
    "sessions.abandon_research_after" => sessions.abandon_research_after, RawSetting::duration, duration;
    "export.retry_delays" => export.retry.delays, RawSetting::durations, durations;
    "export.alert_after" => export.alert_after, |g| g.number(1..=1_000_000), Clone::clone;
    "export.give_up_after" => export.retry.give_up_after, |g| g.number(1..=1_000_000), Clone::clone;
    "export.max_age" => export.retry.max_age, RawSetting::duration, duration;
    "export.timeout" => export.timeout, RawSetting::duration, duration;
    "export.concurrency" => export.concurrency, |g| g.number(1..=256), Clone::clone;
    "export.folder" => export.folder, |g| g.optional(path), optional_path;
    "moodle.url" => moodle.url, |g| g.optional(RawSetting::moodle_url), optional_text;
    "moodle.token" => moodle.token, |g| g.optional(RawSetting::secret), masked;
    "moodle.user_field" => moodle.user_field, RawSetting::named, Clone::clone;
    "moodle.function" => moodle.function, |g| g.optional(RawSetting::text), Clone::clone;
    "lti.idle_timeout" => lti.idle_timeout, RawSetting::duration, duration;
    "webhook.url" => webhook.url, |g| g.optional(RawSetting::secret_url), masked_address;
    "webhook.secret" => webhook.keys, RawSetting::signing_keys, |keys: &Vec<_>| masked(&keys.first());
    "alerts.webhook_url" => alerts.webhook_url, |g| g.optional(RawSetting::secret_url), masked_address;
    "alerts.smtp_url" => alerts.smtp_url, |g| g.optional(RawSetting::smtp_url), masked_address;
    "alerts.email_from" => alerts.email_from, |g| g.optional(RawSetting::mailbox), optional_text;
    "alerts.email_to" => alerts.email_to, |g| g.list(RawSetting::mailbox), |list: &Vec<_>| texts(list);
    "safeguarding.contact" => safeguarding.contact, |g| g.optional(RawSetting::text), Clone::clone;
    "safeguarding.email_to" => safeguarding.email_to, |g| g.list(RawSetting::mailbox), |list: &Vec<_>| texts(list);
    "safeguarding.webhook_url" => safeguarding.webhook_url, |g| g.optional(RawSetting::secret_url), masked_address;
    "model.provider" => model.provider, |g| g.optional(RawSetting::named), Clone::clone;
    "model.url" => model.url, |g| g.optional(RawSetting::url), optional_text;
    "model.name" => model.name, |g| g.optional(RawSetting::text), Clone::clone;
    "model.api_key" => model.api_key, |g| g.optional(RawSetting::header_secret), masked;
    "model.timeout" => model.timeout, RawSetting::duration, duration;
    "model.idle_timeout" => model.idle_timeout, |g| g.optional(RawSetting::duration), optional_duration;
    "model.concurrency" => model.concurrency, |g| g.number(1..=1024), Clone::clone;
    "model.context_tokens" => model.context_tokens, |g| g.optional(context_size), Clone::clone;
    "model.temperature" => model.temperature, |g| g.optional(RawSetting::temperature), Clone::clone;
    "model.diagnosis" => model.diagnosis, RawSetting::named, Clone::clone;
    "budget.student_tokens_a_day" => budget.student_tokens_a_day, |g| g.optional(token_count), Clone::clone;
    "budget.tokens_a_month" => budget.tokens_a_month, |g| g.optional(token_count), Clone::clone;
    "prices.currency" => prices.currency, RawSetting::currency, Clone::clone;
    "prices.input" => prices.input, |g| g.optional(RawSetting::price), Clone::clone;
    "prices.cached" => prices.cached, |g| g.optional(RawSetting::price), Clone::clone;
    "prices.cache_write" => prices.cache_write, |g| g.optional(RawSetting::price), Clone::clone;
    "prices.output" => prices.output, |g| g.optional(RawSetting::price), Clone::clone;
    "retention.erase_after" => retention.erase_after, |g| g.optional(RawSetting::retention_period), optional_duration;
    "retention.erase_unfinished_after" => retention.erase_unfinished_after, |g| g.optional(RawSetting::retention_period), optional_duration;
    "analyst.url" => analyst.url, |g| g.optional(RawSetting::secret_url), masked_address;
    "analyst.timeout" => analyst.timeout, RawSetting::duration, duration;
    "orchestrator.tutor" => orchestrator.tutor, RawSetting::named, Clone::clone;
    "orchestrator.delegation" => orchestrator.delegation, RawSetting::named, Clone::clone;
    "orchestrator.prompts_dir" => orchestrator.prompts_dir, |g| g.optional(path), optional_path;
    "literature.url" => literature.url, |g| g.optional(RawSetting::url), optional_text;
    "literature.api_key" => literature.api_key, |g| g.optional(RawSetting::secret), masked;
};

pub(super) fn find(key: &str) -> Option<&'static Setting> {
    SETTINGS.iter().find(|setting| setting.key == key)
}

pub(super) fn apply(config: &mut Config, given: &RawSetting) -> Result<()> {
    let applied = match find(&given.key) {
        Some(setting) => (setting.read)(config, given),
        None => Err(unknown(given)),
    };
    applied.map_err(|error| error.with_locale(config.locale))
}

/// Suggests the key that is spelt most alike, or the same key in another section.
fn unknown(given: &RawSetting) -> Error {
    let last_part = |key: &str| key.rsplit('.').next().unwrap_or(key).to_lowercase();
    let likeness = |setting: &Setting| {
        let whole = strsim::normalized_damerau_levenshtein(setting.key, &given.key.to_lowercase());
        let is_misplaced = last_part(setting.key) == last_part(&given.key);
        whole.max(if is_misplaced { 0.75 } else { 0.0 })
    };
    let closest = SETTINGS.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let field = &given.field;
    Error::invalid(match closest.filter(|setting| likeness(setting) >= 0.75) {
        Some(setting) => phrase!("setting-misspelt", field = field, closest = setting.key),
        None => phrase!("setting-unknown", field = field),
    })
}

fn path(given: &RawSetting) -> Result<PathBuf> {
    given.text().map(PathBuf::from)
}

/// A smaller one leaves no room for a conversation beside the prompts and the reply.
fn context_size(given: &RawSetting) -> Result<u32> {
    given.number(2048..=10_000_000)
}

fn token_count(given: &RawSetting) -> Result<u64> {
    given.number(1..=1_000_000_000_000_000)
}

fn masked<T>(secret: &Option<T>) -> Option<&'static str> {
    secret.as_ref().map(|_| "***")
}

fn masked_url(url: &Option<DatabaseUrl>) -> Option<String> {
    url.as_ref().map(DatabaseUrl::masked)
}

fn masked_address(url: &Option<SecretUrl>) -> Option<String> {
    url.as_ref().map(SecretUrl::masked)
}

fn texts(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

fn optional_text(value: &Option<impl ToString>) -> Option<String> {
    value.as_ref().map(ToString::to_string)
}

fn optional_path(path: &Option<PathBuf>) -> Option<String> {
    path.as_ref().map(|path| path.display().to_string())
}

fn optional_duration(time: &Option<Duration>) -> Option<String> {
    time.as_ref().map(duration)
}

fn durations(list: &impl AsRef<[Duration]>) -> Vec<String> {
    list.as_ref().iter().map(duration).collect()
}

/// In the largest unit that is exact, as people write them. One day stays `24h`.
fn duration(duration: &Duration) -> String {
    const DAY: u128 = 86_400_000;
    let millis = duration.as_millis();
    let units = [(DAY, "d"), (3_600_000, "h"), (60_000, "m"), (1000, "s")];
    let fits = |size: u128| millis.is_multiple_of(size) && !(size == DAY && millis == DAY);
    let (size, unit) = units.into_iter().find(|(size, _)| fits(*size)).unwrap_or((1, "ms"));
    format!("{}{unit}", millis / size)
}
