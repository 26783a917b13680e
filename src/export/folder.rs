//! A transcript as two files in a folder.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::domain::{Error, ErrorCode, ExportPayload, Failure, SessionId, phrase};
use crate::files::{self, Readers};
use crate::moodle::WriteInDoubt;

/// The page, and the JSON.
fn names(session: SessionId) -> [String; 2] {
    ["html", "json"].map(|kind| format!("{session}.{kind}"))
}

/// The folder's path as it reads from anywhere, for the timeline.
pub(crate) fn whole_path(folder: &Path) -> PathBuf {
    std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned())
}

/// The files that a delivery of `session` to `folder` makes.
pub(crate) fn files_of(folder: &Path, session: SessionId) -> [PathBuf; 2] {
    names(session).map(|name| folder.join(name))
}

/// The JSON comes last, so a program that watches for it finds the page beside it.
pub(super) async fn deliver(
    folder: &Path,
    payload: &ExportPayload,
    page: String,
    doubt: &WriteInDoubt,
) -> Result<Value, Failure> {
    let document = serde_json::to_string_pretty(payload).map_err(|_| Error::internal())? + "\n";
    let mut contents = files_of(folder, payload.session_id).into_iter().zip([page, document]);
    // A thread that is stuck on a disk cannot be called back, so it may still write.
    doubt.set(true);
    let written = tokio::task::spawn_blocking(move || {
        contents.try_for_each(|(path, content)| {
            files::write_atomically(&path, content.as_bytes(), Readers::Any)
        })
    });
    let written = written.await.map_err(|_| Error::internal())?;
    doubt.set(false);
    written.map_err(|cause| unwritable(folder, cause))?;
    let [html, json] = names(payload.session_id);
    Ok(json!({ "files": [json, html] }))
}

/// Writes a hidden file as a transcript would be written, and removes it. It blocks.
pub(crate) fn test(folder: &Path) -> Result<(), Failure> {
    let file = folder.join(format!(".test-{}", uuid::Uuid::now_v7()));
    let written = files::write_atomically(&file, &[b' '; 8 << 10], Readers::Any);
    written.and(files::remove(&file)).map_err(|cause| unwritable(folder, cause))
}

pub(super) fn unwritable(folder: &Path, cause: impl ToString) -> Failure {
    let words = phrase!("folder-unwritable", folder = folder.display(), cause = cause);
    Failure::new(ErrorCode::FolderUnavailable, words)
}
