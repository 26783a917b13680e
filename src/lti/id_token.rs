//! Whether a launch's token is a registered platform's own, for Organizer, and of now.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chrono::Utc;
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, Validation};
use serde_json::Value;

use super::{KeySets, Launch, LaunchRefusal};
use crate::domain::Platform;

/// In seconds: how far the platform's clock may be from ours.
const LEEWAY: u32 = 60;

/// A token of which nothing is believed yet.
pub(crate) struct IdToken<'a> {
    text: &'a str,
    header: Value,
    claims: Value,
}

impl<'a> IdToken<'a> {
    /// Only RS256 is taken, whatever the token says of itself.
    pub(crate) fn read(text: &'a str) -> Result<Self, LaunchRefusal> {
        let json = |part| serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(part).ok()?).ok();
        let mut parts = text.split('.').map(json);
        let (Some(Some(header)), Some(Some(claims))) = (parts.next(), parts.next()) else {
            return Err(LaunchRefusal::Lacks("id_token"));
        };
        let token = Self { text, header, claims };
        match token.header.get("alg").and_then(Value::as_str) {
            Some("RS256") => Ok(token),
            _ => Err(LaunchRefusal::Algorithm),
        }
    }

    /// The registration that the token claims to come from.
    pub(crate) fn platform(&self, mut all: Vec<Platform>) -> Result<Platform, LaunchRefusal> {
        let claim = |name| self.claims.get(name).and_then(Value::as_str);
        let issuer = claim("iss").ok_or(LaunchRefusal::Lacks("iss"))?;
        all.retain(|platform| platform.issuer == issuer);
        if all.is_empty() {
            return Err(LaunchRefusal::Issuer(issuer.into()));
        }
        // Among several audiences, `azp` must say whose the token is.
        let lone = match self.claims.get("aud").and_then(Value::as_array).map(Vec::as_slice) {
            Some([only]) => only.as_str(),
            _ => claim("aud"),
        };
        let client_id = claim("azp").or(lone).ok_or(LaunchRefusal::Lacks("aud"))?;
        let platform = all.into_iter().find(|platform| platform.client_id == client_id);
        platform.ok_or_else(|| LaunchRefusal::Audience(client_id.into()))
    }

    pub(crate) async fn verify(
        self,
        platform: &Platform,
        keys: &KeySets,
    ) -> Result<Launch, LaunchRefusal> {
        super::choose_cryptography();
        let id = self.header.get("kid").and_then(Value::as_str);
        let key =
            keys.find(&platform.keys_url, id).await.map_err(LaunchRefusal::KeysUnavailable)?;
        let mut validation = Validation::new(Algorithm::RS256);
        validation.set_required_spec_claims(&["exp", "iss", "aud"]);
        validation.set_issuer(&[&platform.issuer]);
        validation.set_audience(&[&platform.client_id]);
        (validation.leeway, validation.validate_nbf) = (LEEWAY.into(), true);
        let key = key.ok_or(LaunchRefusal::Signature)?;
        let verified = jsonwebtoken::decode::<Value>(self.text, &key, &validation);
        let claims = verified.map_err(|error| self.refusal(error.kind()))?.claims;

        let issued_at =
            claims.get("iat").and_then(Value::as_f64).ok_or(LaunchRefusal::Lacks("iat"))?;
        if issued_at > (Utc::now().timestamp() + i64::from(LEEWAY)) as f64 {
            return Err(LaunchRefusal::Expired);
        }
        Launch::read(&claims, platform)
    }

    fn refusal(&self, kind: &ErrorKind) -> LaunchRefusal {
        match kind {
            ErrorKind::ExpiredSignature | ErrorKind::ImmatureSignature => LaunchRefusal::Expired,
            ErrorKind::InvalidAudience => {
                LaunchRefusal::Audience(self.claims.get("aud").unwrap_or(&Value::Null).to_string())
            }
            ErrorKind::MissingRequiredClaim(name) if name == "aud" => LaunchRefusal::Lacks("aud"),
            ErrorKind::MissingRequiredClaim(_) => LaunchRefusal::Lacks("exp"),
            ErrorKind::InvalidClaimFormat(_) => LaunchRefusal::Lacks("id_token"),
            _ => LaunchRefusal::Signature,
        }
    }
}
