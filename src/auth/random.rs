//! Secrets from the system's random source.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ring::rand::SystemRandom;

use crate::domain::{Error, Result};

pub(super) fn random_bytes<const N: usize>() -> Result<[u8; N]>
where
    [u8; N]: ring::rand::RandomlyConstructable,
{
    let random = ring::rand::generate(&SystemRandom::new());
    Ok(random.map_err(Error::internal)?.expose())
}

pub(crate) fn random_secret() -> Result<String> {
    Ok(BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<32>()?))
}
