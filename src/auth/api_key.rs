//! API keys: `org_<id>_<secret>`. The secret is 256 random bits.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use secrecy::{ExposeSecret, SecretString};

use super::random::{random_bytes, random_secret};
use crate::domain::text::secret_hash;
use crate::domain::{AuditActor, KeyRole, Result};
use crate::files::{self, FileVisibility};
use crate::persistence::access::keys::{self, NewKey};
use crate::persistence::{DbError, Persistence};

pub(super) const PREFIX: &str = "org_";

/// The shared value that is set once a database has had its first admin key.
const FIRST_KEY: &str = "first_admin_key";

/// The id that stands in a key. An id alone is returned as it is.
pub(crate) fn key_id(key_or_id: &str) -> String {
    let rest = key_or_id.trim().trim_start_matches(PREFIX);
    rest.split('_').next().unwrap_or(rest).to_lowercase()
}

fn generate(role: KeyRole, name: Option<String>) -> Result<(NewKey, SecretString)> {
    let id = format!("{:08x}", u32::from_be_bytes(random_bytes()?));
    let key = format!("{PREFIX}{id}_{}", random_secret()?).into();
    Ok((new_key(&key, role, name), key))
}

fn new_key(key: &SecretString, role: KeyRole, name: Option<String>) -> NewKey {
    NewKey { id: key_id(key.expose_secret()), role, name, hash: secret_hash(key.expose_secret()) }
}

/// Stores a new key's hash, and returns its id and the only copy of the key.
pub(crate) async fn create_key(
    persistence: &Persistence,
    role: KeyRole,
    name: Option<String>,
    actor: AuditActor,
) -> Result<(String, SecretString)> {
    let (stored, key) = generate(role, name)?;
    let id = stored.id.clone();
    persistence.write(move |db| keys::add(db, stored, &actor)).await?;
    Ok((id, key))
}

/// Gives a database that never had one its first admin key. A key that is already in `file` becomes
/// that key, and anything else there is left alone.
///
/// A new key's file is written before the commit. After a kill between the two, the next start takes
/// the key from the file, so no database is left whose only key is lost.
pub(super) async fn create_first_admin_key(persistence: &Persistence, file: PathBuf) -> Result<()> {
    if persistence.read(|db| keys::agreed(db, FIRST_KEY)).await?.is_some() {
        return Ok(());
    }
    let (name, shown) = (Some("admin.key".into()), file.display().to_string());
    let (stored, unwritten) = match file.symlink_metadata() {
        Err(_) => generate(KeyRole::Admin, name).map(|(stored, key)| (stored, Some(key)))?,
        Ok(_) => match read_key(&file) {
            Some(key) => (new_key(&key, KeyRole::Admin, name), None),
            None => {
                log::warn!(file = shown; "admin_key_file_holds_no_key");
                return Ok(());
            }
        },
    };
    let action = if unwritten.is_some() { "admin_key_created" } else { "admin_key_adopted" };
    let (report, mut reported) = tokio::sync::oneshot::channel();
    let create = persistence.write(move |db| {
        // A key that the database knows keeps its role, and stays revoked if it is.
        let is_known = keys::list(db)?.iter().any(|key| key.id == stored.id);
        // Nodes that share the file offer the same key, so the offer is not its id.
        let offer = uuid::Uuid::now_v7().to_string();
        if keys::agree_on(db, FIRST_KEY, &offer)? != offer || is_known {
            return Ok(false);
        }
        keys::add(db, stored, &AuditActor::System)?;
        if let Some(key) = unwritten {
            let line = format!("{}\n", key.expose_secret());
            files::write_atomically(&file, line.as_bytes(), FileVisibility::Owner)
                .inspect_err(|cause| drop(report.send(cause.to_string())))
                .map_err(DbError::Io)?;
        }
        Ok(true)
    });
    let is_new = create.await.map_err(|error| match reported.try_recv() {
        Ok(cause) => files::unusable_data_dir(shown.as_ref(), cause),
        Err(_) => error,
    })?;
    if is_new {
        log::info!(file = shown; "{action}");
    }
    Ok(())
}

/// The key in `file`, if it has the form of those that Organizer makes.
fn read_key(file: &Path) -> Option<SecretString> {
    let text = files::read_text(file).ok()?;
    let (id, secret) = text.trim().strip_prefix(PREFIX)?.split_once('_')?;
    let is_id = id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_secret = BASE64_URL_SAFE_NO_PAD.decode(secret).is_ok_and(|bytes| bytes.len() == 32);
    (is_id && is_secret).then(|| text.trim().into())
}
