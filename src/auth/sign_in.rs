//! The dashboard's sign-ins: `adm_<key id>_<secret>`, kept in a cookie in place of the key.
//!
//! Only a hash is stored. A sign-in holds on every node, and ends with its key.

use std::time::Duration;

use super::{Authenticator, Principal, SETTINGS_KEY_ID, api_key, random_secret};
use crate::domain::text::secret_hash;
use crate::domain::{AuditEvent, Error, ErrorCode, KeyRole, Result, phrase};
use crate::persistence::access::{audit_log, sign_ins};

const PREFIX: &str = "adm_";

pub(crate) const SIGN_IN_LASTS: Duration = Duration::from_hours(7 * 24);

impl Authenticator {
    /// `key` must be an admin's.
    pub(crate) async fn sign_in(&self, key: &str) -> Result<String> {
        let id = match self.is_configured_admin(&secret_hash(key)) {
            true => SETTINGS_KEY_ID.to_owned(),
            false => api_key::key_id(key),
        };
        let token = format!("{PREFIX}{id}_{}", random_secret()?);
        let hash = self.sign_in_hash(&token);
        let actor = Principal::of_key(KeyRole::Admin, &id).audit_actor();
        let add = self.persistence.write(move |db| {
            sign_ins::add(db, &hash, &id, SIGN_IN_LASTS)?;
            audit_log::append(db, &actor, AuditEvent::DashboardSignedIn {})
        });
        add.await?;
        Ok(token)
    }

    pub(crate) async fn sign_out(&self, token: &str) -> Result<()> {
        let hash = self.sign_in_hash(token);
        let stored = hash.clone();
        self.persistence.write(move |db| sign_ins::remove(db, &stored)).await?;
        self.confirmed().remove(&hash);
        Ok(())
    }

    pub(crate) async fn identify_signed_in(&self, token: &str) -> Result<Principal> {
        let principal = self.confirm(self.sign_in_hash(token), |db, hash| {
            Ok(sign_ins::find(db, hash)?.map(|id| Principal::of_key(KeyRole::Admin, &id)))
        });
        principal
            .await?
            .ok_or_else(|| Error::new(ErrorCode::Unauthorized, phrase!("sign-in-ended")))
    }

    /// The `admin_key` setting cannot be revoked, so its sign-ins are found only while it is the
    /// same. No key hashes like a sign-in, since a key has no line break.
    fn sign_in_hash(&self, token: &str) -> String {
        let is_of_setting = token.starts_with(&format!("{PREFIX}{SETTINGS_KEY_ID}_"));
        let setting = self.configured_admin.as_deref().filter(|_| is_of_setting);
        secret_hash(&format!("{token}\n{}", setting.unwrap_or_default()))
    }
}
