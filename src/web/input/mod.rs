//! Reads a request as people and their programs send it, and names the field when it cannot.
//!
//! Only form is checked here. Limits and rules are checked where the typed message is handled.

mod fields;
pub(super) mod messages;

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::http::header;
use actix_web::web::Payload;
use futures_util::StreamExt;
use serde_json::Value;

pub(super) use fields::Fields;

use crate::app::requests::LARGEST_REQUEST;
use crate::domain::text::{decode_unicode, excerpt};
use crate::domain::{Error, ErrorCode, Result, phrase};

/// A client that sends nothing for this long has gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// The JSON object in the body, whatever `Content-Type` says. An empty body has no fields.
pub(super) async fn body(request: &HttpRequest, payload: Payload) -> Result<Fields> {
    let bytes = read(request, payload).await?;
    let text = decode_unicode(&bytes).ok_or_else(|| not_unicode("body"))?;
    if text.trim().is_empty() {
        return Ok(Fields::default());
    }
    match serde_json::from_str(&text).map_err(|error| explain(&text, &error))? {
        Value::Object(object) => Ok(object.into()),
        _ => Err(Error::invalid(phrase!("takes-object", field = "body"))),
    }
}

/// The query's parameters. One with no value counts as absent.
pub(super) fn query(request: &HttpRequest) -> Fields {
    let pairs = url::form_urlencoded::parse(request.query_string().as_bytes());
    let given = pairs.filter(|(_, value)| !value.is_empty());
    let object: serde_json::Map<_, _> =
        given.map(|(name, value)| (name.into(), value.into())).collect();
    object.into()
}

async fn read(request: &HttpRequest, mut payload: Payload) -> Result<Vec<u8>> {
    let too_large = || {
        let words = phrase!("too-large", field = "body", kib = LARGEST_REQUEST >> 10);
        Error::new(ErrorCode::PayloadTooLarge, words)
    };
    let announced = request.headers().get(header::CONTENT_LENGTH);
    let announced = announced.and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if announced.is_some_and(|length| length > LARGEST_REQUEST) {
        return Err(too_large());
    }
    let incomplete = || Error::invalid(phrase!("body-incomplete"));
    let mut bytes = Vec::new();
    while let Some(chunk) =
        tokio::time::timeout(LONGEST_SILENCE, payload.next()).await.map_err(|_| incomplete())?
    {
        let chunk = chunk.map_err(|_| incomplete())?;
        if bytes.len() + chunk.len() > LARGEST_REQUEST {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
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
