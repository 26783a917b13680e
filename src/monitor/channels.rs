//! Sending one notice, to a webhook or by e-mail.

use std::time::Duration;

use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::config::{Config, SecretUrl};
use crate::domain::text::excerpt;
use crate::domain::{Channel, Locale, Phrase, phrase};
use crate::outbound::Endpoint;

pub(super) const LONGEST_SEND: Duration = Duration::from_secs(10);

pub(crate) enum Messenger {
    Webhook(Box<Endpoint>),
    Email(Box<Mailer>),
}

pub(crate) struct Mailer {
    server: SecretUrl,
    from: Mailbox,
    to: Vec<Mailbox>,
}

impl Messenger {
    /// One for each channel that the settings name.
    pub(crate) fn all(config: &Config) -> Vec<Self> {
        let alerts = config.alerts.clone();
        let webhook = alerts.webhook_url.map(|url| Endpoint::new(&url, "alerts.webhook_url"));
        let mailer = alerts.smtp_url.zip(alerts.email_from);
        let mailer = mailer.map(|(server, from)| Mailer { server, from, to: alerts.email_to });
        let (webhook, mailer) = (webhook.map(Box::new), mailer.map(Box::new));
        [webhook.map(Self::Webhook), mailer.map(Self::Email)].into_iter().flatten().collect()
    }

    pub(crate) fn channel(&self) -> Channel {
        match self {
            Self::Webhook(_) => Channel::Webhook,
            Self::Email(_) => Channel::Email,
        }
    }

    /// Where it sends, as that may be shown.
    pub(crate) fn address(&self) -> String {
        match self {
            Self::Webhook(endpoint) => endpoint.site.clone(),
            Self::Email(mailer) => {
                mailer.to.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// Sends a notice that is no alert, and says so.
    pub(crate) async fn test(&self, locale: Locale) -> Result<(), Phrase> {
        self.send(&json!({ "state": "test", "text": locale.say(&phrase!("notice-test")) })).await
    }

    /// A failure says what to mend.
    pub(super) async fn send(&self, notice: &Value) -> Result<(), Phrase> {
        match self {
            Self::Webhook(endpoint) => {
                let sent = timeout(LONGEST_SEND, endpoint.post(&[], notice.to_string())).await;
                let sent = sent.unwrap_or_else(|_| Err(endpoint.timed_out(LONGEST_SEND)));
                sent.map(drop).map_err(|failure| match failure.phrase.args.get("status") {
                    Some(status) => {
                        phrase!("alert-webhook-refused", site = endpoint.site, status = status)
                    }
                    None => failure.phrase,
                })
            }
            Self::Email(mailer) => {
                let sent = timeout(LONGEST_SEND, mailer.send(notice)).await;
                sent.unwrap_or_else(|late| Err(late.into())).map_err(|cause| {
                    let (site, cause) = (mailer.server.site(), excerpt(&cause.to_string(), 300));
                    phrase!("email-failed", site = site, cause = cause)
                })
            }
        }
    }
}

impl Mailer {
    /// Plain text: the notice's first line is the subject, and its kind ends the body, for filters.
    async fn send(&self, notice: &Value) -> Result<(), Box<dyn std::error::Error>> {
        let field = |name| notice.get(name).and_then(Value::as_str).unwrap_or_default();
        let (subject, body) = field("text").split_once('\n').unwrap_or((field("text"), ""));
        let footer = [field("kind"), field("state"), field("at")].join(" ");
        let head = Message::builder().from(self.from.clone()).subject(subject);
        let head = head.message_id(None).header(ContentType::TEXT_PLAIN);
        let head = self.to.iter().cloned().fold(head, |head, to| head.to(to));
        let message =
            head.body(format!("{}\n\n-- \n{}\n", body.replace('\n', "\n\n"), footer.trim()))?;
        let server = AsyncSmtpTransport::<Tokio1Executor>::from_url(self.server.expose().as_str())?;
        server.build::<Tokio1Executor>().send(message).await?;
        Ok(())
    }
}
