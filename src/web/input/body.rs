//! Receives a request's body within bounded memory.

use std::sync::Arc;
use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::http::header;
use actix_web::web::Payload;
use futures_util::StreamExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::time::timeout;

use crate::classroom::documents;
use crate::domain::limits::LARGEST_REQUEST;
use crate::domain::{Error, ErrorCode, Result, phrase};
use crate::web::sender::SenderLimit;

/// The bounds on one kind of body.
pub(super) struct BodyLimits {
    largest: usize,
    too_large: fn() -> Error,
    /// A client whose body takes longer than this has gone.
    longest_upload: Duration,
    /// The bytes of such bodies that are held, in the whole process. The first `FREE_BYTES` of
    /// each do not count, so slow uploads cannot keep an ordinary message out.
    room: Semaphore,
    /// How much of that room one sender may take.
    shares: SenderLimit,
}

const FREE_BYTES: usize = 16 << 10;

/// Bodies that are still arriving. Each takes a connection, however short it is.
static UPLOADS: SenderLimit = SenderLimit::new(16, 4096);

static ORDINARY: BodyLimits = BodyLimits {
    largest: LARGEST_REQUEST,
    too_large,
    longest_upload: Duration::from_secs(60),
    room: Semaphore::const_new(32 << 20),
    shares: SenderLimit::new(LARGEST_REQUEST, 16 << 20),
};

/// Files have their own room, and so take none from saves.
pub(super) static FILES: BodyLimits = BodyLimits {
    largest: documents::LARGEST_FILE,
    too_large: documents::file_too_large,
    longest_upload: Duration::from_secs(180),
    room: Semaphore::const_new(5 * documents::LARGEST_FILE),
    shares: SenderLimit::new(2 * documents::LARGEST_FILE, 4 * documents::LARGEST_FILE),
};

/// Parsed, a value takes up to a hundred times the bytes of its text.
const MOST_VALUES: usize = 100_000;

/// A body, and the room that it takes until that is dropped.
pub(in crate::web) type HeldBody = (Vec<u8>, (SemaphorePermit<'static>, OwnedSemaphorePermit));

impl BodyLimits {
    pub(super) async fn receive(
        &'static self,
        request: &HttpRequest,
        payload: Payload,
    ) -> Result<HeldBody> {
        let announced = request.headers().get(header::CONTENT_LENGTH);
        let announced = announced.and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
        if announced.is_some_and(|length| length > self.largest) {
            return Err((self.too_large)());
        }
        let (_upload, share) = (UPLOADS.try_take(request)?, self.shares.share(request));
        timeout(self.longest_upload, self.collect(payload, share))
            .await
            .map_err(|_| incomplete())?
    }

    /// With no room, it drops the body but reads on: a client that is still writing hears no answer.
    async fn collect(
        &'static self,
        mut payload: Payload,
        share: Arc<Semaphore>,
    ) -> Result<HeldBody> {
        let take = |bytes: usize| {
            let bytes = u32::try_from(bytes).ok()?;
            let own = share.clone().try_acquire_many_owned(bytes).ok()?;
            Some((self.room.try_acquire_many(bytes).ok()?, own))
        };
        let (mut kept, mut length) = (take(0).map(|room| (Vec::new(), room)), 0);
        while let Some(chunk) = payload.next().await {
            let chunk = chunk.map_err(|_| incomplete())?;
            length += chunk.len();
            if length > self.largest {
                return Err((self.too_large)());
            }
            kept = kept.and_then(|(mut bytes, mut room)| {
                if length > FREE_BYTES {
                    let more = take(chunk.len())?;
                    room.0.merge(more.0);
                    room.1.merge(more.1);
                }
                bytes.extend_from_slice(&chunk);
                Some((bytes, room))
            });
        }
        kept.ok_or_else(Error::overloaded)
    }
}

/// An ordinary body takes room only while it arrives.
pub(super) async fn receive(request: &HttpRequest, payload: Payload) -> Result<Vec<u8>> {
    Ok(ORDINARY.receive(request, payload).await?.0)
}

/// Counts the values of JSON text by their separators, before any is built.
pub(super) fn check_values(json: &str) -> Result<()> {
    if json.len() <= MOST_VALUES {
        return Ok(());
    }
    let (mut bytes, mut is_in_text, mut values) = (json.bytes(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_text = !is_in_text,
            b'\\' => drop(bytes.next()),
            b',' | b'[' | b'{' if !is_in_text => values += 1,
            _ => {}
        }
    }
    if values > MOST_VALUES {
        return Err(Error::new(
            ErrorCode::PayloadTooLarge,
            phrase!("too-many-values", most = MOST_VALUES),
        ));
    }
    Ok(())
}

fn too_large() -> Error {
    let words = phrase!("too-large", field = "body", kib = LARGEST_REQUEST >> 10);
    Error::new(ErrorCode::PayloadTooLarge, words)
}

fn incomplete() -> Error {
    Error::invalid(phrase!("body-incomplete"))
}
