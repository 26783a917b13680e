//! Measures a stream before lopdf unpacks it, because lopdf unpacks with no limit.

use std::io::Read;

use flate2::read::DeflateDecoder;
use pdf_extract::{Object, ObjectId, Stream, dictionary};

use crate::classroom::documents::extract::outcome::{Outcome, Refusal};

pub(super) const LARGEST_STREAM: usize = 16 << 20;

/// LZW is measured by unpacking it, and can grow 2,700-fold.
const LARGEST_LZW: usize = 64 << 10;

pub(super) fn check_size(stream: &Stream) -> Outcome<()> {
    let mut bytes = stream.content.clone();
    for filter in stream.filters().unwrap_or_default() {
        bytes = match filter {
            b"FlateDecode" => {
                // Past zlib's header, as lopdf reads a stream whose header is wrong. Like lopdf,
                // it keeps what came before a fault.
                let (packed, mut unpacked) = (bytes.get(2..).unwrap_or_default(), Vec::new());
                let mut reader = DeflateDecoder::new(packed).take(LARGEST_STREAM as u64 + 1);
                let _ = reader.read_to_end(&mut unpacked);
                unpacked
            }
            b"LZWDecode" if bytes.len() > LARGEST_LZW => return Err(Refusal::TooComplex),
            _ => {
                let step = dictionary! { "Filter" => Object::Name(filter.to_vec()) };
                Stream::new(step, bytes).decompressed_content().map_err(|_| Refusal::Damaged)?
            }
        };
        if bytes.len() > LARGEST_STREAM {
            return Err(Refusal::TooComplex);
        }
    }
    Ok(())
}

pub(super) fn unpack(stream: &Stream) -> Outcome<Vec<u8>> {
    check_size(stream)?;
    stream.decompressed_content().map_err(|_| Refusal::Damaged)
}

/// Sees each object as it is loaded, before a stream of objects is unpacked.
pub(super) fn keep_if_needed(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    if let Object::Stream(stream) = object {
        if stream.dict.has_type(b"ObjStm") {
            check_size(stream).ok()?;
        } else if is_picture(stream) {
            stream.set_content(vec![0]);
        }
    }
    Some((id, object.clone()))
}

pub(super) fn is_picture(stream: &Stream) -> bool {
    stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image")
}
