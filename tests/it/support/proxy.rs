//! A TCP proxy between a node and PostgreSQL, which can cut the line or let it hang.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use url::Url;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Line {
    Open,
    /// Connections close, and new ones too.
    Cut,
    /// Connections stay open, and nothing passes.
    Frozen,
    /// Open until these bytes come by. They do not pass, and the line is then frozen.
    FreezesAt(&'static str),
}

pub(crate) struct Proxy {
    /// The database's URL, through this proxy.
    pub url: Url,
    line: watch::Sender<Line>,
}

impl Proxy {
    pub(crate) async fn before(database: Url) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut url = database.clone();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let target =
            format!("{}:{}", database.host_str().unwrap(), database.port().unwrap_or(5432));
        let line = watch::Sender::new(Line::Open);
        let shared = line.clone();
        actix::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                actix::spawn(relay(client, target.clone(), shared.clone()));
            }
        });
        Self { url, line }
    }

    pub(crate) fn set(&self, line: Line) {
        self.line.send_replace(line);
    }

    pub(crate) async fn is_frozen(&self) {
        super::until("the line to freeze", async || {
            (*self.line.borrow() == Line::Frozen).then_some(())
        })
        .await;
    }
}

async fn relay(mut client: TcpStream, target: String, line: watch::Sender<Line>) -> io::Result<()> {
    let mut server = TcpStream::connect(target).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
    let mut state = line.subscribe();
    tokio::select! {
        biased;
        _ = state.wait_for(|line| *line == Line::Cut) => Ok(()),
        ended = pass(from_client, to_server, &line) => ended,
        ended = pass(from_server, to_client, &line) => ended,
    }
}

async fn pass(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    line: &watch::Sender<Line>,
) -> io::Result<()> {
    let (mut buffer, mut state) = (vec![0; 64 << 10], line.subscribe());
    loop {
        let read = from.read(&mut buffer).await;
        let bytes = &buffer[..*read.as_ref().unwrap_or(&0)];
        let now = *state.borrow();
        if matches!(now, Line::FreezesAt(mark) if String::from_utf8_lossy(bytes).contains(mark)) {
            line.send_replace(Line::Frozen);
        }
        drop(state.wait_for(|line| *line != Line::Frozen).await);
        if bytes.is_empty() {
            return Ok(());
        }
        to.write_all(bytes).await?;
    }
}
