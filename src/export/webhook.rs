//! A transcript as a request that is signed by the Standard Webhooks scheme.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::Utc;
use ring::hmac;
use secrecy::ExposeSecret;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::config::WebhookSettings;
use crate::domain::{ExportPayload, Failure};
use crate::outbound::JsonEndpoint;

pub(crate) struct Webhook {
    pub endpoint: JsonEndpoint,
    keys: Vec<hmac::Key>,
}

impl Webhook {
    /// `None` where the settings name no webhook.
    pub(crate) fn new(settings: &WebhookSettings) -> Option<Self> {
        let keys = settings.keys.iter();
        Some(Self {
            endpoint: JsonEndpoint::new(settings.url.as_ref()?, "webhook.url"),
            keys: keys.map(|key| hmac::Key::new(hmac::HMAC_SHA256, key.expose_secret())).collect(),
        })
    }

    /// The request's id is made from the session's, so it is the same for every retry and replay.
    pub(super) async fn deliver(&self, payload: &ExportPayload) -> Result<Value, Failure> {
        let ended_at = payload.session_info.completed_at;
        let body = json!({ "type": "session.completed", "timestamp": ended_at, "data": payload });
        self.send(payload.session_id.into(), &body).await
    }

    /// Sends an event that holds no session.
    pub(crate) async fn test(&self) -> Result<Value, Failure> {
        let body = json!({ "type": "organizer.test", "timestamp": Utc::now(), "data": {} });
        self.send(Uuid::now_v7(), &body).await
    }

    async fn send(&self, id: Uuid, body: &Value) -> Result<Value, Failure> {
        let (id, now) = (format!("msg_{}", id.simple()), Utc::now().timestamp());
        let body = body.to_string();
        let headers = [
            ("webhook-signature", sign(&self.keys, &id, now, &body)),
            ("webhook-timestamp", now.to_string()),
            ("webhook-id", id.clone()),
        ];
        let status = self.endpoint.post(&headers, body).await?;
        Ok(json!({ "webhook_id": id, "status": status }))
    }
}

fn sign(keys: &[hmac::Key], id: &str, timestamp: i64, body: &str) -> String {
    let signed = format!("{id}.{timestamp}.{body}");
    let signature =
        |key| format!("v1,{}", BASE64_STANDARD.encode(hmac::sign(key, signed.as_bytes())));
    keys.iter().map(signature).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    /// The vector that the Standard Webhooks project publishes.
    #[test]
    fn the_published_example_is_signed_as_published() {
        let settings = "webhook.url = 'http://127.0.0.1:1'
            webhook.secret = 'whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw'";
        let webhook = Webhook::new(&Config::from_toml(settings).unwrap().webhook).unwrap();
        let (id, body) = ("msg_p5jXN8AQM9LWM0D4loKWxJek", r#"{"test": 2432232314}"#);
        assert_eq!(
            sign(&webhook.keys, id, 1_614_265_330, body),
            "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
        );
    }
}
