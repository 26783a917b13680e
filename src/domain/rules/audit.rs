//! Checks a stored session against the rules, by working out again what it must hold.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::domain::SessionStatus::{Abandoned, Active, Completed, ExportFailed, Exported};
use crate::domain::{
    Artifact, Destination, ExportRow, ExportStatus, Message, Phrase, Role, SessionState,
    SessionStatus, TimelineItem, phrase,
};

/// The arrows of the state diagram.
const MOVES: [(SessionStatus, SessionStatus); 7] = [
    (Active, Abandoned),
    (Abandoned, Active),
    (Active, Completed),
    (Abandoned, Completed),
    (Completed, ExportFailed),
    (Completed, Exported),
    (ExportFailed, Exported),
];

/// All that is stored of one session, from one snapshot.
#[derive(Debug)]
pub(crate) struct SessionSnapshot {
    pub state: SessionState,
    pub messages: Vec<Message>,
    pub exports: Vec<ExportRow>,
    /// Oldest first.
    pub artifacts: Vec<Artifact>,
    /// Oldest first.
    pub timeline: Vec<TimelineItem>,
}

#[derive(Default)]
struct Inconsistencies(Vec<Phrase>);

impl Inconsistencies {
    fn unless(&mut self, holds: bool, breach: impl FnOnce() -> Phrase) {
        self.0.extend((!holds).then(breach));
    }

    fn compare<T: PartialEq + serde::Serialize>(&mut self, field: &str, stored: T, expected: T) {
        self.unless(stored == expected, || {
            phrase!(
                "breach-value",
                field = field,
                stored = json!(stored),
                expected = json!(expected)
            )
        });
    }

    /// `field` must be set exactly where `is_wanted`.
    fn presence(&mut self, field: &str, is_set: bool, is_wanted: bool, status: impl ToString) {
        self.unless(is_set == is_wanted, || {
            phrase!("breach-presence", field = field, status = status)
        });
    }
}

impl SessionSnapshot {
    /// Each way in which the session breaks the rules.
    pub(crate) fn breaches(&self) -> Vec<Phrase> {
        let mut found = Inconsistencies::default();
        self.check_slots(&mut found);
        self.check_counters(&mut found);
        self.check_state(&mut found);
        self.check_history(&mut found);
        self.check_arrivals(&mut found);
        self.check_artifacts(&mut found);
        for row in &self.exports {
            self.check_row(row, &mut found);
        }
        found.0
    }

    fn check_slots(&self, found: &mut Inconsistencies) {
        let slot = |data: &Value| (field(data, "turn_number").clone(), field(data, "role").clone());
        let saves = self.entries("message_saved");
        let mut saves: BTreeMap<_, _> =
            saves.map(|data| (field(data, "message_id").to_string(), slot(data))).collect();
        let mut slots = BTreeSet::new();
        for message in &self.messages {
            let (turn, role) = (message.turn_number, message.role);
            let is_in_range = (1..=self.state.last_turn().unwrap_or(u32::MAX)).contains(&turn);
            let is_sound = !message.content.trim().is_empty()
                && message.analysis.ai_probability.is_none_or(|p| (0.0..=1.0).contains(&p));
            found.unless(is_in_range && slots.insert(message.slot()), || {
                phrase!("breach-slot", turn = turn, role = role)
            });
            found.unless(is_sound, || phrase!("breach-message", turn = turn, role = role));
            let save = saves.remove(&json!(message.id).to_string());
            found.unless(save == Some((json!(turn), json!(role))), || {
                phrase!("breach-unrecorded", turn = turn, role = role)
            });
        }
        for (turn, role) in saves.into_values() {
            found.0.push(phrase!(
                "breach-lost",
                turn = turn,
                role = role.as_str().unwrap_or_default()
            ));
        }
    }

    fn check_counters(&self, found: &mut Inconsistencies) {
        let state = &self.state;
        let by = |role| self.messages.iter().filter(move |message| message.role == role);
        let asked: BTreeSet<_> = by(Role::Student).map(|message| message.turn_number).collect();
        let overtaken = by(Role::Tutor).filter(|message| !asked.contains(&message.turn_number));
        let left =
            state.last_turn().map(|turns| turns.saturating_sub(by(Role::Tutor).count() as u32));
        let has_ended = state.status.has_ended();

        found.presence(
            "max_turns",
            state.max_turns.is_some(),
            state.mode.has_fixed_turns(),
            state.mode,
        );
        found.compare(
            "interactions_remaining",
            state.interactions_remaining,
            left.map(|left| if has_ended { 0 } else { left }),
        );
        found.compare(
            "student_messages",
            state.student_messages as usize,
            by(Role::Student).count(),
        );
        let given = self.entries("extra_turn_given").count();
        found.compare("extra_turns", state.extra_turns.total as usize, given);
        found.compare("overtaken_turns", state.overtaken_turns as usize, overtaken.count());
        found.compare(
            "flagged",
            state.flagged,
            by(Role::Student).any(|m| !m.analysis.flags.is_empty()),
        );
        found.unless(has_ended || left != Some(0), || phrase!("breach-not-ended"));
        found
            .unless(!has_ended || left == Some(0) || !asked.is_empty(), || phrase!("breach-empty"));
    }

    fn check_state(&self, found: &mut Inconsistencies) {
        let (state, rows) = (&self.state, || self.exports.iter());
        let status = state.status;
        found.presence("completed_at", state.completed_at.is_some(), status.has_ended(), status);
        found.presence("exported_at", state.exported_at.is_some(), status == Exported, status);
        found.compare(
            "retry_count",
            state.retry_count,
            rows().map(|row| row.retry_count).max().unwrap_or(0),
        );

        // The transaction that ends a session gives its time to the rows that it queues.
        let was_queued_with_end = rows().any(|row| Some(row.created_at) == state.completed_at);
        let is_deliverable = status.has_ended() && !state.is_trial;
        found.unless(!is_deliverable || was_queued_with_end, || phrase!("breach-not-queued"));
        found.unless(!state.is_trial || self.exports.is_empty(), || phrase!("breach-trial-queued"));

        let is_delivered = |row: &ExportRow| row.status == ExportStatus::Delivered;
        let is_settled =
            |row: &ExportRow| is_delivered(row) || row.status == ExportStatus::Cancelled;
        let is_done = rows().any(is_delivered) && rows().all(is_settled);
        let has_failed = self.entries("export_failed").next().is_some();
        let fits_rows = match status {
            Active | Abandoned => self.exports.is_empty(),
            Completed => !is_done && !has_failed,
            ExportFailed => !is_done && has_failed,
            // A backfill or a replay may open a row afterwards.
            Exported => {
                rows().any(is_delivered)
                    && rows().all(|row| is_settled(row) || self.was_opened_after_export(row))
            }
        };
        found.unless(fits_rows, || phrase!("breach-status", status = status));
    }

    fn was_opened_after_export(&self, row: &ExportRow) -> bool {
        let is_export = |item: &&TimelineItem| {
            item.kind == "status_changed" && *field(&item.data, "to") == json!(Exported)
        };
        let mut later = self.timeline.iter().skip_while(|item| !is_export(item));
        later.any(|item| opens_row(item) && is_about(item, row))
    }

    fn check_history(&self, found: &mut Inconsistencies) {
        let begins_well = self.timeline.first().is_some_and(|item| item.kind == "session_created");
        found.unless(begins_well && self.entries("session_created").count() == 1, || {
            phrase!("breach-beginning")
        });

        let mut reached = json!(Active);
        for change in self.entries("status_changed") {
            let (from, to) = (field(change, "from"), field(change, "to"));
            let is_move = MOVES.iter().any(|(a, b)| (&json!(a), &json!(b)) == (from, to));
            found.unless(is_move && *from == reached, || {
                phrase!("breach-move", from = reached, to = to)
            });
            reached = to.clone();
        }
        found.compare("status", json!(self.state.status), reached);
        found.compare(
            "count(export_queue)",
            self.exports.len(),
            self.entries("export_queued").count(),
        );
    }

    /// An ended session takes only an overtaken student's message, and only before any attempt.
    fn check_arrivals(&self, found: &mut Inconsistencies) {
        let (mut status, mut was_tried, mut answered) = (&json!(Active), false, BTreeSet::new());
        for TimelineItem { kind, data, .. } in &self.timeline {
            match kind.as_str() {
                "status_changed" => status = field(data, "to"),
                "export_delivered" | "export_failed" => was_tried = true,
                "message_saved" => {
                    let (turn, role) = (
                        field(data, "turn_number"),
                        field(data, "role").as_str().unwrap_or_default(),
                    );
                    let is_awaited =
                        status == "completed" && !was_tried && answered.contains(&turn.as_u64());
                    found.unless(status == "active" || is_awaited, || {
                        phrase!("breach-too-late", turn = turn, role = role)
                    });
                    answered.extend((role == "tutor").then(|| turn.as_u64()));
                }
                _ => {}
            }
        }
    }

    fn check_artifacts(&self, found: &mut Inconsistencies) {
        let entry = |it: &Artifact| json!({ "turn_number": it.turn_number, "kind": it.kind, "version": it.version });
        let stored: Vec<_> = self.artifacts.iter().map(entry).collect();
        found.compare("artifacts", stored, self.entries("artifact_added").cloned().collect());
    }

    fn check_row(&self, row: &ExportRow, found: &mut Inconsistencies) {
        let (status, column) =
            (row.status, |name| format!("export_queue[{}].{name}", row.destination));
        found.presence(
            &column("next_retry_at"),
            row.next_retry_at.is_some(),
            status.is_waiting(),
            status,
        );
        found.presence(
            &column("lease_expires_at"),
            row.lease_expires_at.is_some(),
            status == ExportStatus::Processing,
            status,
        );
        found.presence(
            &column("receipt"),
            row.receipt.is_some(),
            status == ExportStatus::Delivered,
            status,
        );

        let history: Vec<_> = self.timeline.iter().filter(|item| is_about(item, row)).collect();
        let since_opened = history.iter().rev().take_while(|item| !opens_row(item));
        let failures = since_opened.filter(|item| item.kind == "export_failed").count();
        found.compare(&column("retry_count"), row.retry_count as usize, failures);

        let told = history.last().map(|item| match item.kind.as_str() {
            "export_delivered" => ExportStatus::Delivered,
            "export_cancelled" => ExportStatus::Cancelled,
            "export_failed" if field(&item.data, "next_retry_at").is_null() => ExportStatus::Dead,
            // A claim is not in the timeline until it has its outcome.
            _ if status == ExportStatus::Processing => status,
            _ if failures > 0 => ExportStatus::Failed,
            _ => ExportStatus::Pending,
        });
        found.compare(&column("status"), Some(status), told);
        // Only a mark is ever sent again, and then its row is opened anew.
        let is_mark = row.destination == Destination::LtiScore;
        let relevant = history.iter().rev().take_while(|item| !(is_mark && opens_row(item)));
        let deliveries = relevant.filter(|item| item.kind == "export_delivered").count();
        found.unless(deliveries <= 1, || {
            phrase!("breach-delivered-twice", destination = row.destination)
        });
    }

    fn entries(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.timeline.iter().filter(move |item| item.kind == kind).map(|item| &item.data)
    }
}

fn field<'a>(data: &'a Value, name: &str) -> &'a Value {
    data.get(name).unwrap_or(&Value::Null)
}

fn is_about(item: &TimelineItem, row: &ExportRow) -> bool {
    *field(&item.data, "destination") == json!(row.destination)
}

/// Whether the entry starts a row's attempts from zero.
fn opens_row(item: &TimelineItem) -> bool {
    item.kind == "export_queued" || field(&item.data, "reason") == "replayed"
}
