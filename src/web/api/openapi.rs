//! Puts `/openapi.json` together from the handlers' own descriptions.

use actix_web::http::Method;
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Server};

use crate::config::Config;
use crate::web::error::ErrorBody;

#[derive(OpenApi)]
#[openapi(info(title = "Organizer"), security(("bearer" = [])), components(schemas(ErrorBody)))]
struct ApiHeader;

/// The path and method of each operation in `document`.
pub(super) fn addresses(document: openapi::OpenApi) -> Vec<(String, Method)> {
    let mut found = Vec::new();
    for (path, item) in document.paths.paths {
        let operations = [
            (Method::GET, item.get),
            (Method::POST, item.post),
            (Method::PUT, item.put),
            (Method::PATCH, item.patch),
            (Method::DELETE, item.delete),
        ];
        let methods = operations.into_iter().filter_map(|(method, it)| it.and(Some(method)));
        found.extend(methods.map(|method| (path.clone(), method)));
    }
    found
}

pub(super) fn document(
    operations: impl Iterator<Item = openapi::OpenApi>,
    config: &Config,
) -> Value {
    let mut api = operations.fold(ApiHeader::openapi(), openapi::OpenApi::merge_from);
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    api.components.get_or_insert_default().add_security_scheme("bearer", bearer);
    api.servers = config.public_url.as_ref().map(|_| vec![Server::new(config.root_url(None))]);
    let mut json = json!(api);
    add_errors(&mut json);
    loosen(&mut json);
    json
}

/// Any operation can fail in the one shape of an error, unless it describes another.
fn add_errors(api: &mut Value) {
    let schema = json!({ "$ref": "#/components/schemas/ErrorBody" });
    let error = json!({ "description": "An error", "content": { "application/json": { "schema": schema } } });
    let paths = api.get_mut("paths").and_then(Value::as_object_mut).into_iter().flatten();
    for (_, operation) in paths.filter_map(|(_, path)| path.as_object_mut()).flatten() {
        if let Some(responses) = operation.get_mut("responses").and_then(Value::as_object_mut) {
            responses.entry("default").or_insert_with(|| error.clone());
        }
    }
}

/// Mends two forms that utoipa makes stricter than the answers are.
fn loosen(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(loosen),
        Value::Object(keywords) => {
            keywords.values_mut().for_each(loosen);
            // A student's view fits inside the whole one, so an answer may match more than one form.
            if let Some(forms) = keywords.remove("oneOf") {
                keywords.insert("anyOf".into(), forms);
            }
            // Optional fields that are flattened into an object are absent, and do not make it null.
            for part in
                keywords.get_mut("allOf").and_then(Value::as_array_mut).into_iter().flatten()
            {
                if let Some(kind) =
                    part.pointer_mut("/anyOf/1/type").filter(|kind| **kind == "null")
                {
                    *kind = "object".into();
                }
            }
        }
        _ => {}
    }
}
