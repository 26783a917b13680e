//! `organizer key`

use clap::builder::{PossibleValuesParser, TypedValueParser};
use secrecy::ExposeSecret;

use super::output::{print, print_json, print_table, tell};
use crate::app::Organizer;
use crate::app::requests::{CreateKey, ListKeys, RevokeKey};
use crate::domain::{ApiKey, KeyRole, Locale, Named, Result, Time, phrase};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Make a key, and print it alone on standard output
    Create {
        /// admin: everything; agent: everything outside /v1/admin; monitor: nothing under /v1
        #[arg(long, ignore_case = true, value_parser = roles())]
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

fn roles() -> impl TypedValueParser<Value = KeyRole> {
    let names = KeyRole::ALL.iter().map(|role| role.name());
    PossibleValuesParser::new(names).try_map(|name| KeyRole::from_name(&name).ok_or("unknown role"))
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
        Command::List { json: false } => list(organizer.ask(ListKeys).await?, locale),
        Command::Revoke { id } => {
            let id = organizer.ask(RevokeKey(id)).await?;
            print(locale.say(&phrase!("key-revoked", id = id)));
        }
    }
    Ok(())
}

fn list(keys: Vec<ApiKey>, locale: Locale) {
    let heading = [
        phrase!("key-column-id"),
        phrase!("key-column-role"),
        phrase!("key-column-created"),
        phrase!("key-column-revoked"),
        phrase!("key-column-name"),
    ];
    let time = |time: Time| time.format("%Y-%m-%d %H:%M UTC").to_string();
    let mut rows = vec![heading.map(|phrase| locale.say(&phrase))];
    rows.extend(keys.into_iter().map(|key| {
        let revoked = key.revoked_at.map_or_else(|| "-".into(), time);
        [key.id, key.role.to_string(), time(key.created_at), revoked, key.name.unwrap_or_default()]
    }));
    print_table(&rows);
}
