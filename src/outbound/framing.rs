//! Mends three kinds of reply that HTTP allows and awc misreads.
//!
//! - One with neither a length nor chunks, as PHP's own server sends. awc takes its body for empty,
//!   but reads the same reply rightly as HTTP/1.0. So that one digit is changed.
//! - An interim one, such as `103 Early Hints`. awc takes it for the answer, and would give the real
//!   answer to the connection's next request. So it is dropped.
//! - One in HTTP/1.0, after which the server closes. awc would send the next request into that
//!   connection. So `Connection: close` is added, which a header of the server's own overrides.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::{fmt, io};

use actix_web::rt::net::{ActixStream, Ready};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// A longer head is passed on as it is, for awc to refuse.
const LARGEST_HEAD: usize = 128 << 10;

pub(super) trait Stream: AsyncRead + AsyncWrite + Unpin {}
impl<T: AsyncRead + AsyncWrite + Unpin> Stream for T {}

pub(super) struct FramedConnection {
    stream: Box<dyn Stream>,
    /// awc writes a whole request and then reads, so what follows a write is a reply's head.
    awaits_head: bool,
    /// Read from the stream, and not yet passed on.
    held: Vec<u8>,
}

impl FramedConnection {
    pub(super) fn new(stream: impl Stream + 'static) -> Self {
        Self { stream: Box::new(stream), awaits_head: false, held: Vec::new() }
    }

    fn poll_head(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        while self.awaits_head {
            let mut chunk = [0; 4096];
            let mut chunk = ReadBuf::new(&mut chunk);
            ready!(Pin::new(&mut self.stream).poll_read(cx, &mut chunk))?;
            self.held.extend_from_slice(chunk.filled());
            let can_grow = !chunk.filled().is_empty() && self.held.len() < LARGEST_HEAD;
            self.awaits_head = mend(&mut self.held).is_none() && can_grow;
        }
        Poll::Ready(Ok(()))
    }
}

/// `None` while the reply's head is incomplete.
fn mend(reply: &mut Vec<u8>) -> Option<()> {
    loop {
        let (length, is_framed) = measure_head(reply)?;
        match reply.as_mut_slice() {
            [b'H', b'T', b'T', b'P', b'/', b'1', b'.', _, b' ', b'1', ..] => {
                drop(reply.drain(..length))
            }
            [b'H', b'T', b'T', b'P', b'/', b'1', b'.', b'0', ..] => {
                let headers = reply.iter().position(|byte| *byte == b'\n')? + 1;
                reply.splice(headers..headers, *b"Connection: close\r\n");
                return Some(());
            }
            [b'H', b'T', b'T', b'P', b'/', b'1', b'.', minor, ..] if !is_framed => {
                *minor = b'0';
                return Some(());
            }
            _ => return Some(()),
        }
    }
}

/// The length of the first head, and whether it says where its body ends.
fn measure_head(reply: &[u8]) -> Option<(usize, bool)> {
    let (mut length, mut is_framed) = (0, false);
    for line in reply.split_inclusive(|byte| *byte == b'\n') {
        length += line.len();
        if matches!(line, b"\n" | b"\r\n") {
            return Some((length, is_framed));
        }
        let name = line.split(|byte| *byte == b':').next()?;
        is_framed |= name.eq_ignore_ascii_case(b"content-length")
            || name.eq_ignore_ascii_case(b"transfer-encoding");
    }
    None
}

impl AsyncRead for FramedConnection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        ready!(self.poll_head(cx))?;
        if self.held.is_empty() {
            return Pin::new(&mut self.stream).poll_read(cx, out);
        }
        let length = self.held.len().min(out.remaining());
        out.put_slice(self.held.drain(..length).as_slice());
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for FramedConnection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.awaits_head = true;
        Pin::new(&mut self.stream).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

/// awc asks for this trait, and never calls it.
impl ActixStream for FramedConnection {
    fn poll_read_ready(&self, _: &mut Context<'_>) -> Poll<io::Result<Ready>> {
        Poll::Ready(Ok(Ready::READABLE))
    }

    fn poll_write_ready(&self, _: &mut Context<'_>) -> Poll<io::Result<Ready>> {
        Poll::Ready(Ok(Ready::WRITABLE))
    }
}

impl fmt::Debug for FramedConnection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Framing").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mended(reply: &str) -> Option<String> {
        let mut bytes = reply.as_bytes().to_vec();
        mend(&mut bytes).map(|()| String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn only_a_whole_head_with_no_length_and_no_chunks_is_changed() {
        let open_ended = "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\nContent-Length: 1\r\n";
        assert_eq!(mended(open_ended), Some(open_ended.replace("1.1", "1.0")));
        for header in ["CONTENT-LENGTH: 0", "Transfer-Encoding: chunked"] {
            let framed = format!("HTTP/1.1 200 OK\r\n{header}\r\n\r\n");
            assert_eq!(mended(&framed), Some(framed));
        }
        assert_eq!(mended("HTTP/1.1 200 OK\r\nConnection: close\r\n\r"), None);
    }

    #[test]
    fn a_connection_that_spoke_http_1_0_is_not_used_again() {
        let closing = "HTTP/1.0 200 OK\r\nConnection: close\r\nContent-Length: 2\r\n\r\n[]";
        assert_eq!(mended(&closing.replace("Connection: close\r\n", "")).as_deref(), Some(closing));
    }

    #[test]
    fn interim_replies_are_dropped() {
        let interim = "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n";
        let answer = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n[]";
        assert_eq!(mended(interim), None);
        assert_eq!(mended(&format!("{interim}{answer}")).as_deref(), Some(answer));
    }
}
