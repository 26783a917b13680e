//! One heavy user is nobody else's problem.

mod chapter_texts;
mod crowded_database;
mod erasure;
mod full_sessions;
mod long_research;
mod memory;
mod senders;

use serde_json::{Value, json};

use crate::support::Api;

const LARGEST_MESSAGE: usize = 256 << 10;

fn largest_message() -> String {
    "The light falls on the tilted Earth, and warms it. "
        .chars()
        .cycle()
        .take(LARGEST_MESSAGE)
        .collect()
}

/// A research session with that many of the largest messages. It is full at 32.
async fn large_session(api: &Api, messages: i64) -> String {
    filled(api, json!({ "mode": "research" }), (messages, &largest_message())).await
}

async fn filled(api: &Api, fields: Value, (messages, text): (i64, &str)) -> String {
    let id = api.begin(fields).await;
    for place in 0..messages {
        api.say(&id, 1 + place / 2, ["student", "tutor"][place as usize % 2], text).await.ok();
    }
    id
}
