//! `organizer demo`: a sample conversation through the real API, in a folder of its own.

use std::io::{IsTerminal, stdout};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use awc::http::Method;
use serde_json::{Value, json};

use super::output::print;
use super::serve::{describe, stop_signal};
use crate::app::Organizer;
use crate::config::ConfigSources;
use crate::domain::{Error, ErrorCode, Event, Phrase, Result, Role, SessionId, phrase};
use crate::outbound::HttpClient;

const FOLDER: &str = "organizer-demo";

/// The demo reads these settings and no others, so it touches no real database or Moodle.
const SETTINGS_READ: [&str; 4] = ["listen", "locale", "timezone", "allowed_origins"];

const LONGEST_PLAY: Duration = Duration::from_secs(30);

pub(super) async fn run(sources: ConfigSources) -> Result<()> {
    // The log would break into the conversation that this prints.
    super::logger::limit_unless_verbose(log::LevelFilter::Warn);
    let config = sources.retain(|key| SETTINGS_READ.contains(&key)).into_config()?;
    let locale = config.locale;
    let organizer = Organizer::builder(config.with("data_dir", FOLDER)?).start().await?;
    let result = demonstrate(&organizer).await;
    organizer.shutdown().await;
    result.map_err(|error| error.or_locale(locale))
}

async fn demonstrate(organizer: &Organizer) -> Result<()> {
    let config = organizer.config();
    let say = |phrase| print(format_args!("\n{}", config.locale.say(&phrase)));
    let mut address = organizer.serve_http().or_else(|_| organizer.serve_http_at("127.0.0.1:0"))?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    describe(organizer, address).await?;

    say(phrase!("demo-sample"));
    let played = tokio::time::timeout(LONGEST_PLAY, play(organizer, address)).await;
    let session = played.map_err(failed)??;
    let page = config.export_folder().join(format!("{session}.html"));
    let page = std::path::absolute(page).map_err(failed)?;
    say(phrase!("demo-delivered", page = page.display()));
    if !stdout().is_terminal() {
        say(phrase!("demo-next-without-server"));
        return Ok(());
    }
    let (stop, key_file) = (stop_signal(), config.admin_key_file());
    say(phrase!("demo-next", address = address, key_file = key_file.display(), session = session));
    stop.await;
    Ok(())
}

/// Holds the conversation as a school's agents would, and waits for its delivery.
async fn play(organizer: &Organizer, address: SocketAddr) -> Result<SessionId> {
    let config = organizer.config();
    let say = |phrase: Phrase| config.locale.say(&phrase);
    let api = DemoClient::new(
        address,
        &std::fs::read_to_string(config.admin_key_file()).map_err(failed)?,
    )?;
    let mut events = organizer.subscribe();

    let question = say(phrase!("demo-question"));
    print(format_args!("\n  {question}"));
    let session = json!({
        "student": { "id": "sample-student", "name": say(phrase!("demo-student")) },
        "chapter": { "id": "sample-chapter", "title": say(phrase!("demo-chapter")) },
        "question": { "text": question },
        "max_turns": 3,
    });
    let mut created = api.post("v1/sessions", session).await?;
    let id = created.get_mut("session_id").map(Value::take).unwrap_or_default();
    let id: SessionId = serde_json::from_value(id).map_err(failed)?;

    for (turn, role, words) in [
        (1, Role::Student, phrase!("demo-student-1")),
        (1, Role::Tutor, phrase!("demo-tutor-1")),
        (2, Role::Student, phrase!("demo-student-2")),
        (2, Role::Tutor, phrase!("demo-tutor-2")),
        (3, Role::Student, phrase!("demo-student-3")),
        (3, Role::Tutor, phrase!("demo-tutor-3")),
    ] {
        let speaker = match role {
            Role::Student => say(phrase!("transcript-student")),
            Role::Tutor => say(phrase!("transcript-tutor")),
        };
        let content = say(words);
        let message = json!({ "role": role, "turn_number": turn, "content": content });
        api.post(&format!("v1/sessions/{id}/messages"), message).await?;
        print(format_args!("  {turn} {speaker}: {content}"));
    }

    while let Some(event) = events.next().await {
        match event {
            Event::ExportDelivered { session_id, .. } if session_id == id => return Ok(id),
            Event::ExportFailed { session_id, .. } if session_id == id => break,
            _ => {}
        }
    }
    Err(failed(config.export_folder().display()))
}

struct DemoClient {
    client: HttpClient,
    key: String,
}

impl DemoClient {
    fn new(address: SocketAddr, key: &str) -> Result<Self> {
        Ok(Self {
            client: HttpClient::new(&format!("http://{address}").parse().map_err(failed)?),
            key: key.trim().to_owned(),
        })
    }

    async fn post(&self, path: &str, body: Value) -> Result<Value> {
        let request = self.client.request(Method::POST, path).bearer_auth(&self.key).force_close();
        let reply = self.client.send(request, body.to_string()).await.map_err(failed)?;
        if !reply.status.is_success() {
            return Err(failed(String::from_utf8_lossy(&reply.body)));
        }
        serde_json::from_slice(&reply.body).map_err(failed)
    }
}

fn failed(cause: impl ToString) -> Error {
    Error::new(ErrorCode::Internal, phrase!("demo-failed", cause = cause, folder = FOLDER))
}
