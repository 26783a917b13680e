//! Sending one notice, to a webhook or by e-mail.

use std::error::Error;
use std::time::Duration;

use futures_util::future::join_all;
use lettre::address::Envelope;
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::transport::smtp::{self, response::Category};
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use serde_json::{Value, json};
use tokio::time::error::Elapsed;
use tokio::time::timeout;

use crate::config::{Config, SecretUrl};
use crate::domain::text::excerpt;
use crate::domain::{AlertChannel, Locale, Phrase, phrase};
use crate::outbound::JsonEndpoint;

pub(super) const LONGEST_SEND: Duration = Duration::from_secs(10);

pub(crate) struct AlertSender {
    pub channel: AlertChannel,
    transport: Transport,
}

enum Transport {
    Webhook(Box<JsonEndpoint>),
    Email(Box<Mailer>),
}

struct Mailer {
    server: SecretUrl,
    from: Mailbox,
    to: Vec<Mailbox>,
}

impl AlertSender {
    /// One for each channel that the settings name.
    pub(crate) fn all(config: &Config) -> Vec<Self> {
        let Config { alerts, safeguarding, .. } = config;
        let webhook = |url: &Option<SecretUrl>, setting| {
            Some(Transport::Webhook(Box::new(JsonEndpoint::new(url.as_ref()?, setting))))
        };
        let email = |to: &Vec<Mailbox>| {
            let (server, from) = alerts.smtp_url.clone().zip(alerts.email_from.clone())?;
            let mailer = Box::new(Mailer { server, from, to: to.clone() });
            (!to.is_empty()).then_some(Transport::Email(mailer))
        };
        let all = [
            (AlertChannel::Webhook, webhook(&alerts.webhook_url, "alerts.webhook_url")),
            (AlertChannel::Email, email(&alerts.email_to)),
            (
                AlertChannel::SafeguardingWebhook,
                webhook(&safeguarding.webhook_url, "safeguarding.webhook_url"),
            ),
            (AlertChannel::SafeguardingEmail, email(&safeguarding.email_to)),
        ];
        let named = all.into_iter();
        named
            .filter_map(|(channel, transport)| Some(Self { channel, transport: transport? }))
            .collect()
    }

    /// Where it sends, as that may be shown.
    pub(crate) fn address(&self) -> String {
        match &self.transport {
            Transport::Webhook(endpoint) => endpoint.site.clone(),
            Transport::Email(mailer) => list(&mailer.to),
        }
    }

    /// Sends a notice that is no alert, and says so.
    pub(crate) async fn test(&self, locale: Locale) -> Vec<Result<(), Phrase>> {
        let notice = json!({ "state": "test", "text": locale.say(&phrase!("notice-test")) });
        self.send(&notice).await
    }

    /// One result for each envelope. A failure says what to mend.
    pub(super) async fn send(&self, notice: &Value) -> Vec<Result<(), Phrase>> {
        match &self.transport {
            Transport::Webhook(endpoint) => vec![post(endpoint, notice).await],
            Transport::Email(mailer) => {
                let late = |cause: Elapsed| vec![Err(mailer.failure(&mailer.to, &cause))];
                timeout(LONGEST_SEND, mailer.send(notice)).await.unwrap_or_else(late)
            }
        }
    }
}

async fn post(endpoint: &JsonEndpoint, notice: &Value) -> Result<(), Phrase> {
    let sent = timeout(LONGEST_SEND, endpoint.post(&[], notice.to_string())).await;
    let sent = sent.unwrap_or_else(|_| Err(endpoint.timed_out(LONGEST_SEND)));
    sent.map(drop).map_err(|failure| match failure.phrase.args.get("status") {
        Some(status) => phrase!(
            "alert-webhook-refused",
            site = endpoint.site,
            status = status,
            setting = endpoint.setting
        ),
        None => failure.phrase,
    })
}

impl Mailer {
    /// One mailbox that was closed fails the whole envelope. Then each gets an envelope of its own.
    async fn send(&self, notice: &Value) -> Vec<Result<(), Phrase>> {
        let send_to =
            async |to| self.transmit(to, notice).await.map_err(|cause| self.failure(to, &cause));
        match self.transmit(&self.to, notice).await {
            Err(cause) if self.to.len() > 1 && is_about_a_mailbox(&*cause) => {
                join_all(self.to.chunks(1).map(send_to)).await
            }
            sent => vec![sent.map_err(|cause| self.failure(&self.to, &cause))],
        }
    }

    fn failure(&self, to: &[Mailbox], cause: &dyn ToString) -> Phrase {
        let cause = excerpt(&cause.to_string(), 300);
        phrase!("email-failed", to = list(to), site = self.server.site(), cause = cause)
    }

    /// Plain text: the notice's first line is the subject, and its kind ends the body, for filters.
    async fn transmit(&self, to: &[Mailbox], notice: &Value) -> Result<(), Box<dyn Error>> {
        let field = |name| notice.get(name).and_then(Value::as_str).unwrap_or_default();
        let (subject, body) = field("text").split_once('\n').unwrap_or((field("text"), ""));
        let footer = [field("type"), field("kind"), field("state"), field("at")].join(" ");
        let head = Message::builder().from(self.from.clone()).subject(subject);
        let head = head.message_id(None).header(ContentType::TEXT_PLAIN);
        let head = self.to.iter().cloned().fold(head, |head, to| head.to(to));
        let head = head.envelope(Envelope::new(
            Some(self.from.email.clone()),
            to.iter().map(|one| one.email.clone()).collect(),
        )?);
        let message =
            head.body(format!("{}\n\n-- \n{}\n", body.replace('\n', "\n\n"), footer.trim()))?;
        let server = AsyncSmtpTransport::<Tokio1Executor>::from_url(self.server.expose().as_str())?;
        server.build::<Tokio1Executor>().send(message).await?;
        Ok(())
    }
}

/// SMTP's codes 450 to 459, and 550 to 559.
fn is_about_a_mailbox(cause: &(dyn Error + 'static)) -> bool {
    let code = cause.downcast_ref().and_then(smtp::Error::status);
    code.is_some_and(|code| code.category == Category::MailSystem)
}

fn list(mailboxes: &[Mailbox]) -> String {
    mailboxes.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
