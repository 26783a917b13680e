//! `organizer lti`

use serde_json::json;

use super::output::{print, print_json, print_listing, print_table, tell};
use crate::admin::doctor;
use crate::app::Organizer;
use crate::auth::INVITATION_LASTS;
use crate::domain::{Error, ErrorCode, Locale, Phrase, Platform, Result, phrase};
use crate::lti::NewPlatform;
use crate::persistence::access::platforms;

#[derive(clap::Subcommand)]
pub(super) enum LtiCommand {
    /// Print the address that a Moodle's admin pastes to register Organizer. It works once
    Invite,
    /// List the platforms that may launch Organizer
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Add a platform by hand, or give one new addresses or another deployment
    Add(Box<AddPlatformArguments>),
    /// Refuse a platform's launches from now on. Its sessions stay
    Remove(PlatformName),
    /// Print Organizer's public key, for a platform that cannot fetch /lti/jwks
    Key,
}

#[derive(clap::Args)]
pub(super) struct PlatformName {
    /// In Moodle: Platform ID
    #[arg(long, value_name = "URL")]
    issuer: String,
    /// In Moodle: Client ID
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    client_id: String,
}

#[derive(clap::Args)]
pub(super) struct AddPlatformArguments {
    #[command(flatten)]
    name: PlatformName,
    /// In Moodle: Deployment ID
    #[arg(long, value_name = "ID")]
    deployment_id: String,
    /// In Moodle: Authentication request URL
    #[arg(long, value_name = "URL")]
    auth_url: String,
    /// In Moodle: Access token URL
    #[arg(long, value_name = "URL")]
    token_url: String,
    /// In Moodle: Public keyset URL
    #[arg(long, value_name = "URL")]
    keys_url: String,
}

pub(super) async fn run(organizer: &Organizer, command: LtiCommand) -> Result<()> {
    let (config, locale) = (organizer.config(), organizer.config().locale);
    let (store, actor) = (organizer.persistence(), organizer.audit_actor());
    match command {
        LtiCommand::Invite => {
            let invitation = organizer.authenticator().issue_invitation(actor).await?;
            print(format_args!("{}/lti/register?invite={invitation}", organizer.root()));
            tell(locale.say(&phrase!("lti-invited", days = INVITATION_LASTS.as_secs() / 86_400)));
            warn(doctor::address_warning(config), locale);
        }
        LtiCommand::List { json: true } => print_json(&json!(store.read(platforms::all).await?)),
        LtiCommand::List { json: false } => {
            let heading =
                [phrase!("column-issuer"), phrase!("column-client"), phrase!("column-deployments")];
            let row = |it: Platform| [it.issuer, it.client_id, it.deployment_ids.join(", ")];
            print_listing(locale, heading, store.read(platforms::all).await?.into_iter().map(row));
        }
        LtiCommand::Add(addition) => {
            add(organizer, *addition).await?;
            warn(doctor::address_warning(config), locale);
        }
        LtiCommand::Remove(PlatformName { issuer, client_id }) => {
            if !store.write(move |db| platforms::remove(db, issuer, client_id, &actor)).await? {
                return Err(Error::new(ErrorCode::NotFound, phrase!("platform-unknown")));
            }
            print(locale.say(&phrase!("lti-removed")));
        }
        LtiCommand::Key => print(organizer.tool_key().public_pem().await?.trim_end()),
    }
    Ok(())
}

async fn add(organizer: &Organizer, addition: AddPlatformArguments) -> Result<()> {
    let AddPlatformArguments {
        name: PlatformName { issuer, client_id },
        deployment_id,
        auth_url,
        token_url,
        keys_url,
    } = addition;
    let deployment_id = Some(deployment_id);
    let new = NewPlatform { issuer, client_id, deployment_id, auth_url, token_url, keys_url };
    let platform = new.check()?;
    let (stored, actor) = (platform.clone(), organizer.audit_actor());
    organizer.persistence().write(move |db| platforms::add(db, stored, &actor)).await?;
    let (say, root) = (|words| organizer.config().locale.say(&words), organizer.root());
    print(say(phrase!("lti-added", issuer = platform.issuer)));
    print_table(&[
        [say(phrase!("lti-launch-url")), format!("{root}/lti/launch")],
        [say(phrase!("lti-login-url")), format!("{root}/lti/login")],
        [say(phrase!("lti-keys-url")), format!("{root}/lti/jwks")],
    ]);
    let is_plain = phrase!("lti-platform-is-plain", issuer = platform.issuer);
    warn(platform.is_plain_http().then_some(is_plain), organizer.config().locale);
    Ok(())
}

fn warn(words: Option<Phrase>, locale: Locale) {
    if let Some(words) = words {
        tell(locale.say(&phrase!("lti-warning", words = locale.say(&words))));
    }
}
