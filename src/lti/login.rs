//! The login that precedes a launch. Anybody can begin one, so it stores nothing:
//!
//! - the **cookie** holds a secret, under a name of its own, so that two tabs do not meet;
//! - the **state** is that secret's hash, with the address at which the launch can start over;
//! - the **nonce** is its own end and our signature over the state and the platform.
//!
//! So a token that the platform signed around the nonce is good only with that state, and that
//! state only in the browser that has the cookie. `app` sees to it that it is good only once.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ring::hmac;
use serde_json::{Value, json};
use url::Url;

use super::LaunchRefusal;
use crate::domain::text::{http_url, secret_hash};
use crate::domain::{Platform, Time};

/// Time enough to sign in to the platform in between.
pub(crate) const LOGIN_LASTS: Duration = Duration::from_mins(10);

/// A longer address would make the state too long for some platforms' servers.
const LONGEST_RESTART: usize = 2000;

/// What a platform sends to `/lti/login`.
pub(crate) struct LoginRequest {
    pub issuer: String,
    pub login_hint: String,
    pub message_hint: Option<String>,
    pub client_id: Option<String>,
    pub deployment_id: Option<String>,
}

pub(crate) struct Login {
    pub state: LoginState,
    /// For the cookie.
    pub secret: String,
    /// Where the browser goes next.
    pub redirect: Url,
}

impl LoginRequest {
    /// The latest registration that fits what the request says.
    pub(crate) fn platform(&self, mut all: Vec<Platform>) -> Result<Platform, LaunchRefusal> {
        all.retain(|platform| platform.issuer == self.issuer);
        if all.is_empty() {
            return Err(LaunchRefusal::Issuer(self.issuer.clone()));
        }
        all.retain(|platform| self.client_id.as_ref().is_none_or(|id| *id == platform.client_id));
        // The launch checks the deployment, where the platform has signed it.
        all.sort_by_key(|it| self.deployment_id.iter().any(|id| it.deployment_ids.contains(id)));
        all.pop().ok_or_else(|| LaunchRefusal::Audience(self.client_id.clone().unwrap_or_default()))
    }

    pub(crate) fn answer(
        &self,
        platform: &Platform,
        root: &str,
        secret: String,
        key: &hmac::Key,
        now: Time,
    ) -> Login {
        let restart = self.restart(root).filter(|url| url.len() <= LONGEST_RESTART);
        let restart = BASE64_URL_SAFE_NO_PAD.encode(restart.unwrap_or_default());
        let state = LoginState(format!("{}.{restart}", secret_hash(&secret)));
        let end = (now + LOGIN_LASTS).timestamp();
        let signature = hmac::sign(key, state.signed_text(platform, end).as_bytes());
        let mut redirect = platform.auth_url.clone();
        redirect
            .query_pairs_mut()
            .append_pair("scope", "openid")
            .append_pair("response_type", "id_token")
            .append_pair("response_mode", "form_post")
            .append_pair("prompt", "none")
            .append_pair("client_id", &platform.client_id)
            .append_pair("redirect_uri", &format!("{root}/lti/launch"))
            .append_pair("login_hint", &self.login_hint)
            .extend_pairs(self.message_hint.as_ref().map(|hint| ("lti_message_hint", hint)))
            .append_pair("state", &state.0)
            .append_pair("nonce", &format!("{end}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature)));
        Login { state, secret, redirect }
    }

    /// Moodle's hint works once, so there a new window opens the activity that the hint names.
    /// Any other platform is sent this login again.
    fn restart(&self, root: &str) -> Option<String> {
        let hint = self.message_hint.as_deref().and_then(|hint| hint.parse::<Value>().ok());
        if let Some(hint) = hint.filter(|hint| hint.get("launchid").is_some()) {
            let module: u64 = hint.get("cmid")?.to_string().trim_matches('"').parse().ok()?;
            let site = self.issuer.trim_end_matches('/');
            return Some(format!("{site}/mod/lti/launch.php?id={module}"));
        }
        let given = [
            ("iss", Some(&self.issuer)),
            ("login_hint", Some(&self.login_hint)),
            ("lti_message_hint", self.message_hint.as_ref()),
            ("client_id", self.client_id.as_ref()),
            ("lti_deployment_id", self.deployment_id.as_ref()),
        ];
        let given = given.into_iter().filter_map(|(name, value)| Some((name, value?)));
        Url::parse_with_params(&format!("{root}/lti/login"), given).ok().map(String::from)
    }
}

pub(crate) struct LoginState(pub String);

impl LoginState {
    /// What tells this login's cookie from another's.
    pub(crate) fn tag(&self) -> String {
        self.0.chars().filter(char::is_ascii_alphanumeric).take(12).collect()
    }

    pub(crate) fn check_nonce(
        &self,
        nonce: &str,
        platform: &Platform,
        key: &hmac::Key,
        now: Time,
    ) -> Result<(), LaunchRefusal> {
        let check = || {
            let (end, signature) = nonce.split_once('.')?;
            let end = end.parse().ok().filter(|end| *end > now.timestamp())?;
            let signature = BASE64_URL_SAFE_NO_PAD.decode(signature).ok()?;
            hmac::verify(key, self.signed_text(platform, end).as_bytes(), &signature).ok()
        };
        check().ok_or(LaunchRefusal::Nonce)
    }

    pub(crate) fn is_proved_by(&self, secret: &str) -> bool {
        self.0.split_once('.').is_some_and(|(wanted, _)| wanted == secret_hash(secret))
    }

    /// Trust it only after [`check_nonce`](Self::check_nonce).
    pub(crate) fn restart(&self) -> Option<Url> {
        let url = BASE64_URL_SAFE_NO_PAD.decode(self.0.split_once('.')?.1).ok()?;
        http_url(str::from_utf8(&url).ok()?)
    }

    fn signed_text(&self, platform: &Platform, end: i64) -> String {
        json!(["lti login", self.0, platform.issuer, platform.client_id, end]).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nonce_holds_for_its_state_and_its_platform_and_ten_minutes() {
        let url = Url::parse("https://moodle.example.edu").unwrap();
        let platform = Platform {
            issuer: "https://moodle.example.edu".into(),
            client_id: "a".into(),
            deployment_ids: vec![],
            auth_url: url.clone(),
            token_url: url.clone(),
            keys_url: url,
        };
        let request = LoginRequest {
            issuer: platform.issuer.clone(),
            login_hint: "5".into(),
            message_hint: Some(r#"{"cmid":10,"launchid":"x"}"#.into()),
            client_id: None,
            deployment_id: None,
        };
        let (key, now) = (hmac::Key::new(hmac::HMAC_SHA256, b"key"), Time::UNIX_EPOCH);
        let begin = |secret: &str| request.answer(&platform, "https://t", secret.into(), &key, now);
        let Login { state, redirect, .. } = begin("one");
        let nonce = redirect.query_pairs().last().unwrap().1;

        assert_eq!(state.check_nonce(&nonce, &platform, &key, now + LOGIN_LASTS / 2), Ok(()));
        assert!(state.check_nonce(&nonce, &platform, &key, now + LOGIN_LASTS).is_err());
        assert!(begin("two").state.check_nonce(&nonce, &platform, &key, now).is_err());
        let other = Platform { client_id: "b".into(), ..platform.clone() };
        assert!(state.check_nonce(&nonce, &other, &key, now).is_err());
        assert!(state.is_proved_by("one") && !state.is_proved_by("two"));
        let restart = "https://moodle.example.edu/mod/lti/launch.php?id=10";
        assert_eq!(state.restart().unwrap().as_str(), restart);
    }
}
