//! Keeps an erasure's record from naming the person who was erased.
//!
//! An id can be an e-mail address, and so can the Moodle user in the list of copies. The record
//! holds the id's hash, and the list encrypted with a key that is made of the id. So only somebody
//! who knows the id learns anything from it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::hkdf::{HKDF_SHA256, Salt};
use ring::rand::SystemRandom;

use crate::domain::Phrase;
use crate::domain::text::sha256;
use crate::persistence::erasure::records::Erasure;

pub(crate) fn fingerprint(student: &str) -> String {
    sha256(student)
}

/// `None` only where the system gives no random bytes.
pub(super) fn seal(student: &str, copies: &[Phrase]) -> Option<String> {
    let nonce: [u8; NONCE_LEN] = ring::rand::generate(&SystemRandom::new()).ok()?.expose();
    let (once, mut text) = (Nonce::assume_unique_for_key(nonce), serde_json::to_vec(copies).ok()?);
    key(student)?.seal_in_place_append_tag(once, Aad::empty(), &mut text).ok()?;
    Some(BASE64_STANDARD.encode([&nonce[..], &text].concat()))
}

pub(crate) fn copies_in(erasure: &Erasure, student: &str) -> Vec<Phrase> {
    erasure.sealed_copies.as_deref().and_then(|sealed| unseal(student, sealed)).unwrap_or_default()
}

fn unseal(student: &str, sealed: &str) -> Option<Vec<Phrase>> {
    let mut bytes = BASE64_STANDARD.decode(sealed).ok()?;
    let (nonce, text) = bytes.split_first_chunk_mut()?;
    let nonce = Nonce::assume_unique_for_key(*nonce);
    serde_json::from_slice(key(student)?.open_in_place(nonce, Aad::empty(), text).ok()?).ok()
}

fn key(student: &str) -> Option<LessSafeKey> {
    let secret = Salt::new(HKDF_SHA256, b"organizer erasure").extract(student.as_bytes());
    Some(LessSafeKey::new(UnboundKey::from(secret.expand(&[], &CHACHA20_POLY1305).ok()?)))
}
