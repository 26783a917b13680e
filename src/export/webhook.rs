//! A transcript as a request that is signed by the Standard Webhooks scheme.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::Utc;
use ring::hmac;
use secrecy::ExposeSecret;
use serde::Serialize;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::config::WebhookSettings;
use crate::domain::{Error, ExportPayload, Failure, Time};
use crate::outbound::JsonEndpoint;

pub(crate) struct Webhook {
    pub endpoint: JsonEndpoint,
    keys: Vec<hmac::Key>,
}

#[derive(Serialize)]
struct WebhookEvent<T> {
    #[serde(rename = "type")]
    kind: &'static str,
    timestamp: Option<Time>,
    data: T,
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
        self.send(
            payload.session_id.into(),
            WebhookEvent { kind: "session.completed", timestamp: ended_at, data: payload },
        )
        .await
    }

    /// Sends an event that holds no session.
    pub(crate) async fn test(&self) -> Result<Value, Failure> {
        self.send(
            Uuid::now_v7(),
            WebhookEvent { kind: "organizer.test", timestamp: Some(Utc::now()), data: json!({}) },
        )
        .await
    }

    async fn send(&self, id: Uuid, event: WebhookEvent<impl Serialize>) -> Result<Value, Failure> {
        let (id, now) = (format!("msg_{}", id.simple()), Utc::now().timestamp());
        let body = serde_json::to_string(&event).map_err(Error::internal)?;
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
    let signature = |key| {
        let mut signed = hmac::Context::with_key(key);
        signed.update(format!("{id}.{timestamp}.").as_bytes());
        signed.update(body.as_bytes());
        format!("v1,{}", BASE64_STANDARD.encode(signed.sign()))
    };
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
