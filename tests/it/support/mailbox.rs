//! A local SMTP server that wants a password, and keeps what it is sent.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::until;

/// `mailer` and `HUSH`.
const SIGN_IN: &str = "AUTH PLAIN AG1haWxlcgBIVVNI";

pub(crate) struct Mailbox {
    pub url: String,
    mails: Rc<RefCell<Vec<Mail>>>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Mail {
    /// The `RCPT` commands.
    pub recipients: Vec<String>,
    /// Headers and body, with no line broken for transport.
    pub text: String,
}

impl Mailbox {
    pub(crate) async fn up() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("smtp://mailer:HUSH@{}", listener.local_addr().unwrap());
        let mails = Rc::<RefCell<_>>::default();
        let shared = mails.clone();
        actix::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                actix::spawn(converse(socket, shared.clone()));
            }
        });
        Self { url, mails }
    }

    /// The mails, once there are at least that many.
    pub(crate) async fn has(&self, count: usize) -> Vec<Mail> {
        until("an e-mail", async || Some(self.mails.borrow().clone()).filter(|m| m.len() >= count))
            .await
    }
}

async fn converse(mut socket: TcpStream, mails: Rc<RefCell<Vec<Mail>>>) -> io::Result<()> {
    let (from, mut to) = socket.split();
    let (mut lines, mut mail) = (BufReader::new(from).lines(), Mail::default());
    to.write_all(b"220 ready\r\n").await?;
    while let Some(line) = lines.next_line().await? {
        let answer = match line.get(..4).unwrap_or_default() {
            "EHLO" => "250-hello\r\n250 AUTH PLAIN",
            "AUTH" if line == SIGN_IN => "235 welcome",
            "AUTH" => "535 wrong password",
            "RCPT" if line.contains("gone@") => "550 no such mailbox",
            "RCPT" => {
                mail.recipients.push(line);
                "250 ok"
            }
            "DATA" => {
                to.write_all(b"354 go on\r\n").await?;
                while let Some(line) = lines.next_line().await?.filter(|line| line != ".") {
                    mail.text += &line.strip_suffix('=').map_or(format!("{line}\n"), str::to_owned);
                }
                mails.borrow_mut().push(std::mem::take(&mut mail));
                "250 kept"
            }
            "QUIT" => "221 bye",
            _ => "250 ok",
        };
        to.write_all(format!("{answer}\r\n").as_bytes()).await?;
    }
    Ok(())
}
