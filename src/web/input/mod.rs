//! Turns a request's body or query into JSON, for `lenient::read` to make a type of.

mod body;

use std::collections::HashMap;

use actix_web::HttpRequest;
use actix_web::web::Payload;
use serde_json::Value;
use url::form_urlencoded;

use crate::domain::text::{decode_unicode, excerpt};
use crate::domain::{Error, JsonObject, Result, phrase};

const MOST_FORM_FIELDS: usize = 100;

/// The JSON object in the body, whatever `Content-Type` says. An empty body has no fields.
///
/// Drop it before waiting for anything: no bound counts what is left unread in it.
pub(super) async fn json(request: &HttpRequest, payload: Payload) -> Result<Value> {
    object(request, payload).await.map(Value::Object)
}

pub(super) fn query(request: &HttpRequest) -> Value {
    pairs(request.query_string().as_bytes()).collect()
}

/// The body overrides the query.
pub(super) async fn query_and_json(request: &HttpRequest, payload: Payload) -> Result<Value> {
    let query = pairs(request.query_string().as_bytes()).map(|(name, text)| (name, text.into()));
    Ok(query.chain(object(request, payload).await?).collect())
}

/// A browser's form, by GET or by POST, without its blank fields. Anybody may send one, so few of
/// its fields are read.
pub(super) async fn form(
    request: &HttpRequest,
    payload: Payload,
) -> Result<HashMap<String, String>> {
    let form = body::receive(request, payload).await?;
    let all = pairs(request.query_string().as_bytes()).chain(pairs(&form));
    Ok(all.take(MOST_FORM_FIELDS).filter(|(_, text)| !text.is_empty()).collect())
}

/// The body as it is. It counts against the room for files until the second part is dropped.
pub(super) async fn file(request: &HttpRequest, payload: Payload) -> Result<body::HeldBody> {
    body::FILES.receive(request, payload).await
}

async fn object(request: &HttpRequest, payload: Payload) -> Result<JsonObject> {
    let bytes = body::receive(request, payload).await?;
    let not_unicode = || Error::invalid(phrase!("not-unicode", field = "body"));
    let text = decode_unicode(&bytes).ok_or_else(not_unicode)?;
    if text.trim().is_empty() {
        return Ok(JsonObject::new());
    }
    body::check_values(&text)?;
    match serde_json::from_str(&text).map_err(|error| explain(&text, &error))? {
        Value::Object(object) => Ok(object),
        _ => Err(Error::invalid(phrase!("takes-object", field = "body"))),
    }
}

fn pairs(encoded: &[u8]) -> impl Iterator<Item = (String, String)> {
    form_urlencoded::parse(encoded).into_owned()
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
