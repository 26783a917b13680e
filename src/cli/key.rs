//! `organizer key`

use secrecy::ExposeSecret;

use super::arguments::named;
use super::output::{self, print, print_json, print_listing, tell};
use crate::app::Organizer;
use crate::app::requests::{CreateKey, ListKeys, RevokeKey};
use crate::config::Config;
use crate::domain::{ApiKey, KeyRole, Result, phrase};

#[derive(clap::Subcommand)]
pub(super) enum Command {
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

pub(super) async fn run(organizer: &Organizer, command: Command) -> Result<()> {
    let locale = organizer.config().locale;
    match command {
        Command::Create { role, name } => {
            let (id, key) = organizer.ask(CreateKey { role, name }).await?;
            print(key.expose_secret());
            tell(locale.say(&phrase!("key-created", role = role, id = id)));
        }
        Command::List { json: true } => {
            print_json(&serde_json::json!(organizer.ask(ListKeys).await?))
        }
        Command::List { json: false } => list(organizer.ask(ListKeys).await?, organizer.config()),
        Command::Revoke { id } => {
            let id = organizer.ask(RevokeKey(id)).await?;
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
