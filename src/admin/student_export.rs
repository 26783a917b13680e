//! All that is stored of one person, as one JSON document.
//!
//! It is made in pieces, so only one session is in memory at a time. The last piece has
//! `"is_complete": true` and the closing brace, so a part of the document is never valid JSON.

use std::io::{self, Write};
use std::path::PathBuf;

use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use tokio::sync::OwnedSemaphorePermit;

use super::erase;
use crate::app::Organizer;
use crate::domain::{
    AuditActor, AuditEvent, Error, ErrorCode, Locale, Result, SessionId, Time, limits, phrase,
};
use crate::erasure::seal::fingerprint;
use crate::files::WriteWith;
use crate::outbound::Body;
use crate::persistence::personal_data::{self, PersonRecord};
use crate::persistence::{SlowRead, erasure};

/// A piece of the document, and the permits to hold until it has been written.
pub(crate) type ExportPiece = (Body, Vec<OwnedSemaphorePermit>);

/// All that comes before the sessions.
#[derive(Serialize)]
struct Heading {
    about: String,
    left_out: String,
    student_id: String,
    exported_at: Time,
    files_in_export_folder: Vec<String>,
    copies_delivered_elsewhere: Vec<String>,
    #[serde(flatten)]
    person: PersonRecord,
}

/// The export is in the audit log before there is any piece of it.
pub(crate) async fn export_student(
    organizer: Organizer,
    student: String,
    actor: AuditActor,
    locale: Locale,
) -> Result<impl Stream<Item = Result<ExportPiece>>> {
    // An error does not repeat the id, because a caller may log it.
    let unknown = |words| Error::new(ErrorCode::NotFound, words);
    limits::check_id("student_id", Some(&student))?;
    if student.is_empty() {
        return Err(unknown(phrase!("student-export-unknown")));
    }
    let (persistence, who) = (organizer.persistence(), student.clone());
    let survey = erase::survey(&organizer, &student).await?;
    let read = persistence.read_slowly(SlowRead::Report, move |db| {
        Ok((personal_data::of_person(db, &who)?, erasure::sessions_of(db, &who)?, db.now()?))
    });
    let (person, sessions, exported_at) = read.await?;
    if survey.is_empty() && person.is_empty() {
        return Err(unknown(match survey.erased_at {
            Some(at) => phrase!("student-export-erased", day = at.date_naive()),
            None => phrase!("student-export-unknown"),
        }));
    }
    let event = AuditEvent::StudentExported {
        student_hash: fingerprint(&student),
        sessions: sessions.len(),
    };
    persistence.audit(actor, event).await?;

    let path = |file: &PathBuf| file.display().to_string();
    let heading = Heading {
        about: locale.say(&phrase!("student-export-about")),
        left_out: locale.say(&phrase!("student-export-left-out")),
        student_id: student,
        exported_at,
        files_in_export_folder: survey.files.iter().map(path).collect(),
        copies_delivered_elsewhere: survey.copies.iter().map(|copy| locale.say(copy)).collect(),
        person,
    };
    let heading = serde_json::to_string_pretty(&heading).map_err(Error::internal)?;
    let opening =
        format!("{},\n  \"sessions\": [", heading.strip_suffix("\n}").unwrap_or(&heading));
    let text = |text: String| stream::iter([Ok((Body::from(text), Vec::new()))]);
    let sessions = stream::iter(sessions)
        .enumerate()
        .then(move |(place, id)| session_piece(organizer.clone(), id, place == 0));
    Ok(text(opening).chain(sessions).chain(text("\n  ],\n  \"is_complete\": true\n}\n".into())))
}

async fn session_piece(organizer: Organizer, id: SessionId, is_first: bool) -> Result<ExportPiece> {
    let permits = organizer.turn_to_read(id).await?;
    let read = move |db: &mut _| personal_data::of_session(db, id);
    let session = organizer.persistence().read_slowly(SlowRead::Report, read).await?;
    let session = session
        .ok_or_else(|| Error::new(ErrorCode::NotFound, phrase!("student-export-changed")))?;
    let write = move |out: &mut dyn Write| {
        out.write_all(if is_first { b"\n    " } else { b",\n    " })?;
        // A line break in a text is escaped, so each one here is part of the layout.
        let indented = WriteWith(|bytes: &[u8]| {
            bytes.split_inclusive(|byte| *byte == b'\n').try_for_each(|line| {
                out.write_all(line)?;
                if line.ends_with(b"\n") { out.write_all(b"    ") } else { Ok(()) }
            })
        });
        serde_json::to_writer_pretty(indented, &session).map_err(io::Error::from)
    };
    Ok((Body::written_by(write).await?, permits))
}
