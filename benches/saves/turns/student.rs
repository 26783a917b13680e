//! A student's page: one connection, on which each turn is a stream of events.

use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::load::{MESSAGE_BYTES, Target, content, session_id};

pub(crate) struct Student<'a> {
    target: &'a Target,
    socket: BufReader<TcpStream>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum TurnEnd {
    Answered,
    TurnedAway,
    Failed,
}

impl<'a> Student<'a> {
    pub(crate) async fn connect(target: &'a Target) -> Self {
        let socket = TcpStream::connect(target.address).await.unwrap();
        socket.set_nodelay(true).unwrap();
        Self { target, socket: BufReader::with_capacity(1024, socket) }
    }

    /// The stream must open, which says that the message is stored.
    pub(crate) async fn take_turn(&mut self, session: u64, turn: u32) -> TurnEnd {
        self.write(session, turn, MESSAGE_BYTES).await
    }

    pub(crate) async fn write(&mut self, session: u64, turn: u32, bytes: usize) -> TurnEnd {
        let body = json!({ "turn_number": turn, "content": content(bytes) }).to_string();
        let request =
            self.target.request(&format!("/v1/sessions/{}/turns", session_id(session)), &body);
        let request = request.replacen("\r\n", "\r\naccept: text/event-stream\r\n", 1);
        self.socket.write_all(request.as_bytes()).await.unwrap();
        let mut reply = String::new();
        while !reply.ends_with("\r\n0\r\n\r\n") {
            let read = self.socket.read_line(&mut reply).await.unwrap();
            assert!(read > 0 && reply.starts_with("HTTP/1.1 200"), "{reply}");
        }
        assert!(!reply.contains(r#""notice":true"#), "{reply}");
        match (reply.contains("event: done"), reply.contains("OVERLOADED")) {
            (true, _) => TurnEnd::Answered,
            (false, true) => TurnEnd::TurnedAway,
            (false, false) => TurnEnd::Failed,
        }
    }
}
