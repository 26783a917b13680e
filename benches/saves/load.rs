//! The load: 64 keep-alive clients, each with one request in flight. They write HTTP by hand,
//! since they share the machine with the server that they measure.

use std::cell::{Cell, RefCell};
use std::net::SocketAddr;
use std::ops::Range;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::support::moodle::{COURSE, STUDENT};

pub(crate) const CLIENTS: u64 = 64;
pub(crate) const MESSAGE_BYTES: usize = 400;

pub(crate) struct Target {
    pub address: SocketAddr,
    pub key: String,
}

pub(crate) struct Timed {
    pub per_second: f64,
    pub p99_ms: f64,
}

/// Ids rise with time, as those that Organizer makes do, and pgbench can work them out.
pub(crate) fn session_id(number: u64) -> uuid::Uuid {
    format!("{number:032}").parse().unwrap()
}

pub(crate) fn content(bytes: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..bytes).map(|n| if n % 6 == 5 { ' ' } else { rng.lowercase() }).collect()
}

impl Target {
    pub(crate) async fn create(&self, sessions: Range<u64>) {
        let create = |number, _| {
            let body = json!({
                "session_id": session_id(number),
                "student": { "id": number % 5000, "external_id": STUDENT, "name": "Sample student" },
                "chapter": { "id": "c-1", "title": "The seasons", "course_id": COURSE },
                "question": { "text": "Why is summer warmer than winter?" },
            });
            self.request("/v1/sessions", &body.to_string())
        };
        self.run(sessions, 1, create).await;
    }

    /// The first `saves` of each session's six, in order. The sixth ends it and queues its export.
    pub(crate) async fn save(&self, sessions: Range<u64>, saves: usize, bytes: usize) -> Timed {
        let body = |n: usize| json!({ "turn_number": n / 2 + 1, "role": (["student", "tutor"][n % 2]), "content": content(bytes) });
        let bodies: Vec<_> = (0..saves).map(|n| body(n).to_string()).collect();
        let save = |number, n: usize| {
            self.request(&format!("/v1/sessions/{}/messages", session_id(number)), &bodies[n])
        };
        self.run(sessions, saves, save).await
    }

    pub(crate) fn request(&self, path: &str, body: &str) -> String {
        let (key, length) = (&self.key, body.len());
        format!(
            "POST {path} HTTP/1.1\r\nhost: bench\r\nauthorization: Bearer {key}\r\n\
             content-type: application/json\r\ncontent-length: {length}\r\n\r\n{body}"
        )
    }

    /// Each client takes the next session, and sends its requests one after another.
    async fn run(
        &self,
        sessions: Range<u64>,
        requests: usize,
        request: impl Fn(u64, usize) -> String,
    ) -> Timed {
        let (next, latencies) = (Cell::new(sessions.start), RefCell::new(Vec::new()));
        let client = async |socket: TcpStream| {
            socket.set_nodelay(true).unwrap();
            let mut socket = BufReader::new(socket);
            while let Some(number) =
                Some(next.replace(next.get() + 1)).filter(|n| sessions.contains(n))
            {
                for n in 0..requests {
                    let sent = Instant::now();
                    socket.write_all(request(number, n).as_bytes()).await.unwrap();
                    let reply = read_message(&mut socket).await.unwrap();
                    assert!(
                        reply.starts_with(b"HTTP/1.1 20"),
                        "{}",
                        String::from_utf8_lossy(&reply)
                    );
                    latencies.borrow_mut().push(sent.elapsed());
                }
            }
        };
        let sockets = join_all((0..CLIENTS).map(|_| TcpStream::connect(self.address))).await;
        let start = Instant::now();
        join_all(sockets.into_iter().map(|socket| client(socket.unwrap()))).await;
        Timed::new(latencies.take(), start.elapsed())
    }
}

impl Timed {
    pub(crate) fn new(mut latencies: Vec<Duration>, total: Duration) -> Self {
        latencies.sort();
        Self {
            per_second: latencies.len() as f64 / total.as_secs_f64(),
            p99_ms: latencies[latencies.len() * 99 / 100].as_secs_f64() * 1e3,
        }
    }
}

/// One HTTP request or reply that has a `Content-Length`. `None` once the peer has closed.
pub(crate) async fn read_message(socket: &mut BufReader<TcpStream>) -> Option<Vec<u8>> {
    let (mut message, mut length) = (Vec::with_capacity(1024), 0);
    loop {
        let start = message.len();
        socket.read_until(b'\n', &mut message).await.ok().filter(|read| *read > 0)?;
        match &message[start..] {
            b"\r\n" => break,
            line => {
                if let Some(value) = line.to_ascii_lowercase().strip_prefix(b"content-length:") {
                    length = str::from_utf8(value.trim_ascii()).unwrap().parse().unwrap();
                }
            }
        }
    }
    let start = message.len();
    message.resize(start + length, 0);
    socket.read_exact(&mut message[start..]).await.ok()?;
    Some(message)
}
