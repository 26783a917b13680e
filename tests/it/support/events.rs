//! A client of server-sent events.

use futures_util::StreamExt;
use serde_json::{Value, json};

use super::Api;
use super::wait::PATIENCE;

/// Dropping it closes the connection.
pub(crate) struct Events {
    response: awc::ClientResponse,
    unread: Vec<u8>,
}

impl Api {
    pub(crate) async fn follow(&self, id: &str, turn: u32, content: &str) -> Events {
        let body = json!({ "turn_number": turn, "content": content });
        self.events(&format!("/v1/sessions/{id}/turns"), body).await
    }

    /// Returns with the answer's head, which must be that of a stream.
    pub(crate) async fn events(&self, path: &str, body: Value) -> Events {
        self.try_events(path, &body).await.unwrap()
    }

    /// Fails where no stream begins.
    pub(crate) async fn try_events(&self, path: &str, body: &Value) -> Result<Events, String> {
        let mut request = self.client.post(format!("http://{}{path}", self.address));
        for (name, value) in &self.headers {
            request = request.insert_header((*name, value.as_str()));
        }
        let request = request.insert_header(("accept", "text/event-stream")).force_close();
        let response = request.send_json(body).await.map_err(|cause| cause.to_string())?;
        match response.headers().get("content-type").is_some_and(|it| it == "text/event-stream") {
            true => Ok(Events { response, unread: Vec::new() }),
            false => Err(format!("{response:?}")),
        }
    }
}

impl Events {
    /// An event's name and data. A comment has the name `:`.
    pub(crate) async fn next(&mut self) -> Option<(String, Value)> {
        loop {
            if let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") {
                let event = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
                let fields = event.strip_prefix("event: ").and_then(|it| it.split_once("\ndata: "));
                let (name, data) = fields.unwrap_or((event.get(..1).unwrap(), "null"));
                return Some((name.into(), serde_json::from_str(data).unwrap()));
            }
            let chunk = tokio::time::timeout(PATIENCE, self.response.next()).await.unwrap()?;
            self.unread.extend(chunk.unwrap());
        }
    }

    /// The events up to the stream's end, without comments.
    pub(crate) async fn rest(mut self) -> Vec<(String, Value)> {
        let mut events = Vec::new();
        while let Some(event) = self.next().await {
            events.extend(Some(event).filter(|(name, _)| name != ":"));
        }
        events
    }
}
