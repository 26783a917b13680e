//! A transcript as a request that is signed by the Standard Webhooks scheme.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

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
use crate::files::WriteWith;
use crate::outbound::{Body, JsonEndpoint};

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
    pub(super) async fn deliver(&self, payload: &Arc<ExportPayload>) -> Result<Value, Failure> {
        let (id, payload) = (payload.session_id.into(), payload.clone());
        let body = Body::written_by(move |out| {
            let timestamp = payload.session_info.completed_at;
            let event = WebhookEvent { kind: "session.completed", timestamp, data: &*payload };
            Ok(serde_json::to_writer(out, &event)?)
        });
        self.send(id, body.await?).await
    }

    /// Sends an event that holds no session.
    pub(crate) async fn test(&self) -> Result<Value, Failure> {
        let event =
            WebhookEvent { kind: "organizer.test", timestamp: Some(Utc::now()), data: json!({}) };
        let body = serde_json::to_string(&event).map_err(Error::internal)?;
        self.send(Uuid::now_v7(), body.into()).await
    }

    async fn send(&self, id: Uuid, body: Body) -> Result<Value, Failure> {
        let (id, now) = (format!("msg_{}", id.simple()), Utc::now().timestamp());
        let headers = [
            ("webhook-signature", sign(&self.keys, &id, now, &body).map_err(Error::internal)?),
            ("webhook-timestamp", now.to_string()),
            ("webhook-id", id.clone()),
        ];
        let status = self.endpoint.post(&headers, body).await?;
        Ok(json!({ "webhook_id": id, "status": status }))
    }
}

fn sign(keys: &[hmac::Key], id: &str, timestamp: i64, body: &Body) -> io::Result<String> {
    let mut signed: Vec<_> = keys.iter().map(hmac::Context::with_key).collect();
    let mut out = BufWriter::new(WriteWith(|bytes: &[u8]| {
        signed.iter_mut().for_each(|context| context.update(bytes));
        Ok(())
    }));
    write!(out, "{id}.{timestamp}.")?;
    body.write_to(&mut out)?;
    out.flush()?;
    drop(out);
    let signature = |it: hmac::Context| format!("v1,{}", BASE64_STANDARD.encode(it.sign()));
    Ok(signed.into_iter().map(signature).collect::<Vec<_>>().join(" "))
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
            sign(&webhook.keys, id, 1_614_265_330, &body.to_owned().into()).unwrap(),
            "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
        );
    }
}
