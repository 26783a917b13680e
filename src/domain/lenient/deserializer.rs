//! The forms that each kind of value is taken in.

use std::iter::Enumerate;
use std::slice;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::error::{ExpectedType, InputError, PathSegment};
use crate::domain::JsonObject;

/// Beyond this, a float no longer tells one whole number from the next.
const LARGEST_EXACT_FLOAT: f64 = (1u64 << 53) as f64;

type Outcome<'de, V> = Result<<V as Visitor<'de>>::Value, InputError>;

#[derive(Clone, Copy)]
pub(super) struct LenientDeserializer<'de>(pub &'de Value);

impl<'de> LenientDeserializer<'de> {
    fn text(self) -> Option<String> {
        match self.0 {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
                Some(float) => (float.abs() < LARGEST_EXACT_FLOAT).then(|| float.to_string()),
                None => Some(number.to_string()),
            },
            _ => None,
        }
    }

    fn number(self) -> Option<f64> {
        let written = || self.0.as_str()?.trim().replace(',', ".").parse().ok();
        self.0.as_f64().or_else(written).filter(|number| number.is_finite())
    }

    /// `None` for an empty object that is written `[]`, as PHP and Lua do.
    fn object(self) -> Result<Option<&'de JsonObject>, InputError> {
        match self.0 {
            Value::Object(object) => Ok(Some(object)),
            Value::Array(items) if items.is_empty() => Ok(None),
            _ => Err(ExpectedType::Object.into()),
        }
    }
}

impl<'de> Deserializer<'de> for LenientDeserializer<'de> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<'de, V> {
        self.0.deserialize_any(visitor).map_err(InputError::custom)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Outcome<'de, V> {
        visitor.visit_string(self.text().ok_or(ExpectedType::Text)?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Outcome<'de, V> {
        // A comma could be a thousands' separator.
        let has_comma = self.0.as_str().is_some_and(|text| text.contains(','));
        let whole = self.number().filter(|number| number.fract() == 0.0 && !has_comma);
        visitor.visit_i64(whole.ok_or(ExpectedType::WholeNumber)? as i64)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Outcome<'de, V> {
        visitor.visit_f64(self.number().ok_or(ExpectedType::Number)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Outcome<'de, V> {
        let written = self.text().map(|text| text.trim().to_ascii_lowercase());
        visitor.visit_bool(match (self.0.as_bool(), written.as_deref()) {
            (Some(true), _) | (_, Some("true" | "1")) => true,
            (Some(false), _) | (_, Some("false" | "0")) => false,
            _ => return Err(InputError::unknown_variant("", &["true", "false"])),
        })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<'de, V> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Outcome<'de, V> {
        let written = self.0.as_str().unwrap_or_default().trim();
        let name = names.iter().find(|name| name.eq_ignore_ascii_case(written));
        visitor.visit_enum(StrDeserializer::new(name.unwrap_or(&written)))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Outcome<'de, V> {
        let items = match self.0 {
            Value::Array(items) => items.as_slice(),
            Value::Object(fields) if fields.is_empty() => &[],
            Value::String(text) if text.trim().is_empty() => return Err(ExpectedType::List.into()),
            one => slice::from_ref(one),
        };
        visitor.visit_seq(ItemAccess(items.iter().enumerate()))
    }

    /// For JSON of the caller's own, which is taken as it is.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Outcome<'de, V> {
        match self.object()? {
            Some(_) => self.deserialize_any(visitor),
            None => self.deserialize_struct("", &[], visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Outcome<'de, V> {
        let object = self.object()?;
        let fields = names.iter().filter_map(|&name| {
            let value = object?.get(name).filter(|value| !value.is_null())?;
            Some((name, value))
        });
        visitor.visit_map(FieldAccess(fields, None))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Outcome<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct tuple tuple_struct
        identifier ignored_any
    }
}

/// Gives serde the fields of an object, and adds a field's name to an error in it.
struct FieldAccess<'de, I>(I, Option<(&'static str, &'de Value)>);

impl<'de, I: Iterator<Item = (&'static str, &'de Value)>> MapAccess<'de> for FieldAccess<'de, I> {
    type Error = InputError;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, InputError> {
        self.1 = self.0.next();
        self.1.map(|(name, _)| seed.deserialize(StrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<T::Value, InputError> {
        let (name, value) = self.1.ok_or(ExpectedType::Object)?;
        seed.deserialize(LenientDeserializer(value))
            .map_err(|error| error.inside(PathSegment::Field(name)))
    }
}

/// The same, for the items of a list.
struct ItemAccess<'de>(Enumerate<slice::Iter<'de, Value>>);

impl<'de> SeqAccess<'de> for ItemAccess<'de> {
    type Error = InputError;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, InputError> {
        let read = |(at, item)| {
            seed.deserialize(LenientDeserializer(item))
                .map_err(|it| it.inside(PathSegment::Item(at)))
        };
        self.0.next().map(read).transpose()
    }
}
