//! API keys: `org_<id>_<secret>`. The secret is 256 random bits.

use std::path::PathBuf;

use secrecy::{ExposeSecret, SecretString};

use super::{random_bytes, random_secret};
use crate::domain::text::secret_hash;
use crate::domain::{Error, KeyRole, Result, phrase};
use crate::files::{self, Readers};
use crate::persistence::keys::{self, NewKey};
use crate::persistence::{DbError, Persistence};

pub(super) const PREFIX: &str = "org_";

/// The id that stands in a key. An id alone is returned as it is.
pub(crate) fn key_id(key_or_id: &str) -> String {
    let rest = key_or_id.trim().trim_start_matches(PREFIX);
    rest.split('_').next().unwrap_or(rest).to_lowercase()
}

fn generate(role: KeyRole, name: Option<String>) -> Result<(NewKey, SecretString)> {
    let id = format!("{:08x}", u32::from_be_bytes(random_bytes()?));
    let key = format!("{PREFIX}{id}_{}", random_secret()?);
    let hash = secret_hash(&key);
    Ok((NewKey { id, role, name, hash }, key.into()))
}

/// Stores a new key's hash, and returns its id and the only copy of the key.
pub(crate) async fn create_key(
    persistence: &Persistence,
    role: KeyRole,
    name: Option<String>,
) -> Result<(String, SecretString)> {
    let (stored, key) = generate(role, name)?;
    let id = stored.id.clone();
    persistence.write(|db| keys::add(db, stored)).await?;
    Ok((id, key))
}

/// The file is written before the commit: a kill between the two leaves a key that is good for
/// nothing, which the next start replaces, and never a database whose only key is lost.
pub(super) async fn create_first_admin_key(persistence: &Persistence, file: PathBuf) -> Result<()> {
    let (stored, key) = generate(KeyRole::Admin, Some("admin.key".into()))?;
    let shown = file.display().to_string();
    let (report, mut reported) = tokio::sync::oneshot::channel();
    let create = persistence.write(move |db| {
        if keys::agree_on(db, "first_admin_key", &stored.id)? != stored.id {
            return Ok(false);
        }
        keys::add(db, stored)?;
        let line = format!("{}\n", key.expose_secret());
        files::write_atomically(&file, line.as_bytes(), Readers::Owner)
            .inspect_err(|cause| drop(report.send(cause.to_string())))
            .map_err(DbError::Io)?;
        Ok(true)
    });
    let is_new = create.await.map_err(|error| match reported.try_recv() {
        Ok(cause) => Error::invalid(phrase!("data-dir-unusable", folder = shown, cause = cause)),
        Err(_) => error,
    })?;
    if is_new {
        log::info!(file = shown; "admin_key_created");
    }
    Ok(())
}
