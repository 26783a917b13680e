//! Reads JSON into a serde type as people and their programs really send it.
//!
//! A type derives `Deserialize` and needs nothing more. [`read`] then takes `"2"` for 2, `"0,15"`
//! for 0.15, a number for a text, one value for a list of one, and a name in any letter case. Null
//! counts as absent, and so does the blank text that a form sends for anything but a text. Unknown
//! fields are ignored. An error names the field, and says what it takes.
//!
//! Do not use `#[serde(flatten)]`, which goes round all this. Read the same object twice.

mod deserializer;
mod error;
pub(crate) mod field;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Result;
use deserializer::LenientDeserializer;

/// It may replace blank texts in `json` with null.
pub(crate) fn read<T: DeserializeOwned>(json: &mut Value) -> Result<T> {
    read_inside(None, json)
}

/// The same, for the value of the field `parent`, which errors then name too.
pub(crate) fn read_inside<T: DeserializeOwned>(
    parent: Option<&'static str>,
    json: &mut Value,
) -> Result<T> {
    loop {
        let error = match T::deserialize(LenientDeserializer(json)) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        // Only now is it known that the field takes no text, so a blank one means that it is absent.
        let culprit = error.pointer().and_then(|pointer| json.pointer_mut(&pointer));
        match culprit.filter(|value| value.as_str().is_some_and(|text| text.trim().is_empty())) {
            Some(blank) if error.allows_blank() => *blank = Value::Null,
            _ => return Err(error.explain(parent)),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;
    use crate::domain::{Chapter, JsonObject, Mode};

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct Form {
        text: Option<String>,
        count: Option<i64>,
        is_on: bool,
        mode: Mode,
        list: Vec<String>,
        free: JsonObject,
        chapter: Option<Chapter>,
    }

    #[test]
    fn a_blank_is_absent_in_every_field_but_a_text() {
        let mut blank = json!({ "text": " ", "count": "", "is_on": " ", "mode": "", "list": "",
            "free": "", "chapter": "" });
        let expected = Form { text: Some(" ".into()), ..Form::default() };
        assert_eq!(read::<Form>(&mut blank).unwrap(), expected);
    }

    #[test]
    fn loose_forms_are_taken_and_free_json_stays_as_it_is() {
        let free = json!({ "a": null, "b": "", "c": [1.5, "2"] });
        let mut loose = json!({ "text": 5.0, "count": " 2 ", "is_on": "TRUE", "mode": "Research",
            "list": 7, "free": free, "chapter": [] });
        let expected = Form {
            text: Some("5".into()),
            count: Some(2),
            is_on: true,
            mode: Mode::Research,
            list: vec!["7".into()],
            free: free.as_object().unwrap().clone(),
            chapter: Some(Chapter::default()),
        };
        assert_eq!(read::<Form>(&mut loose).unwrap(), expected);
    }

    #[test]
    fn what_is_ambiguous_is_refused_and_named() {
        for (mut json, field) in [
            (json!({ "count": "1,000" }), "count"),
            (json!({ "text": 1e20 }), "text"),
            (json!({ "list": ["a", {}] }), "list[1]"),
            (json!({ "chapter": { "title": true } }), "chapter.title"),
        ] {
            let said = read::<Form>(&mut json).unwrap_err().to_string();
            assert!(said.starts_with(&format!("{field} takes")), "{said}");
        }
    }
}
