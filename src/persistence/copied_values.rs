//! Whether a value in PostgreSQL is the one that SQLite had, although each writes it in its own way.

use chrono::DateTime;
use serde_json::Value;

/// `kind` is PostgreSQL's type, `given` SQLite's value as text, and `written` PostgreSQL's as JSON.
pub(super) fn is_same(kind: &str, given: Option<&str>, written: &Value) -> bool {
    let Some(given) = given else { return written.is_null() };
    let time = |text: &str| DateTime::parse_from_rfc3339(text).ok();
    match kind {
        "boolean" => written.as_bool() == Some(given == "1"),
        "timestamp with time zone" => {
            time(given).is_some_and(|given| written.as_str().and_then(time) == Some(given))
        }
        "jsonb" | "double precision" | "integer" | "bigint" => {
            serde_json::from_str(given).is_ok_and(|given| is_same_json(&given, written))
        }
        _ => written.as_str() == Some(given),
    }
}

/// PostgreSQL writes `1e2` as `100`.
fn is_same_json(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) if one.is_f64() || other.is_f64() => {
            one.as_f64() == other.as_f64()
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same_json(a, b))
        }
        (Value::Object(one), Value::Object(other)) => {
            let is_in_other =
                |(key, a)| other.get::<String>(key).is_some_and(|b| is_same_json(a, b));
            one.len() == other.len() && one.iter().all(is_in_other)
        }
        _ => one == other,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn another_way_of_writing_is_the_same_and_another_value_is_not() {
        let time = "timestamp with time zone";
        for (kind, given, same, other) in [
            ("boolean", "0", json!(false), json!(true)),
            (
                time,
                "2026-03-02T10:00:00.500000Z",
                json!("2026-03-02T07:00:00.5-03:00"),
                json!("2026-03-02T10:00:00Z"),
            ),
            (
                "jsonb",
                r#"{"b": [1e2], "a": 1}"#,
                json!({ "a": 1, "b": [100] }),
                json!({ "b": [100] }),
            ),
            ("double precision", "0.30000000000000004", json!(0.1 + 0.2), json!(0.3)),
            (
                "bigint",
                "9007199254740993",
                json!(9007199254740993_u64),
                json!(9007199254740992_u64),
            ),
            ("text", "1", json!("1"), json!(null)),
        ] {
            assert!(
                is_same(kind, Some(given), &same) && !is_same(kind, Some(given), &other),
                "{kind}"
            );
        }
    }
}
