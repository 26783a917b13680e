//! The stand-in platform's tokens, signed and checked with ring, which Organizer's are not.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use ring::rand::SystemRandom;
use ring::rsa::{KeyPair, PublicKeyComponents};
use ring::signature::{RSA_PKCS1_2048_8192_SHA256, RSA_PKCS1_SHA256};
use rsa::pkcs1::EncodeRsaPrivateKey;
use rsa::{Generate, PrivateKey};
use serde_json::{Value, json};

use crate::support::text;

pub(crate) struct Key {
    pub id: &'static str,
    pair: LazyLock<KeyPair>,
}

pub(crate) static FIRST_KEY: Key = Key { id: "first", pair: LazyLock::new(generate) };
pub(crate) static SECOND_KEY: Key = Key { id: "second", pair: LazyLock::new(generate) };

fn generate() -> KeyPair {
    KeyPair::from_der(PrivateKey::generate().to_pkcs1_der().unwrap().as_bytes()).unwrap()
}

/// A token's first two parts.
pub(crate) fn unsigned(header: &Value, claims: &Value) -> String {
    [header, claims].map(|part| BASE64.encode(part.to_string())).join(".")
}

impl Key {
    pub(crate) fn sign(&self, claims: &Value) -> String {
        self.sign_as(self.id, claims)
    }

    /// With `id` in the header, whether or not it is this key's.
    pub(crate) fn sign_as(&self, id: &str, claims: &Value) -> String {
        let message = unsigned(&json!({ "typ": "JWT", "alg": "RS256", "kid": id }), claims);
        let mut signature = vec![0; self.pair.public().modulus_len()];
        let random = SystemRandom::new();
        self.pair.sign(&RSA_PKCS1_SHA256, &random, message.as_bytes(), &mut signature).unwrap();
        format!("{message}.{}", BASE64.encode(signature))
    }

    pub(crate) fn public(&self) -> Value {
        let PublicKeyComponents::<Vec<u8>> { n, e } = self.pair.public().into();
        let (n, e) = (BASE64.encode(n), BASE64.encode(e));
        json!({ "kty": "RSA", "alg": "RS256", "use": "sig", "kid": self.id, "n": n, "e": e })
    }
}

pub(super) async fn fetch_keys(keys_url: &str) -> Value {
    let mut reply = awc::Client::default()
        .get(keys_url)
        .timeout(crate::support::wait::PATIENCE)
        .send()
        .await
        .unwrap();
    reply.json().await.unwrap()
}

/// The claims of a token that `keys` vouch for. As Moodle does, it takes none from its own future.
pub(super) fn verify(token: &str, keys: &Value) -> Value {
    let bytes = |part: &str| BASE64.decode(part).unwrap();
    let (message, signature) = token.rsplit_once('.').unwrap();
    let (header, claims) = message.split_once('.').unwrap();
    let [header, claims]: [Value; 2] =
        [header, claims].map(|part| serde_json::from_slice(&bytes(part)).unwrap());
    let key =
        keys["keys"].as_array().unwrap().iter().find(|key| key["kid"] == text(&header["kid"]));
    let [n, e] = ["n", "e"].map(|name| bytes(&text(&key.unwrap()[name])));
    let key = PublicKeyComponents { n, e };
    key.verify(&RSA_PKCS1_2048_8192_SHA256, message.as_bytes(), &bytes(signature)).unwrap();
    let now = chrono::Utc::now().timestamp();
    assert!((claims["iat"].as_i64().unwrap()..claims["exp"].as_i64().unwrap()).contains(&now));
    claims
}
