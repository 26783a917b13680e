//! A transcript as two files in a folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::domain::{ErrorCode, ExportPayload, Failure, SessionId, phrase};
use crate::files::{self, FileVisibility, WriteWith};
use crate::moodle::WriteInDoubt;
use crate::transcript::ReadableTranscript;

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

/// Writes those of a session's files that `is_wanted`, and returns how many. The JSON comes last, so
/// a program that watches for it finds the page beside it.
async fn write(
    folder: &Path,
    (payload, readable): (Arc<ExportPayload>, ReadableTranscript),
    is_wanted: fn(&Path) -> bool,
) -> Result<usize, Failure> {
    let [page, json] = files_of(folder, payload.session_id);
    let written = files::write_on_blocking_thread(move |still_wanted| {
        let put = |path: &Path, write: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
            if !is_wanted(path) {
                return io::Result::Ok(0);
            }
            files::write_atomically_with(path, FileVisibility::Any, |file| {
                write(&mut WriteWith(|bytes: &[u8]| {
                    still_wanted().and_then(|()| file.write_all(bytes))
                }))
            })?;
            Ok(1)
        };
        let write_json = |out: &mut dyn Write| {
            serde_json::to_writer_pretty(&mut *out, &*payload)?;
            out.write_all(b"\n")
        };
        Ok(put(&page, &|out| readable.write_page(out))? + put(&json, &write_json)?)
    });
    written.await.map_err(|cause| unwritable(folder, cause))
}

/// Writes those of a session's files that are not there, and returns how many.
pub(crate) async fn write_missing(
    folder: &Path,
    payload: ExportPayload,
    readable: ReadableTranscript,
) -> Result<usize, Failure> {
    write(folder, (payload.into(), readable), |path| !path.exists()).await
}

pub(super) async fn deliver(
    folder: &Path,
    payload: &Arc<ExportPayload>,
    readable: ReadableTranscript,
    doubt: &WriteInDoubt,
) -> Result<Value, Failure> {
    // A thread that is stuck on a disk cannot be called back, so it may still write.
    doubt.set(true);
    let written = write(folder, (payload.clone(), readable), |_| true).await;
    doubt.set(false);
    written?;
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
