//! How a platform becomes known: by dynamic registration, or as an operator describes it.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;
use url::Url;

use super::remote::{self, PlatformCall};
use super::{COURSES_PARAMETER, GROUPS_PARAMETER, GROUPS_VARIABLE, PlatformService, TOOL_NAME};
use crate::domain::text::http_url;
use crate::domain::{Error, Phrase, Platform, Result, limits, phrase};

const TOOL: &str = "https://purl.imsglobal.org/spec/lti-tool-configuration";

const LONGEST_REGISTRATION: Duration = Duration::from_secs(30);

/// A platform, as it was typed or sent.
#[derive(Debug)]
pub(crate) struct NewPlatform {
    pub issuer: String,
    pub client_id: String,
    /// Some platforms deploy a tool only after it has registered.
    pub deployment_id: Option<String>,
    pub auth_url: String,
    pub token_url: String,
    pub keys_url: String,
}

impl NewPlatform {
    pub(crate) fn check(self) -> Result<Platform> {
        let url = |field: &str, text: &str| {
            let url = http_url(text).filter(|url| url.fragment().is_none());
            url.ok_or_else(|| Error::invalid(phrase!("takes-webhook-url", field = field)))
        };
        let id = |field: &str, text: &str| {
            limits::check_not_blank(field, text)?;
            limits::check_id(field, Some(text)).map(|()| text.trim().to_owned())
        };
        url("--issuer", &self.issuer)?;
        // An issuer is compared letter by letter, and Moodle's never ends in a slash.
        let is_moodle = self.keys_url.trim().ends_with("/mod/lti/certs.php");
        let issuer =
            if is_moodle { self.issuer.trim().trim_end_matches('/') } else { &self.issuer };
        let deployment = self.deployment_id.as_deref().map(|text| id("--deployment-id", text));
        Ok(Platform {
            issuer: id("--issuer", issuer)?,
            client_id: id("--client-id", &self.client_id)?,
            deployment_ids: Vec::from_iter(deployment.transpose()?),
            auth_url: url("--auth-url", &self.auth_url)?,
            token_url: url("--token-url", &self.token_url)?,
            keys_url: url("--keys-url", &self.keys_url)?,
        })
    }
}

#[derive(Deserialize)]
struct OpenIdConfiguration {
    issuer: String,
    authorization_endpoint: String,
    token_endpoint: String,
    jwks_uri: String,
    registration_endpoint: String,
}

/// Registers Organizer, which is at `root`, with the platform that describes itself at `described_at`.
pub(crate) async fn register(
    described_at: &str,
    token: Option<&str>,
    root: &str,
    description: &str,
) -> Result<Platform> {
    let failed = |cause| Error::invalid(phrase!("register-failed")).with_detail(Some(cause));
    let url = http_url(described_at).ok_or_else(|| failed(lacks("openid_configuration")))?;
    let exchange = timeout(LONGEST_REGISTRATION, exchange(&url, token, request(root, description)));
    let new = exchange.await.unwrap_or_else(|_| Err(remote::silent(&url))).map_err(failed)?;
    new.check().map_err(|error| failed(error.phrase().clone()))
}

async fn exchange(url: &Url, token: Option<&str>, request: Value) -> Result<NewPlatform, Phrase> {
    let site: OpenIdConfiguration = PlatformCall::get(url).read().await?;
    // Otherwise any site could register under another's name, and launch as its students.
    if !http_url(&site.issuer).is_some_and(|issuer| is_under(url, &issuer)) {
        return Err(phrase!("register-other-issuer"));
    }
    let endpoint = http_url(&site.registration_endpoint).ok_or(lacks("registration_endpoint"))?;
    let call = PlatformCall::post(&endpoint, "application/json", request.to_string());
    let registered: Value = call.bearer(token).read().await?;
    let id = |value: Option<&Value>, name| match value {
        Some(Value::String(id)) => Ok(id.clone()),
        Some(Value::Number(id)) => Ok(id.to_string()),
        _ => Err(lacks(name)),
    };
    let deployment = registered.get(TOOL).and_then(|tool| tool.get("deployment_id"));
    Ok(NewPlatform {
        issuer: site.issuer,
        client_id: id(registered.get("client_id"), "client_id")?,
        deployment_id: id(deployment, "deployment_id").ok(),
        auth_url: site.authorization_endpoint,
        token_url: site.token_endpoint,
        keys_url: site.jwks_uri,
    })
}

/// It asks for people's names and groups, the course's list and the gradebook, and for nothing else.
fn request(root: &str, description: &str) -> Value {
    let launch = format!("{root}/lti/launch");
    json!({
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "initiate_login_uri": format!("{root}/lti/login"),
        "redirect_uris": [launch],
        "client_name": TOOL_NAME,
        "logo_uri": format!("{root}/assets/common/logo.svg"),
        "jwks_uri": format!("{root}/lti/jwks"),
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": format!("{} {}", PlatformService::Gradebook.scopes(), PlatformService::Members.scopes()),
        TOOL: {
            "domain": http_url(root).as_ref().map(Url::authority),
            "target_link_uri": launch,
            "description": description,
            "custom_parameters": {
                COURSES_PARAMETER: "$Context.id.history",
                GROUPS_PARAMETER: GROUPS_VARIABLE,
            },
            "claims": ["iss", "sub", "name"],
            "messages": [{ "type": "LtiDeepLinkingRequest", "target_link_uri": launch }],
        },
    })
}

fn is_under(url: &Url, issuer: &Url) -> bool {
    let folder = format!("{}/", issuer.path().trim_end_matches('/'));
    url.origin() == issuer.origin() && url.path().starts_with(&folder)
}

fn lacks(name: &str) -> Phrase {
    phrase!("register-lacks", name = name)
}
