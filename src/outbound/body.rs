//! The body of a request or an answer that may be large.
//!
//! Escaping can make a session's text many times longer. So a long document is never in memory: it
//! is written once to learn its length, and again as it is sent. It goes out a piece at a time,
//! because actix and awc copy what they are given into a buffer that then stays that large.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use actix_web::body::{BoxBody, MessageBody, SizedStream};
use actix_web::web::Bytes;
use futures_util::{Stream, StreamExt, stream};
use tokio::sync::mpsc;

use crate::domain::Error;
use crate::files::{WriteWith, write_on_blocking_thread};

const PIECE: usize = 64 << 10;

/// A document up to this size is kept as it was first written.
const LONGEST_KEPT: usize = 1 << 20;

type WriteDocument = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync;

pub(crate) enum Body {
    Kept(Bytes),
    Unwritten { length: usize, write: Arc<WriteDocument> },
}

impl From<String> for Body {
    fn from(text: String) -> Self {
        Self::Kept(text.into())
    }
}

impl Body {
    /// `write` must write the same each time. It may take seconds, and holds up no other request.
    pub(crate) async fn written_by(
        write: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let measured = write_on_blocking_thread(move |still_wanted| {
            let (mut length, mut kept) = (0, Vec::new());
            write(&mut WriteWith(|bytes: &[u8]| {
                length += bytes.len();
                if length <= LONGEST_KEPT {
                    kept.extend_from_slice(bytes);
                }
                still_wanted()
            }))?;
            Ok(match length == kept.len() {
                true => Self::Kept(kept.into()),
                false => Self::Unwritten { length, write: Arc::new(write) },
            })
        });
        measured.await.map_err(Error::internal)
    }

    pub(crate) fn length(&self) -> usize {
        match self {
            Self::Kept(bytes) => bytes.len(),
            Self::Unwritten { length, .. } => *length,
        }
    }

    /// It blocks.
    pub(crate) fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Kept(bytes) => out.write_all(bytes),
            Self::Unwritten { write, .. } => write(out),
        }
    }

    /// `held` is dropped when the body has been sent, or its connection has closed.
    pub(crate) fn send_holding<T: 'static>(self, held: T) -> BoxBody {
        let length = self.length();
        let pieces = match self {
            Self::Kept(bytes) if length <= PIECE => return bytes.boxed(),
            Self::Kept(bytes) => {
                let piece = move |start: usize| Ok(bytes.slice(start..length.min(start + PIECE)));
                stream::iter((0..length).step_by(PIECE).map(piece)).left_stream()
            }
            Self::Unwritten { write, .. } => pieces_written(length, write).right_stream(),
        };
        let pieces = pieces.map(move |piece| {
            let _held = &held;
            piece
        });
        SizedStream::new(length as u64, pieces).boxed()
    }
}

/// The thread is not one of a pool, since it waits for as long as the receiver takes. A document
/// that does not have `length` this time breaks the connection, so that no part passes for all of it.
fn pieces_written(
    length: usize,
    write: Arc<WriteDocument>,
) -> impl Stream<Item = io::Result<Bytes>> {
    let (sender, mut receiver) = mpsc::channel(2);
    let writing = std::thread::Builder::new().spawn(move || {
        let (mut left, changed) = (length, || io::Error::other("the document has changed"));
        let send = WriteWith(|bytes: &[u8]| {
            left = left.checked_sub(bytes.len()).ok_or_else(changed)?;
            let send = |piece| sender.blocking_send(Ok(Bytes::copy_from_slice(piece)));
            bytes.chunks(PIECE).try_for_each(send).map_err(|_| io::ErrorKind::BrokenPipe.into())
        });
        let mut out = BufWriter::with_capacity(PIECE, send);
        let written = write(&mut out).and_then(|()| out.flush());
        drop(out.into_parts());
        if let Some(cause) = written.err().or_else(|| (left > 0).then(changed)) {
            let _ = sender.blocking_send(Err(cause));
        }
    });
    stream::iter(writing.err().map(Err)).chain(stream::poll_fn(move |cx| receiver.poll_recv(cx)))
}
