//! A JSON Schema from a Rust type, in the strict form that both providers take, and the reading of
//! a reply to it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, json_schema};
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::{Deserializer, Value};

use super::{backslashes, reasoning};
use crate::domain::{Agent, JsonObject};

/// Bounds, formats and defaults are each refused by some server.
const KEYWORDS: [&str; 6] = ["type", "properties", "required", "items", "enum", "anyOf"];

pub(super) struct ResponseSchema {
    pub name: Agent,
    pub json: Value,
    /// Shorter than the schema itself.
    pub in_words: String,
}

/// By the agent's name and the type's.
type Schemas = HashMap<(&'static str, Cow<'static, str>), Rc<ResponseSchema>>;

thread_local!(static SCHEMAS: RefCell<Schemas> = RefCell::default());

impl ResponseSchema {
    /// Every property is required, with null for an optional one, and no other is allowed.
    pub(super) fn of<T: JsonSchema>(name: Agent) -> Rc<Self> {
        SCHEMAS.with_borrow_mut(|known| {
            known
                .entry((name.0, T::schema_id()))
                .or_insert_with(|| Self::new::<T>(name).into())
                .clone()
        })
    }

    fn new<T: JsonSchema>(name: Agent) -> Self {
        let mut strict = RecursiveTransform(|schema: &mut schemars::Schema| {
            let Some(keywords) = schema.as_object_mut() else { return };
            keywords.retain(|keyword, _| KEYWORDS.contains(&keyword.as_str()));
            if keywords.contains_key("properties") {
                keywords.insert("additionalProperties".into(), false.into());
            }
            // Anthropic takes a nullable enum only as a union.
            if let Some(Value::Array(names)) = keywords.get_mut("enum")
                && names.pop_if(|last| last.is_null()).is_some()
            {
                *schema = json_schema!({ "anyOf": [{ "type": "string", "enum": names }, { "type": "null" }] });
            }
        });
        let settings =
            SchemaSettings::default().for_serialize().with(|s| s.inline_subschemas = true);
        let mut schema = settings.into_generator().into_root_schema_for::<T>();
        strict.transform(&mut schema);
        schema.insert("title".into(), name.to_string().into());
        let json = schema.into();
        let in_words = format!(
            "Answer with one JSON object and nothing else, in the form {name}: {}",
            outline(&json)
        );
        Self { name, json, in_words }
    }
}

/// `{"name": string, "tags": [string], "kind": "a" | "b"}`
fn outline(schema: &Value) -> String {
    let list = |keyword| schema.get(keyword).and_then(Value::as_array);
    let join = |parts: Vec<String>| parts.join(" | ");
    if let Some(fields) = properties(schema) {
        let fields: Vec<_> =
            fields.map(|(name, of)| format!("\"{name}\": {}", outline(of))).collect();
        let or_null = if list("type").is_some() { " | null" } else { "" };
        return format!("{{{}}}{or_null}", fields.join(", "));
    }
    let union = list("anyOf").map(|options| join(options.iter().map(outline).collect()));
    let names = list("enum").map(|names| join(names.iter().map(Value::to_string).collect()));
    let items = schema.get("items").map(|item| format!("[{}]", outline(item)));
    union.or(names).or(items).unwrap_or_else(|| {
        let types = schema.get("type").map(Value::to_string).unwrap_or_default();
        types.replace(['"', '[', ']'], "").replace(',', " | ")
    })
}

/// An object schema's properties, in the order of the Rust type's fields.
fn properties(schema: &Value) -> Option<impl Iterator<Item = (&str, &Value)>> {
    let all: &JsonObject = schema.get("properties")?.as_object()?;
    let names = schema.get("required")?.as_array()?.iter().filter_map(Value::as_str);
    Some(names.filter_map(|name| Some((name, all.get(name)?))))
}

/// A request as JSON. A model writes a schema's properties in the order that it is given them, and
/// must reason before it concludes; but `Value` would sort them.
pub(super) fn to_text(request: &Value) -> String {
    serde_json::to_string(&InOrder::Value(request)).unwrap_or_default()
}

enum InOrder<'a> {
    Value(&'a Value),
    PropertiesOf(&'a Value),
}

impl Serialize for InOrder<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::PropertiesOf(schema) => {
                let fields = properties(schema).into_iter().flatten();
                out.collect_map(fields.map(|(name, of)| (name, Self::Value(of))))
            }
            Self::Value(whole @ Value::Object(fields)) => {
                out.collect_map(fields.iter().map(|(name, value)| match name.as_str() {
                    "properties" => (name, Self::PropertiesOf(whole)),
                    _ => (name, Self::Value(value)),
                }))
            }
            Self::Value(Value::Array(items)) => out.collect_seq(items.iter().map(Self::Value)),
            Self::Value(plain) => plain.serialize(out),
        }
    }
}

/// Reads `reply` as it is, or else the object after its reasoning, inside a fence or among words.
pub(super) fn read<T: DeserializeOwned>(reply: &str) -> serde_json::Result<T> {
    let answer = reasoning::skip(reply);
    let object = answer.find('{').and_then(|start| answer.get(start..)).unwrap_or(answer);
    T::deserialize(&mut Deserializer::from_str(&backslashes::mend(object)))
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct Verdict {
        /// Left out of the schema.
        why: String,
        count: Option<u8>,
        grade: Option<Grade>,
    }

    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    enum Grade {
        Good,
    }

    #[test]
    fn a_schema_is_strict_and_keeps_the_order_of_the_fields() {
        let schema = ResponseSchema::of::<Verdict>(Agent("judge"));
        let properties = r#"{"why":{"type":"string"},"count":{"type":["integer","null"]},"grade":{"anyOf":[{"enum":["Good"],"type":"string"},{"type":"null"}]}}"#;
        let rest = r#""required":["why","count","grade"],"title":"judge","type":"object""#;
        let whole = format!(r#"{{"additionalProperties":false,"properties":{properties},{rest}}}"#);
        assert_eq!(to_text(&schema.json), whole);
        assert_eq!(
            outline(&schema.json),
            r#"{"why": string, "count": integer | null, "grade": "Good" | null}"#
        );
    }

    #[test]
    fn json_is_read_as_it_is_and_then_unwrapped() {
        let why = "<think>a</think> ```json\n{}\n```";
        let json = json!({ "why": why }).to_string();
        for reply in [
            json.clone(),
            format!("```json\n{json}\n```"),
            format!("<think>{{\"why\": \"draft\"}}</think>\n```\n{json}\n```"),
            format!("Hm, {{}}.</think>{json}"),
        ] {
            assert_eq!(read::<Verdict>(&reply).unwrap().why, why, "{reply}");
        }
        assert_eq!(read::<Verdict>("Here: {\"why\": \"so\"} Enjoy.").unwrap().why, "so");
        for reply in ["<think>{\"why\": \"draft\"}", "{\"why\": \"cut", "{\"count\": 1}", "Yes."] {
            assert!(read::<Verdict>(reply).is_err(), "{reply}");
        }
    }
}
