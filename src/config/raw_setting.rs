//! One value from the file or the environment, read as what its setting takes.
//!
//! An error names the setting and never quotes the value, which may be a secret.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use chrono_tz::Tz;
use lettre::SmtpTransport;
use lettre::message::Mailbox;
use secrecy::{SecretSlice, SecretString};
use toml::Value;
use url::Url;

use super::{DatabaseUrl, SecretUrl};
use crate::domain::text::http_url;
use crate::domain::{Error, Locale, Named, Result, phrase};

/// Ten years: longer than any use, and short enough that no date overflows.
const LONGEST_DURATION: Duration = Duration::from_hours(3653 * 24);

/// A shorter time to keep schoolwork is surely a slip.
const SHORTEST_RETENTION_DAYS: u64 = 7;

const SHORTEST_KEY: usize = 8;

#[derive(Clone)]
pub(crate) struct RawSetting {
    pub key: String,
    /// The key and where it was set, as an error names it.
    pub field: String,
    value: Value,
}

impl RawSetting {
    pub(super) fn new(key: &str, source: Option<&str>, value: Value) -> Self {
        Self {
            key: key.to_owned(),
            field: source.map_or_else(|| key.to_owned(), |source| format!("{key} ({source})")),
            value,
        }
    }

    /// `None` for an empty text, which unsets a setting that may be unset.
    pub(super) fn optional<T>(&self, read: fn(&Self) -> Result<T>) -> Result<Option<T>> {
        let is_empty = self.value.as_str().is_some_and(|text| text.trim().is_empty());
        (!is_empty).then(|| read(self)).transpose()
    }

    /// A TOML array, also written as text, or text with commas.
    pub(super) fn list<T>(&self, read: fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        let items = match &self.value {
            Value::Array(items) => items.clone(),
            Value::String(text) => {
                let items = text.split(',').map(|item| item.trim_matches([' ', '"', '\'']));
                let inner = text.trim().strip_prefix('[').and_then(|t| t.strip_suffix(']'));
                match inner {
                    Some(inner) => return self.with(inner.into()).list(read),
                    None => items.filter(|item| !item.is_empty()).map(Value::from).collect(),
                }
            }
            other => vec![other.clone()],
        };
        items.into_iter().map(|item| read(&self.with(item))).collect()
    }

    pub(super) fn text(&self) -> Result<String> {
        let text = self.scalar().filter(|text| !text.is_empty());
        text.ok_or_else(|| Error::invalid(phrase!("takes-text", field = self.field)))
    }

    pub(super) fn secret(&self) -> Result<SecretString> {
        self.text().map(SecretString::from)
    }

    /// A secret that can stand in an `Authorization` header.
    pub(super) fn key(&self) -> Result<SecretString> {
        let is_key = |key: &String| {
            key.len() >= SHORTEST_KEY && key.bytes().all(|byte| byte.is_ascii_graphic())
        };
        let words = phrase!("takes-key", field = self.field, least = SHORTEST_KEY);
        let key = self.scalar().filter(is_key).ok_or(Error::invalid(words))?;
        Ok(key.into())
    }

    /// Another service's key, of any length, that can stand in a header.
    pub(super) fn header_secret(&self) -> Result<SecretString> {
        let key = self.scalar().filter(|key| key.bytes().all(|byte| byte.is_ascii_graphic()));
        Ok(key.ok_or_else(|| Error::invalid(phrase!("takes-api-key", field = self.field)))?.into())
    }

    pub(super) fn number<T: FromStr + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        let (least, most) = (range.start(), range.end());
        let words = phrase!("takes-whole-number", field = self.field, least = least, most = most);
        let number = self.scalar().and_then(|text| text.parse().ok());
        number.filter(|n| range.contains(n)).ok_or(Error::invalid(words))
    }

    pub(super) fn temperature(&self) -> Result<f64> {
        let number = self.scalar().and_then(|text| text.replace(',', ".").parse().ok());
        let number = number.filter(|number| (0.0..=2.0).contains(number));
        number.ok_or_else(|| Error::invalid(phrase!("takes-temperature", field = self.field)))
    }

    pub(super) fn price(&self) -> Result<f64> {
        let number = self.scalar().and_then(|text| text.replace(',', ".").parse().ok());
        let number = number.filter(|number| (0.0..=1e6).contains(number));
        number.ok_or_else(|| Error::invalid(phrase!("takes-price", field = self.field)))
    }

    pub(super) fn currency(&self) -> Result<String> {
        let is_code = |it: &String| it.len() == 3 && it.bytes().all(|c| c.is_ascii_alphabetic());
        let code = self.scalar().filter(is_code).map(|code| code.to_ascii_uppercase());
        code.ok_or_else(|| Error::invalid(phrase!("takes-currency", field = self.field)))
    }

    pub(super) fn duration(&self) -> Result<Duration> {
        let duration = self.scalar().and_then(|text| humantime::parse_duration(&text).ok());
        let range = Duration::from_millis(1)..=LONGEST_DURATION;
        let duration = duration.filter(|duration| range.contains(duration));
        duration.ok_or_else(|| self.not_a_duration())
    }

    /// Rounded up to whole days. Minutes are refused, since whoever writes `1y 6m` means months.
    pub(super) fn retention_period(&self) -> Result<Duration> {
        let text = self.scalar().unwrap_or_default();
        let has_minutes = text.split(|c: char| !c.is_alphabetic()).any(|unit| unit == "m");
        let seconds = self.duration().ok().filter(|_| !has_minutes).map(|it| it.as_secs());
        let days = seconds.map(|seconds| seconds.div_ceil(86_400));
        let days = days.filter(|days| *days >= SHORTEST_RETENTION_DAYS);
        let words = phrase!("takes-retention-period", field = self.field);
        days.map(|days| Duration::from_hours(days * 24)).ok_or(Error::invalid(words))
    }

    pub(super) fn durations(&self) -> Result<Vec<Duration>> {
        let durations = Some(self.list(Self::duration)?).filter(|list| !list.is_empty());
        durations.ok_or_else(|| self.not_a_duration())
    }

    pub(super) fn named<T: Named>(&self) -> Result<T> {
        let named = self.scalar().and_then(|name| T::from_name(&name));
        named.ok_or_else(|| self.not_one_of(T::names()))
    }

    pub(super) fn locale(&self) -> Result<Locale> {
        let locale = self.scalar().and_then(|tag| Locale::from_tag(&tag));
        locale.ok_or_else(|| self.not_one_of(Locale::names()))
    }

    pub(super) fn timezone(&self) -> Result<Tz> {
        let zone = self.scalar().and_then(|name| Tz::from_str_insensitive(&name).ok());
        zone.ok_or_else(|| Error::invalid(phrase!("takes-timezone", field = self.field)))
    }

    pub(super) fn address(&self) -> Result<String> {
        let is_address = |address: &String| {
            address.rsplit_once(':').is_some_and(|(host, port)| {
                !host.is_empty() && !host.contains('/') && port.parse::<u16>().is_ok()
            })
        };
        let address = self.scalar().filter(is_address);
        address.ok_or_else(|| Error::invalid(phrase!("takes-address", field = self.field)))
    }

    pub(super) fn database_url(&self) -> Result<DatabaseUrl> {
        let url = self.scalar().and_then(|text| DatabaseUrl::parse(&text));
        url.ok_or_else(|| Error::invalid(phrase!("takes-database-url", field = self.field)))
    }

    /// An HTTP URL that is safe to show: it has no credentials and no query.
    pub(super) fn url(&self) -> Result<Url> {
        let url = self.http_url().filter(|url| url.query().is_none());
        url.ok_or_else(|| Error::invalid(phrase!("takes-url", field = self.field)))
    }

    /// An HTTP URL whose path or query may be a credential.
    pub(super) fn secret_url(&self) -> Result<SecretUrl> {
        let url = self.http_url().map(SecretUrl);
        url.ok_or_else(|| Error::invalid(phrase!("takes-webhook-url", field = self.field)))
    }

    pub(super) fn smtp_url(&self) -> Result<SecretUrl> {
        let url = self.scalar().filter(|text| SmtpTransport::from_url(text).is_ok());
        // A `/` in a password that was not encoded would put the rest of it in the path.
        let url = url
            .and_then(|text| Url::parse(&text).ok())
            .filter(|url| !url.path().contains('@'))
            .map(SecretUrl);
        url.ok_or_else(|| Error::invalid(phrase!("takes-smtp-url", field = self.field)))
    }

    pub(super) fn mailbox(&self) -> Result<Mailbox> {
        let mailbox = self.scalar().and_then(|text| text.parse().ok());
        mailbox.ok_or_else(|| Error::invalid(phrase!("takes-email", field = self.field)))
    }

    /// Standard Webhooks secrets: `whsec_` and base64. Spaces part them, as commas do.
    pub(super) fn signing_keys(&self) -> Result<Vec<SecretSlice<u8>>> {
        let decode = |secret: &str| {
            let encoded = secret.trim_start_matches("whsec_").trim_end_matches('=');
            let key = BASE64_STANDARD_NO_PAD.decode(encoded).ok().filter(|key| !key.is_empty());
            let refusal = || Error::invalid(phrase!("takes-webhook-secret", field = self.field));
            key.map(SecretSlice::from).ok_or_else(refusal)
        };
        self.list(Self::text)?.join(" ").split_whitespace().map(decode).collect()
    }

    /// The root of a Moodle site, also from the address of its REST server.
    pub(super) fn moodle_url(&self) -> Result<Url> {
        let mut url = self.url()?;
        let path = url.path().trim_end_matches('/');
        let root = path.trim_end_matches("/webservice/rest/server.php");
        url.set_path(&format!("{}/", root.trim_end_matches('/')));
        Ok(url)
    }

    /// An origin as a browser sends it, or `*`.
    pub(super) fn origin(&self) -> Result<String> {
        if self.value.as_str() == Some("*") {
            return Ok("*".into());
        }
        let url = self.url().ok().filter(|url| url.path() == "/");
        let origin = url.map(|url| url.origin().ascii_serialization());
        origin.ok_or_else(|| Error::invalid(phrase!("takes-origins", field = self.field)))
    }

    fn http_url(&self) -> Option<Url> {
        http_url(&self.scalar()?).filter(|url| url.fragment().is_none())
    }

    fn scalar(&self) -> Option<String> {
        match &self.value {
            Value::String(text) => Some(text.trim().to_owned()),
            Value::Integer(number) => Some(number.to_string()),
            Value::Float(number) => Some(number.to_string()),
            _ => None,
        }
    }

    fn with(&self, value: Value) -> Self {
        Self { value, ..self.clone() }
    }

    fn not_a_duration(&self) -> Error {
        Error::invalid(phrase!("takes-duration", field = self.field))
    }

    fn not_one_of(&self, names: String) -> Error {
        Error::invalid(phrase!("takes-one-of", field = self.field, names = names))
    }
}
