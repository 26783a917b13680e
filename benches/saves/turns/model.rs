//! A model that costs next to nothing, so that a turn measures the server. It streams each reply in
//! pieces of four characters, as tokens come.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::json;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::watch;

use crate::load::read_message;
use crate::support::Move;
use crate::support::research::{decision, result};

const REPLY: &str = "You say that we are nearer to the sun in summer. In July it is winter in \
    Australia, which is just as far from the sun as you are. What else could differ between the two?";

pub(crate) struct FastModel {
    pub url: String,
    /// From a request to its reply.
    pub delay: Cell<Duration>,
    /// While it is true, no request is answered.
    pub is_held: watch::Sender<bool>,
    pub calls: Cell<u64>,
    pub prompt_bytes: Cell<u64>,
    /// Of all calls, from the request to the last piece of its reply.
    pub time: Cell<Duration>,
    /// By what a request for it has in its body. The last is for any.
    replies: Vec<(String, Vec<String>)>,
}

impl FastModel {
    pub(crate) fn start() -> Rc<Self> {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let listener = socket.listen(4096).unwrap();
        let idea = json!({ "misconception": "Closer in summer" });
        let replies = [
            ("\"diagnosis\"", Move::diagnose("misconception", idea)),
            ("\"leak_check\"", Move::say(json!({ "gives_answer": false }))),
            ("\"decision\"", decision(json!({}))),
            ("\"observer\"", result("observer", json!({}))),
            ("", Move::say(REPLY)),
        ];
        let model = Rc::new(Self {
            url: format!("http://{}/v1", listener.local_addr().unwrap()),
            delay: Cell::default(),
            is_held: watch::Sender::new(false),
            calls: Cell::default(),
            prompt_bytes: Cell::default(),
            time: Cell::default(),
            replies: replies.map(|(sign, reply)| (sign.into(), writes(reply))).into(),
        });
        let shared = model.clone();
        actix::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                socket.set_nodelay(true).unwrap();
                actix::spawn(shared.clone().serve(BufReader::new(socket)));
            }
        });
        model
    }

    async fn serve(self: Rc<Self>, mut socket: BufReader<TcpStream>) -> Option<()> {
        loop {
            let request = String::from_utf8(read_message(&mut socket).await?).unwrap();
            if request.starts_with("GET") {
                socket
                    .write_all(b"HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n")
                    .await
                    .ok()?;
                continue;
            }
            let asked = Instant::now();
            self.calls.update(|calls| calls + 1);
            self.prompt_bytes.update(|bytes| bytes + request.len() as u64);
            let (_, reply) = self.replies.iter().find(|(sign, _)| request.contains(sign))?;
            drop(self.is_held.subscribe().wait_for(|is_held| !is_held).await);
            if !self.delay.get().is_zero() {
                tokio::time::sleep(self.delay.get()).await;
            }
            for write in reply {
                socket.write_all(write.as_bytes()).await.ok()?;
            }
            self.time.update(|time| time + asked.elapsed());
        }
    }
}

/// A streamed reply in OpenAI's protocol, as the writes that send it.
fn writes(reply: Move) -> Vec<String> {
    let Move::Say(text) = reply else { panic!("{reply:?}") };
    let choice = |choice| json!({ "choices": [choice] });
    let pieces = text.as_bytes().chunks(4).map(|piece| str::from_utf8(piece).unwrap());
    let events = pieces.map(|piece| choice(json!({ "delta": { "content": piece } }))).chain([
        choice(json!({ "delta": {}, "finish_reason": "stop" })),
        json!({ "choices": [], "usage": { "prompt_tokens": 600, "completion_tokens": 40 } }),
    ]);
    let chunk =
        |data: String| format!("{:x}\r\ndata: {data}\n\n\r\n", data.len() + "data: \n\n".len());
    let head =
        "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n";
    let body = events.map(|event| chunk(event.to_string()));
    [head.to_owned()]
        .into_iter()
        .chain(body)
        .chain([chunk("[DONE]".into()) + "0\r\n\r\n"])
        .collect()
}
