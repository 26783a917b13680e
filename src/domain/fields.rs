//! The fields of one JSON object, and the forms that each kind of value is taken in.

use serde_json::Value;
use uuid::Uuid;

use super::text::parse_time;
use super::{
    Analysis, Destination, Error, ExportStatus, JsonObject, Locale, Mode, Named, Persona, Phrase,
    Result, Role, SessionId, SessionStatus, Time, phrase,
};

/// Beyond this, a float no longer tells one whole number from the next.
const LARGEST_EXACT_FLOAT: f64 = (1u64 << 53) as f64;

/// Each field is taken out as it is read. Null counts as absent, and unknown fields are ignored.
#[derive(Debug, Default)]
pub(crate) struct Fields {
    /// What stands before a field's name in an error, such as `student.`.
    prefix: String,
    object: JsonObject,
}

impl From<JsonObject> for Fields {
    fn from(object: JsonObject) -> Self {
        Self { prefix: String::new(), object }
    }
}

impl Fields {
    pub(crate) fn optional<T: Input>(&mut self, name: &str) -> Result<Option<T>> {
        match self.object.remove(name) {
            None | Some(Value::Null) => Ok(None),
            Some(Value::String(text)) if T::EMPTY_IS_ABSENT && text.trim().is_empty() => Ok(None),
            Some(value) => T::read(value).ok_or_else(|| self.refuse::<T>(name)).map(Some),
        }
    }

    pub(crate) fn required<T: Input>(&mut self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| self.refuse::<T>(name))
    }

    /// The session that `session_id` names. Text that is no UUID names none, and an empty text is
    /// such a text: taken as absent, it would widen a request to every session.
    pub(crate) fn optional_session(&mut self) -> Result<Option<SessionId>> {
        self.optional::<String>("session_id")?.map(|id| id.parse()).transpose()
    }

    pub(crate) fn session(&mut self) -> Result<SessionId> {
        self.optional_session()?.ok_or_else(|| self.refuse::<Uuid>("session_id"))
    }

    /// The fields of an object inside this one. Those of a `payload` are named as on a route.
    pub(crate) fn object(&mut self, name: &str) -> Result<Option<Self>> {
        let prefix = match name {
            "payload" => String::new(),
            _ => format!("{}{name}.", self.prefix),
        };
        Ok(self.optional(name)?.map(|object| Self { prefix, object }))
    }

    /// Takes out the analyst's fields, and lays them over those in `into`.
    pub(crate) fn analysis(&mut self, into: &mut Analysis) -> Result<()> {
        into.ai_probability = self.optional("ai_probability")?.or(into.ai_probability);
        into.ai_verdict = self.optional("ai_verdict")?.or(into.ai_verdict.take());
        into.ai_confidence = self.optional("ai_confidence")?.or(into.ai_confidence.take());
        into.flags.extend(self.optional::<Vec<String>>("flags")?.unwrap_or_default());
        into.metrics.extend(self.optional::<JsonObject>("metrics")?.unwrap_or_default());
        Ok(())
    }

    /// The fields that nobody has read.
    pub(crate) fn into_rest(self) -> JsonObject {
        self.object
    }

    pub(crate) fn has_values(&self) -> bool {
        self.object.values().any(|value| !value.is_null())
    }

    pub(crate) fn refuse<T: Input>(&self, name: &str) -> Error {
        Error::invalid(T::takes(&format!("{}{name}", self.prefix)))
    }
}

/// A kind of value that a field can hold.
pub(crate) trait Input: Sized {
    /// Forms send an empty text for what was left blank.
    const EMPTY_IS_ABSENT: bool = true;

    fn read(value: Value) -> Option<Self>;

    /// Says what `field` takes.
    fn takes(field: &str) -> Phrase;
}

/// Text as it is, or a number as its digits.
impl Input for String {
    const EMPTY_IS_ABSENT: bool = false;

    fn read(value: Value) -> Option<Self> {
        match value {
            Value::String(text) => Some(text),
            Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
                Some(float) => (float.abs() < LARGEST_EXACT_FLOAT).then(|| float.to_string()),
                None => Some(number.to_string()),
            },
            _ => None,
        }
    }

    fn takes(field: &str) -> Phrase {
        phrase!("takes-text", field = field)
    }
}

/// Text, or a whole number. A fraction is refused, since `1.10` has lost a digit by now.
pub(crate) struct Verbatim(pub String);

impl Input for Verbatim {
    const EMPTY_IS_ABSENT: bool = false;

    fn read(value: Value) -> Option<Self> {
        String::read(Some(value).filter(|value| !value.is_f64())?).map(Self)
    }

    fn takes(field: &str) -> Phrase {
        String::takes(field)
    }
}

/// `2`, `2.0` or `"2"`.
impl Input for i64 {
    fn read(value: Value) -> Option<Self> {
        // A comma could be a thousands' separator.
        if value.as_str().is_some_and(|text| text.contains(',')) {
            return None;
        }
        let number = f64::read(value).filter(|number| number.fract() == 0.0)?;
        Some(number as i64)
    }

    fn takes(field: &str) -> Phrase {
        phrase!("takes-count", field = field)
    }
}

/// `0.15`, `"0.15"` or `"0,15"`. Only a probability is a fraction.
impl Input for f64 {
    fn read(value: Value) -> Option<Self> {
        let number = match value {
            Value::String(text) => text.trim().replace(',', ".").parse().ok(),
            other => other.as_f64(),
        };
        number.filter(|number: &f64| number.is_finite())
    }

    fn takes(field: &str) -> Phrase {
        phrase!("takes-probability", field = field)
    }
}

impl Input for bool {
    fn read(value: Value) -> Option<Self> {
        match value.as_bool() {
            Some(truth) => Some(truth),
            None => match String::read(value)?.trim().to_ascii_lowercase().as_str() {
                "true" | "1" => Some(true),
                "false" | "0" => Some(false),
                _ => None,
            },
        }
    }

    fn takes(field: &str) -> Phrase {
        let names = "true, false";
        phrase!("takes-one-of", field = field, names = names)
    }
}

/// A list, or one text for a list of one.
impl Input for Vec<String> {
    fn read(value: Value) -> Option<Self> {
        match value {
            Value::Array(items) => items.into_iter().map(String::read).collect(),
            Value::Object(fields) => fields.is_empty().then(Vec::new),
            one => String::read(one).map(|text| vec![text]),
        }
    }

    fn takes(field: &str) -> Phrase {
        phrase!("takes-texts", field = field)
    }
}

/// PHP and Lua write an empty object as `[]`.
impl Input for JsonObject {
    fn read(value: Value) -> Option<Self> {
        match value {
            Value::Object(object) => Some(object),
            Value::Array(items) => items.is_empty().then(Self::new),
            _ => None,
        }
    }

    fn takes(field: &str) -> Phrase {
        phrase!("takes-object", field = field)
    }
}

impl Input for Vec<JsonObject> {
    fn read(value: Value) -> Option<Self> {
        match value {
            Value::Array(items) => items.into_iter().map(JsonObject::read).collect(),
            _ => None,
        }
    }

    fn takes(field: &str) -> Phrase {
        phrase!("takes-objects", field = field)
    }
}

impl Input for Time {
    fn read(value: Value) -> Option<Self> {
        parse_time(value.as_str()?)
    }

    fn takes(field: &str) -> Phrase {
        phrase!("takes-time", field = field)
    }
}

impl Input for Uuid {
    fn read(value: Value) -> Option<Self> {
        Self::try_parse(value.as_str()?.trim()).ok()
    }

    fn takes(field: &str) -> Phrase {
        phrase!("takes-uuid", field = field)
    }
}

impl Input for Role {
    fn read(value: Value) -> Option<Self> {
        match value.as_str()?.trim().to_ascii_lowercase().as_str() {
            "user" => Some(Self::Student),
            "assistant" => Some(Self::Tutor),
            name => Self::from_name(name),
        }
    }

    fn takes(field: &str) -> Phrase {
        one_of::<Self>(field)
    }
}

impl Input for Locale {
    fn read(value: Value) -> Option<Self> {
        Self::from_tag(value.as_str()?)
    }

    fn takes(field: &str) -> Phrase {
        one_of::<Self>(field)
    }
}

/// Lets a field hold the name of one of these enums' variants.
macro_rules! by_name {
    ($($type:ty),+) => {$(
        impl $crate::domain::fields::Input for $type {
            fn read(value: serde_json::Value) -> Option<Self> {
                $crate::domain::Named::from_name(value.as_str()?)
            }

            fn takes(field: &str) -> $crate::domain::Phrase {
                $crate::domain::fields::one_of::<Self>(field)
            }
        }
    )+};
}
pub(crate) use by_name;

by_name!(Destination, ExportStatus, Mode, Persona, SessionStatus);

pub(crate) fn one_of<T: Named>(field: &str) -> Phrase {
    phrase!("takes-one-of", field = field, names = T::names())
}
