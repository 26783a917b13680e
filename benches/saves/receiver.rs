//! A `moodle.function` that costs next to nothing, so that a drain measures Organizer.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::load::read_message;

const CONFIRMATION: &[u8] = b"HTTP/1.1 200 OK\r\ncontent-length: 16\r\n\r\n{\"success\":true}";

#[derive(Default)]
pub(crate) struct Receiver {
    pub url: String,
    pub confirmed: Cell<u64>,
    /// While it is set, requests wait.
    pub hangs: Cell<bool>,
}

impl Receiver {
    pub(crate) async fn start() -> Rc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let receiver = Rc::new(Self { url, ..Self::default() });
        let shared = receiver.clone();
        actix::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                actix::spawn(shared.clone().serve(BufReader::new(socket)));
            }
        });
        receiver
    }

    async fn serve(self: Rc<Self>, mut socket: BufReader<TcpStream>) {
        while read_message(&mut socket).await.is_some() {
            while self.hangs.get() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            if socket.write_all(CONFIRMATION).await.is_ok() {
                self.confirmed.set(self.confirmed.get() + 1);
            }
        }
    }
}
