//! `organizer key`

use secrecy::ExposeSecret;

use super::arguments::named;
use super::output::{self, print, print_json, print_listing, tell};
use crate::app::Organizer;
use crate::auth;
use crate::config::Config;
use crate::domain::{ApiKey, Error, ErrorCode, KeyRole, Result, limits, phrase};
use crate::persistence::access::keys;

#[derive(clap::Subcommand)]
pub(super) enum KeyCommand {
    /// Make a key, and print it alone on standard output
    Create {
        /// admin: everything; agent: everything outside /v1/admin; monitor: /metrics only
        #[arg(long, ignore_case = true, value_parser = named::<KeyRole>())]
        role: KeyRole,
        /// What the key is for
        #[arg(long)]
        name: Option<String>,
    },
    /// List the keys, without their secrets
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Revoke a key, on every node within five seconds
    Revoke {
        /// The id that `key list` shows, or the key itself
        id: String,
    },
}

pub(super) async fn run(organizer: &Organizer, command: KeyCommand) -> Result<()> {
    let (locale, store) = (organizer.config().locale, organizer.persistence());
    match command {
        KeyCommand::Create { role, name } => {
            limits::check_id("--name", name.as_deref())?;
            let (id, key) = auth::create_key(store, role, name, organizer.audit_actor()).await?;
            print(key.expose_secret());
            tell(locale.say(&phrase!("key-created", role = role, id = id)));
        }
        KeyCommand::List { json: true } => {
            print_json(&serde_json::json!(store.read(keys::list).await?))
        }
        KeyCommand::List { json: false } => list(store.read(keys::list).await?, organizer.config()),
        KeyCommand::Revoke { id } => {
            let (id, actor) = (auth::key_id(&id), organizer.audit_actor());
            let revoked =
                store.write(move |db| Ok(keys::revoke(db, &id, &actor)?.then_some(id))).await?;
            let id =
                revoked.ok_or_else(|| Error::new(ErrorCode::NotFound, phrase!("key-unknown")))?;
            print(locale.say(&phrase!("key-revoked", id = id)));
        }
    }
    Ok(())
}

fn list(keys: Vec<ApiKey>, config: &Config) {
    let heading = [
        phrase!("column-id"),
        phrase!("column-role"),
        phrase!("column-created"),
        phrase!("column-revoked"),
        phrase!("column-name"),
    ];
    let row = |key: ApiKey| {
        let [created, revoked] =
            [Some(key.created_at), key.revoked_at].map(|at| output::time(at, config));
        [key.id, key.role.to_string(), created, revoked, key.name.unwrap_or_default()]
    };
    print_listing(config.locale, heading, keys.into_iter().map(row));
}
