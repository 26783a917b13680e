//! Where a session's transcript has gone, or may have, that an erasure cannot reach.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::config::Config;
use crate::domain::{
    Destination, ErrorCode, ExportStatus, Named, Phrase, Time, TimelineItem, phrase,
};
use crate::export::folder;
use crate::persistence::erasure::{HeldSession, StoredCounts};

/// The files in `found` are not listed, since the erasure removes them.
pub(crate) fn of_all(held: &StoredCounts, found: &[PathBuf], config: &Config) -> Vec<Phrase> {
    held.sessions.iter().flat_map(|session| of(session, found, config)).collect()
}

/// Whether a copy that was listed earlier is one of these files.
pub(crate) fn is_among(copy: &Phrase, found: &[PathBuf]) -> bool {
    let session = copy.args.get("session").and_then(|id| id.parse().ok());
    let files =
        copy.args.get("place").zip(session).map(|(at, id)| folder::files_of(Path::new(at), id));
    files.iter().flatten().any(|file| found.contains(file))
}

fn of(session: &HeldSession, found: &[PathBuf], config: &Config) -> Vec<Phrase> {
    let deliveries = Destination::ALL.iter().map(|&destination| SessionDelivery {
        session,
        destination,
        config,
    });
    deliveries.flat_map(|delivery| delivery.copies(found)).collect()
}

/// One session's way to one destination.
struct SessionDelivery<'a> {
    session: &'a HeldSession,
    destination: Destination,
    config: &'a Config,
}

#[derive(Clone, PartialEq)]
struct CopyLocation {
    place: String,
    /// The user and the course, for a note or a mark.
    person: Option<(String, String)>,
}

impl SessionDelivery<'_> {
    fn copies(&self, found: &[PathBuf]) -> Vec<Phrase> {
        let confirmed = self.entries().filter(|entry| entry.kind == "export_delivered");
        let confirmed = confirmed.map(|entry| (self.address_in(entry), Some(entry)));
        let doubtful = self.doubtful_addresses().into_iter().map(|address| (address, None));
        let (mut seen, mut copies) = (Vec::new(), Vec::new());
        for (address, confirmation) in confirmed.chain(doubtful) {
            let files = folder::files_of(Path::new(&address.place), self.session.id);
            if !seen.contains(&address) && !files.iter().any(|file| found.contains(file)) {
                seen.push(address.clone());
                copies.push(self.describe(address, confirmation));
            }
        }
        copies
    }

    /// Whom a write may have reached with no word of it coming back. After a correction that can be
    /// somebody else than the user who has the confirmed note.
    fn doubtful_addresses(&self) -> Vec<CopyLocation> {
        let Self { session, destination, config } = *self;
        let row = session.exports.iter().find(|row| row.destination == destination);
        // An unknown outcome leaves a wait behind. A webhook or a mark may arrive whatever the answer.
        let may_have_landed = row.is_some_and(|row| row.not_before.is_some())
            || matches!(destination, Destination::Webhook | Destination::LtiScore);
        let attempts = self.entries().filter(|entry| may_have_landed && is_unconfirmed(entry));
        let mut addresses: Vec<_> = attempts.map(|entry| self.address_in(entry)).collect();
        if row.is_some_and(|row| row.status == ExportStatus::Processing) {
            addresses.push(self.address_at(Time::MAX_UTC));
        }
        let applies = row.is_some()
            || config.routing().destinations().contains(&destination)
            || (destination == Destination::LtiScore && session.is_launched);
        // The export folder needs no guess, since the erasure looks there.
        let restored_at =
            session.restored_at.filter(|_| applies && destination != Destination::Folder);
        let was_delivered_before = |at: &Time| {
            self.entries().any(|entry| entry.kind == "export_delivered" && entry.at < *at)
        };
        addresses.extend(
            restored_at.filter(|at| !was_delivered_before(at)).map(|at| self.address_at(at)),
        );
        addresses
    }

    fn entries(&self) -> impl DoubleEndedIterator<Item = &TimelineItem> {
        let is_own = |entry: &&TimelineItem| {
            entry.data.get("destination").is_some_and(|name| name == self.destination.name())
        };
        self.session.traces.iter().filter(is_own)
    }

    /// An attempt that was cut short names no recipient.
    fn address_in(&self, entry: &TimelineItem) -> CopyLocation {
        recipient(entry).unwrap_or_else(|| self.address_at(entry.at))
    }

    /// Where an attempt at that time went, with the later corrections taken back.
    fn address_at(&self, time: Time) -> CopyLocation {
        let Self { session, destination, config } = *self;
        let then = |field: &str, now: &Option<String>| {
            let mut later = session.traces.iter().filter(|entry| entry.at > time);
            let change = later.find_map(|entry| entry.data.get("changes")?.get(field));
            change.map_or(now.clone(), |change| text(change, "/from")).unwrap_or_default()
        };
        let is_personal = destination == Destination::LtiScore
            || (destination == Destination::Moodle && config.moodle.function.is_none());
        let place = self.entries().rev().find_map(recipient).map(|known| known.place);
        CopyLocation {
            place: place.or(config.address_of(destination)).unwrap_or_default(),
            person: is_personal.then(|| {
                (
                    then("student.external_id", &session.user),
                    then("chapter.course_id", &session.course),
                )
            }),
        }
    }

    fn describe(&self, address: CopyLocation, confirmation: Option<&TimelineItem>) -> Phrase {
        let (session, destination, place) = (self.session.id, self.destination, address.place);
        let note = confirmation.map(|entry| text(&entry.data, "/receipt/note_id"));
        match (note, address.person) {
            (Some(Some(note)), Some((user, course))) => phrase!(
                "copy-note",
                session = session,
                place = place,
                note = note,
                user = user,
                course = course
            ),
            (Some(_), Some((user, course))) => {
                phrase!(
                    "copy-score",
                    session = session,
                    place = place,
                    user = user,
                    course = course
                )
            }
            (Some(_), None) if destination == Destination::Folder => {
                phrase!("copy-not-found", session = session, place = place)
            }
            (Some(_), None) => {
                phrase!(
                    "copy-delivered",
                    session = session,
                    destination = destination,
                    place = place
                )
            }
            (None, Some((user, course))) => phrase!(
                "copy-unconfirmed-on-user",
                session = session,
                destination = destination,
                place = place,
                user = user,
                course = course
            ),
            (None, None) => {
                phrase!(
                    "copy-unconfirmed",
                    session = session,
                    destination = destination,
                    place = place
                )
            }
        }
    }
}

/// Whether it tells of an attempt that ended with neither a confirmation nor Moodle's clear refusal.
fn is_unconfirmed(entry: &TimelineItem) -> bool {
    let is = |path, wanted: &str| entry.data.pointer(path).is_some_and(|value| value == wanted);
    match entry.kind.as_str() {
        "export_failed" => !is("/error/code", ErrorCode::MoodleInvalidPayload.name()),
        _ => is("/reason", "interrupted"),
    }
}

fn recipient(entry: &TimelineItem) -> Option<CopyLocation> {
    let recipient = entry.data.get("recipient")?;
    let field = |path| text(recipient, path);
    Some(CopyLocation {
        place: field("/site").or(field("/folder"))?,
        person: field("/user").map(|user| (user, field("/course_id").unwrap_or_default())),
    })
}

fn text(value: &Value, path: &str) -> Option<String> {
    match value.pointer(path)? {
        Value::String(text) => Some(text.clone()),
        Value::Null => None,
        other => Some(other.to_string()),
    }
}
