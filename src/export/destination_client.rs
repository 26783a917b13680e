//! How each destination takes a session.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use chrono_tz::Tz;
use serde_json::Value;

use super::marks::MarkSender;
use super::{ExportContext, Webhook, folder};
use crate::domain::{Addressee, Destination, ExportPayload, Failure};
use crate::moodle::{self, MoodleClient, WriteInDoubt};
use crate::transcript::ReadableTranscript;

pub(super) enum DestinationClient {
    Moodle(Box<MoodleClient>),
    Webhook(Box<Webhook>),
    Folder(PathBuf),
    Marks(Box<MarkSender>),
}

impl DestinationClient {
    /// `None` for a destination that the settings lack.
    pub(super) fn new(destination: Destination, context: &ExportContext) -> Option<Self> {
        let ExportContext { config, persistence, .. } = context;
        match destination {
            Destination::Moodle => {
                MoodleClient::new(&config.moodle).map(Box::new).map(Self::Moodle)
            }
            Destination::Webhook => Webhook::new(&config.webhook).map(Box::new).map(Self::Webhook),
            Destination::Folder => Some(Self::Folder(config.export_folder())),
            Destination::LtiScore => {
                Some(Self::Marks(Box::new(MarkSender::new(persistence.clone()))))
            }
        }
    }

    pub(super) fn recipient(&self, payload: &ExportPayload) -> Addressee {
        match self {
            Self::Moodle(moodle) => moodle.recipient(payload),
            Self::Webhook(webhook) => Addressee::Webhook { site: webhook.endpoint.site.clone() },
            Self::Folder(path) => {
                Addressee::Folder { folder: folder::whole_path(path).display().to_string() }
            }
            Self::Marks(_) => MarkSender::recipient(payload),
        }
    }

    /// Returns the destination's receipt.
    pub(super) async fn deliver(
        &self,
        payload: &Arc<ExportPayload>,
        zone: Tz,
        doubt: &WriteInDoubt,
    ) -> Result<Value, Failure> {
        let readable = || ReadableTranscript::for_teacher(payload, payload.locale, zone);
        match self {
            Self::Moodle(moodle) => {
                let note = || {
                    let readable = readable();
                    move |out: &mut dyn Write| readable.write_note(out)
                };
                moodle.deliver(payload, note, doubt).await
            }
            Self::Webhook(webhook) => {
                doubt.set(true);
                let receipt = webhook.deliver(payload).await;
                receipt.inspect_err(|failure| doubt.set(failure.may_have_landed))
            }
            Self::Folder(path) => folder::deliver(path, payload, readable(), doubt).await,
            Self::Marks(marks) => marks.deliver(payload, doubt).await,
        }
    }

    /// Only Moodle and its gradebook can be asked whether they are there, without being sent anything.
    /// A webhook's probe is one of its rows, and comes here only where it has none.
    pub(super) async fn probe(&self) -> Result<(), Failure> {
        match self {
            Self::Moodle(moodle) => moodle.probe().await.map(drop),
            Self::Marks(marks) => marks.probe().await,
            Self::Webhook(_) | Self::Folder(_) => Ok(()),
        }
    }

    pub(super) fn timed_out(&self, timeout: Duration) -> Failure {
        match self {
            Self::Moodle(_) | Self::Marks(_) => moodle::timed_out(timeout),
            Self::Webhook(webhook) => webhook.endpoint.timed_out(timeout),
            Self::Folder(path) => {
                folder::unwritable(path, format!("> {}", humantime::format_duration(timeout)))
            }
        }
    }
}
