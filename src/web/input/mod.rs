//! Reads a request as people and their programs send it, and names the field when it cannot.
//!
//! Only form is checked here. Limits and rules are checked where the typed message is handled.

mod body;
pub(super) mod messages;

use actix_web::HttpRequest;
use actix_web::web::Payload;
use serde_json::Value;

pub(super) use crate::domain::fields::Fields;
use crate::domain::text::{decode_unicode, excerpt};
use crate::domain::{Error, JsonObject, Result, phrase};

crate::domain::fields::by_name!(super::actions::ActionName, super::sessions::Format);

const MOST_FORM_FIELDS: usize = 100;

/// The JSON object in the body, whatever `Content-Type` says. An empty body has no fields.
///
/// Drop it before waiting for anything: no bound counts what is left unread in it.
pub(super) async fn body(request: &HttpRequest, payload: Payload) -> Result<Fields> {
    let bytes = body::receive(request, payload).await?;
    let text = decode_unicode(&bytes).ok_or_else(|| not_unicode("body"))?;
    if text.trim().is_empty() {
        return Ok(Fields::default());
    }
    body::check_values(&text)?;
    match serde_json::from_str(&text).map_err(|error| explain(&text, &error))? {
        Value::Object(object) => Ok(object.into()),
        _ => Err(Error::invalid(phrase!("takes-object", field = "body"))),
    }
}

pub(super) fn query(request: &HttpRequest) -> Fields {
    pairs(request.query_string().as_bytes()).collect::<JsonObject>().into()
}

/// A browser's form, by GET or by POST. Anybody may send one, so few of its fields are read.
pub(super) async fn query_and_form(request: &HttpRequest, payload: Payload) -> Result<Fields> {
    let form = body::receive(request, payload).await?;
    let all = pairs(request.query_string().as_bytes()).chain(pairs(&form));
    Ok(all.take(MOST_FORM_FIELDS).collect::<JsonObject>().into())
}

fn pairs(encoded: &[u8]) -> impl Iterator<Item = (String, Value)> {
    url::form_urlencoded::parse(encoded).map(|(name, value)| (name.into(), value.into()))
}

/// For a request that an unread filter would widen to everything. The body overrides the query.
pub(super) async fn query_and_body(request: &HttpRequest, payload: Payload) -> Result<Fields> {
    let mut fields = query(request).into_rest();
    fields.extend(body(request, payload).await?.into_rest());
    Ok(fields.into())
}

/// Reads the text a second time, to learn in which field it went wrong.
fn explain(text: &str, error: &serde_json::Error) -> Error {
    let mut json = serde_json::Deserializer::from_str(text);
    let path =
        serde_path_to_error::deserialize::<_, Value>(&mut json).err().map(|e| e.path().to_string());
    let path = path.filter(|path| !matches!(path.as_str(), "." | "?"));
    let field = path.map_or_else(|| "body".into(), |path| excerpt(&path, 80));
    let cause = error.to_string();
    if cause.contains("surrogate") || cause.starts_with("unexpected end of hex escape") {
        return Error::invalid(phrase!("half-a-character", field = field));
    }
    Error::invalid(phrase!("not-json", field = field, cause = cause))
}

fn not_unicode(field: &str) -> Error {
    Error::invalid(phrase!("not-unicode", field = field))
}
