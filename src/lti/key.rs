//! Organizer's own RSA key. The first node to need one makes it, and all share it by the database.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::Utc;
use jsonwebtoken::jwk::{Jwk, PublicKeyUse, ThumbprintHash};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use rsa::pkcs1::{DecodeRsaPrivateKey, EncodeRsaPrivateKey};
use rsa::pkcs8::{EncodePublicKey, LineEnding};
use rsa::{Generate, PrivateKey};
use serde_json::{Value, json};
use tokio::sync::OnceCell;
use uuid::Uuid;

use crate::domain::{Error, Result};
use crate::persistence::Persistence;
use crate::persistence::access::keys;

const NAME: &str = "lti_private_key";

/// In seconds. Moodle refuses a token from its own future, so ours begin a little in the past.
const BACKDATED: i64 = 60;
const LASTS: i64 = 300;

pub(crate) struct ToolKey {
    persistence: Persistence,
    loaded: OnceCell<(EncodingKey, Jwk)>,
}

impl ToolKey {
    pub(crate) fn new(persistence: Persistence) -> Self {
        Self { persistence, loaded: OnceCell::new() }
    }

    pub(crate) async fn key_set(&self) -> Result<Value> {
        Ok(json!({ "keys": [self.load().await?.1] }))
    }

    /// For a platform that cannot fetch the key set.
    pub(crate) async fn public_pem(&self) -> Result<String> {
        let key =
            PrivateKey::from_pkcs1_der(self.load().await?.0.as_bytes()).map_err(Error::internal)?;
        key.to_public_key().to_public_key_pem(LineEnding::LF).map_err(Error::internal)
    }

    /// A token of these claims, with its times and an id of its own.
    pub(super) async fn sign(&self, claims: Value) -> Result<String> {
        let (key, public) = self.load().await?;
        let header = Header { kid: public.common.key_id.clone(), ..Header::new(Algorithm::RS256) };
        let now = Utc::now().timestamp();
        let mut claims = claims.as_object().cloned().unwrap_or_default();
        claims.insert("iat".into(), json!(now - BACKDATED));
        claims.insert("exp".into(), json!(now + LASTS));
        claims.insert("jti".into(), json!(Uuid::now_v7()));
        jsonwebtoken::encode(&header, &claims, key).map_err(Error::internal)
    }

    async fn load(&self) -> Result<&(EncodingKey, Jwk)> {
        let load = async || {
            super::choose_cryptography();
            let der = BASE64_STANDARD.decode(self.stored().await?).map_err(Error::internal)?;
            let key = EncodingKey::from_rsa_der(&der);
            let mut public =
                Jwk::from_encoding_key(&key, Algorithm::RS256).map_err(Error::internal)?;
            public.common.key_id =
                Some(public.thumbprint(ThumbprintHash::SHA256).map_err(Error::internal)?);
            public.common.public_key_use = Some(PublicKeyUse::Signature);
            Ok((key, public))
        };
        self.loaded.get_or_try_init(load).await
    }

    async fn stored(&self) -> Result<String> {
        if let Some(stored) = self.persistence.read(|db| keys::agreed(db, NAME)).await? {
            return Ok(stored);
        }
        let made =
            tokio::task::spawn_blocking(PrivateKey::try_generate).await.map_err(Error::internal)?;
        let der = made.map_err(Error::internal)?.to_pkcs1_der().map_err(Error::internal)?;
        let offer = BASE64_STANDARD.encode(der.as_bytes());
        self.persistence.write(move |db| keys::agree_on(db, NAME, &offer)).await
    }
}
