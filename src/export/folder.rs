//! A transcript as two files in a folder.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::domain::{Error, ErrorCode, ExportPayload, Failure, SessionId, phrase};
use crate::files::{self, FileVisibility};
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

/// Each file with its text. The JSON comes last, so a program that watches for it finds the page
/// beside it.
fn contents(
    folder: &Path,
    payload: &ExportPayload,
    page: String,
) -> Result<impl Iterator<Item = (PathBuf, String)> + use<>, Failure> {
    let document = serde_json::to_string_pretty(payload).map_err(Error::internal)? + "\n";
    Ok(files_of(folder, payload.session_id).into_iter().zip([page, document]))
}

/// Writes those of a session's files that are not there, and returns how many. It blocks.
pub(crate) fn write_missing(
    folder: &Path,
    payload: &ExportPayload,
    page: String,
) -> Result<usize, Failure> {
    let mut missing = contents(folder, payload, page)?.filter(|(path, _)| !path.exists());
    let written = missing.try_fold(0, |count, (path, content)| {
        files::write_atomically(&path, content.as_bytes(), FileVisibility::Any).map(|()| count + 1)
    });
    written.map_err(|cause| unwritable(folder, cause))
}

pub(super) async fn deliver(
    folder: &Path,
    payload: &ExportPayload,
    page: String,
    doubt: &WriteInDoubt,
) -> Result<Value, Failure> {
    let mut contents = contents(folder, payload, page)?;
    // A thread that is stuck on a disk cannot be called back, so it may still write.
    doubt.set(true);
    let written = tokio::task::spawn_blocking(move || {
        contents.try_for_each(|(path, content)| {
            files::write_atomically(&path, content.as_bytes(), FileVisibility::Any)
        })
    });
    let written = written.await.map_err(Error::internal)?;
    doubt.set(false);
    written.map_err(|cause| unwritable(folder, cause))?;
    let [html, json] = names(payload.session_id);
    Ok(json!({ "files": [json, html] }))
}

/// Fails unless a transcript could be written to `folder`. It blocks.
pub(crate) fn test(folder: &Path) -> Result<(), Failure> {
    files::try_writing_in(folder).map_err(|cause| unwritable(folder, cause))
}

pub(super) fn unwritable(folder: &Path, cause: impl ToString) -> Failure {
    let words = phrase!("folder-unwritable", folder = folder.display(), cause = cause);
    Failure::new(ErrorCode::FolderUnavailable, words)
}
