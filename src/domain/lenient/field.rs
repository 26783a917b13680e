//! For `#[serde(deserialize_with = "...")]`, on the fields whose text has a form of its own.
//!
//! Each fills a `T` or, beside `#[serde(default)]`, an `Option<T>`.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use uuid::Uuid;

use super::error::ExpectedType;
use crate::domain::text::parse_time;
use crate::domain::{Locale, Named, Role, SessionId, Time};

fn parsed<'de, D: Deserializer<'de>, T, Field: From<T>>(
    input: D,
    parse: fn(&str) -> Option<T>,
    error: impl FnOnce() -> D::Error,
) -> Result<Field, D::Error> {
    let text = String::deserialize(input).ok();
    text.and_then(|text| parse(text.trim())).map(Field::from).ok_or_else(error)
}

/// A date, or a time with or without its zone.
pub(crate) fn time<'de, D: Deserializer<'de>, F: From<Time>>(input: D) -> Result<F, D::Error> {
    parsed(input, parse_time, || Error::custom(ExpectedType::Time))
}

/// The same or null, for a type that is also read back from the database.
pub(crate) fn optional_time<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Time>, D::Error> {
    #[derive(Deserialize)]
    struct Given(#[serde(deserialize_with = "time")] Time);
    Ok(Option::<Given>::deserialize(input)?.map(|given| given.0))
}

pub(crate) fn uuid<'de, D: Deserializer<'de>, F: From<Uuid>>(input: D) -> Result<F, D::Error> {
    parsed(input, |text| Uuid::try_parse(text).ok(), || Error::custom(ExpectedType::Uuid))
}

/// The id of a session that exists. Text that is no UUID names none.
pub(crate) fn session_id<'de, D, F>(input: D) -> Result<F, D::Error>
where
    D: Deserializer<'de>,
    F: From<SessionId>,
{
    let id = String::deserialize(input)?.parse::<SessionId>();
    id.map(F::from).map_err(|_| Error::custom(ExpectedType::SessionId))
}

/// Any tag of a language that Organizer speaks, such as `pt_br`.
pub(crate) fn locale<'de, D: Deserializer<'de>, F: From<Locale>>(input: D) -> Result<F, D::Error> {
    parsed(input, Locale::from_tag, || Error::unknown_variant("", Locale::NAMES))
}

/// Also by the names that models' APIs give the two.
pub(crate) fn role<'de, D: Deserializer<'de>>(input: D) -> Result<Role, D::Error> {
    let parse = |name: &str| match name.to_ascii_lowercase().as_str() {
        "user" => Some(Role::Student),
        "assistant" => Some(Role::Tutor),
        name => Role::from_name(name),
    };
    parsed(input, parse, || Error::unknown_variant("", Role::NAMES))
}

/// Text, or a whole number. A fraction is refused, since `1.10` has lost a digit by now.
pub(crate) fn exact_text<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    match Value::deserialize(input)? {
        Value::String(text) => Ok(text),
        Value::Number(number) if !number.is_f64() => Ok(number.to_string()),
        _ => Err(Error::custom(ExpectedType::Text)),
    }
}
