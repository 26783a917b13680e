//! Asks a model's server for the size of its context. No protocol has a route for that, so each
//! kind of server is asked in its own way, all at once.

use std::time::Duration;

use awc::http::{Method, StatusCode};
use futures_util::future::join_all;
use serde_json::Value;
use url::form_urlencoded::byte_serialize;

use super::request::{count_at, text_at};
use super::{anthropic, openai};
use crate::config::{ChosenModel, Provider};
use crate::outbound::HttpClient;

/// A turn waits for the answer.
const PATIENCE: Duration = Duration::from_secs(3);

/// OpenRouter lists hundreds of models, with their descriptions.
const LARGEST_REPLY: usize = 16 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ReportedContextSize {
    /// In tokens.
    Size(u32),
    /// The server chooses the size when it loads the model, and does not show it as loaded.
    NotLoaded,
    Nothing,
}

/// Finds the model of that name in a route's reply.
type Reader = fn(&Value, &str) -> Option<ReportedContextSize>;

/// `None` where the server is down or busy, and may know more later.
pub(super) async fn ask(model: &ChosenModel) -> Option<ReportedContextSize> {
    let path = model.endpoint.path();
    let api = path.trim_end_matches("/chat/completions").trim_end_matches("/messages");
    let root = api.trim_end_matches("/v1");
    let name: String = byte_serialize(model.name.as_bytes()).collect();
    // The size in use comes before a list of models, which may have the size that one was trained for.
    let routes: [(String, String, Reader); 4] = [
        (format!("{root}/props"), format!("?model={name}"), llama_cpp),
        (format!("{root}/api/ps"), String::new(), ollama),
        (format!("{root}/api/v1/models"), String::new(), lm_studio),
        (format!("{api}/models"), String::new(), model_list),
    ];
    let answers = join_all(routes.map(async |(path, query, read)| {
        let reply = tokio::time::timeout(PATIENCE, get(model, &path, &query)).await.ok()??;
        Some(read(&reply, &model.name).unwrap_or(ReportedContextSize::Nothing))
    }));
    let answers: Vec<_> = answers.await.into_iter().flatten().collect();
    answers.iter().find(|it| **it != ReportedContextSize::Nothing).or(answers.first()).copied()
}

/// Null where the server has no such route.
async fn get(model: &ChosenModel, path: &str, query: &str) -> Option<Value> {
    let mut url = model.endpoint.clone();
    url.set_path(path);
    let client = HttpClient::new(&url);
    let request = client.request(Method::GET, query);
    let request = match model.provider {
        Provider::Anthropic => anthropic::authorize(request, model),
        Provider::OpenAi => openai::authorize(request, model),
    };
    let (head, body) = client.open(request, String::new()).await.ok()?;
    if head.status.is_server_error() || head.status == StatusCode::TOO_MANY_REQUESTS {
        return None;
    }
    Some(serde_json::from_slice(&body.read_whole(LARGEST_REPLY).await.ok()?).unwrap_or_default())
}

fn llama_cpp(reply: &Value, _: &str) -> Option<ReportedContextSize> {
    smallest([count_at(reply, "/default_generation_settings/n_ctx")])
}

/// It lists only the models that are loaded, and never those that it passes on to its cloud.
fn ollama(reply: &Value, name: &str) -> Option<ReportedContextSize> {
    let loaded = reply.get("models")?.as_array().filter(|_| !is_in_cloud(name))?;
    let size = named(loaded, name).and_then(|it| smallest([count_at(it, "/context_length")]));
    Some(size.unwrap_or(ReportedContextSize::NotLoaded))
}

fn lm_studio(reply: &Value, name: &str) -> Option<ReportedContextSize> {
    let instances = named(reply.get("models")?.as_array()?, name)?.get("loaded_instances")?;
    let sizes = instances.as_array()?.iter().map(|it| count_at(it, "/config/context_length"));
    Some(smallest(sizes).unwrap_or(ReportedContextSize::NotLoaded))
}

fn model_list(reply: &Value, name: &str) -> Option<ReportedContextSize> {
    let model = named(reply.get("data").unwrap_or(reply).as_array()?, name)?;
    let fields = [
        "/meta/n_ctx",
        "/max_model_len",
        "/context_length",
        "/top_provider/context_length",
        "/max_context_length",
        "/context_window",
        "/max_input_tokens",
    ];
    // Ollama lists its own models so. A proxy in front of it may pass on no route but this one.
    let is_ollamas = text_at(model, "/owned_by") == Some("library") && !is_in_cloud(name);
    smallest(fields.map(|at| count_at(model, at)))
        .or(is_ollamas.then_some(ReportedContextSize::NotLoaded))
}

/// Whether Ollama passes that model's requests on to its cloud.
fn is_in_cloud(name: &str) -> bool {
    name.ends_with("cloud")
}

fn named<'a>(models: &'a [Value], name: &str) -> Option<&'a Value> {
    let is_same = |listed: &str| {
        listed.trim_end_matches(":latest").eq_ignore_ascii_case(name.trim_end_matches(":latest"))
    };
    let names = ["/id", "/name", "/key"];
    models.iter().find(|model| names.iter().filter_map(|at| text_at(model, at)).any(is_same))
}

/// A size of 0 stands for an unknown one.
fn smallest(sizes: impl IntoIterator<Item = Option<u64>>) -> Option<ReportedContextSize> {
    let size = sizes.into_iter().flatten().filter(|size| *size > 0).min()?;
    Some(ReportedContextSize::Size(size.try_into().unwrap_or(u32::MAX)))
}
