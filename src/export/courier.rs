//! How each destination takes a transcript.

use std::path::{Path, PathBuf};

use chrono_tz::Tz;
use serde_json::{Value, json};

use crate::config::Config;
use crate::domain::{Destination, Error, ErrorCode, ExportPayload, Failure, Recipient, phrase};
use crate::files::{self, Readers};
use crate::moodle::{Moodle, WriteInDoubt};
use crate::transcript::Sheet;

pub(super) enum Courier {
    Moodle(Box<Moodle>),
    Folder(PathBuf),
}

impl Courier {
    /// `None` for a destination that the settings lack.
    pub(super) fn new(destination: Destination, config: &Config) -> Option<Self> {
        match destination {
            Destination::Moodle => Moodle::new(&config.moodle).map(Box::new).map(Self::Moodle),
            Destination::Folder => Some(Self::Folder(config.export_folder())),
        }
    }

    pub(super) fn recipient(&self, payload: &ExportPayload) -> Recipient {
        match self {
            Self::Moodle(moodle) => moodle.recipient(payload),
            Self::Folder(folder) => Recipient::Folder { folder: folder.display().to_string() },
        }
    }

    /// Returns the destination's receipt.
    pub(super) async fn deliver(
        &self,
        payload: &ExportPayload,
        zone: Tz,
        doubt: &WriteInDoubt,
    ) -> Result<Value, Failure> {
        let sheet = || Sheet::for_teacher(payload, payload.locale, zone);
        match self {
            Self::Moodle(moodle) => moodle.deliver(payload, || sheet().to_note(), doubt).await,
            Self::Folder(folder) => write_files(folder, payload, sheet().to_page(), doubt).await,
        }
    }

    pub(super) fn timed_out(&self, timeout: std::time::Duration) -> Failure {
        let timeout = humantime::format_duration(timeout);
        match self {
            Self::Moodle(_) => {
                Failure::new(ErrorCode::MoodleTimeout, phrase!("moodle-timeout", timeout = timeout))
            }
            Self::Folder(folder) => unwritable(folder, format!("> {timeout}")),
        }
    }
}

/// The JSON comes last, so a program that watches for it finds the page beside it.
async fn write_files(
    folder: &Path,
    payload: &ExportPayload,
    page: String,
    doubt: &WriteInDoubt,
) -> Result<Value, Failure> {
    let [html, json] = ["html", "json"].map(|kind| format!("{}.{kind}", payload.session_id));
    let document = serde_json::to_string_pretty(payload).map_err(|_| Error::internal())? + "\n";
    let contents = [(folder.join(&html), page), (folder.join(&json), document)];
    // A thread that is stuck on a disk cannot be called back, so it may still write.
    doubt.set(true);
    let written = tokio::task::spawn_blocking(move || {
        contents.iter().try_for_each(|(path, content)| {
            files::write_atomically(path, content.as_bytes(), Readers::Any)
        })
    });
    let written = written.await.map_err(|_| Error::internal())?;
    doubt.set(false);
    written.map_err(|cause| unwritable(folder, cause))?;
    Ok(json!({ "files": [json, html] }))
}

fn unwritable(folder: &Path, cause: impl ToString) -> Failure {
    let words = phrase!("folder-unwritable", folder = folder.display(), cause = cause);
    Failure::new(ErrorCode::FolderUnavailable, words)
}
