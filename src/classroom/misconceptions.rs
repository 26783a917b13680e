//! Counts the misconceptions in a class's trusted diagnoses.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::text::fold;
use crate::domain::{SessionId, Understanding};
use crate::persistence::classroom::roster::RosterEntry;
use crate::persistence::sessions::diagnoses::StoredDiagnosis;

#[derive(Debug, Serialize, ToSchema)]
pub(super) struct Misconception {
    /// In a teacher's words, where they have given some for it.
    pub label: String,
    /// Each student who has held it, once.
    pub students: Vec<Holder>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(super) struct Holder {
    session_id: SessionId,
    /// The turn of the message that the quote is from.
    turn_number: u32,
    /// The student's own words. Null where that message raised a concern.
    quote: Option<String>,
    /// No later diagnosis shows that they have left it behind.
    still_holds: bool,
}

/// Wordings that differ only in case, accents, spacing or a full stop are one. Signs count, since
/// `x > 3` is not `x < 3`.
pub(super) fn wording_key(label: &str) -> String {
    fold(label).trim().trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The wording that a diagnosis is counted under, if it is trusted and names a misconception.
pub(super) fn label_of(stored: &StoredDiagnosis) -> Option<&str> {
    let own = stored.diagnosis.misconception.as_deref().filter(|_| stored.diagnosis.trusted)?;
    Some(stored.grouped_as.as_deref().unwrap_or(own))
}

/// For the session and turn of each diagnosis that names a misconception, the turn and the words to show.
#[derive(Default)]
pub(super) struct Quotes(HashMap<(SessionId, u32), (u32, Option<String>)>);

impl Quotes {
    /// `messages` are those of the attempt's student that may be quoted, by turn.
    pub(super) fn add(
        &mut self,
        entry: &RosterEntry,
        messages: &[(u32, String)],
        shown: fn(&str) -> String,
    ) {
        for stored in entry.diagnoses.iter().filter(|it| label_of(it).is_some()) {
            let (turn, quote) = own_words(stored, messages);
            self.0.insert((entry.state.id, stored.turn), (turn, quote.map(shown)));
        }
    }
}

/// The commonest first.
pub(super) fn count(
    attempts: &[&RosterEntry],
    teachers_words: &[String],
    Quotes(mut quotes): Quotes,
) -> Vec<Misconception> {
    let new = |label: &str| Misconception { label: label.into(), students: Vec::new() };
    let mut found: BTreeMap<_, _> =
        teachers_words.iter().map(|it| (wording_key(it), new(it))).collect();
    for entry in attempts {
        // A plea or an "idk" shows no change of mind.
        let mut tries = entry.diagnoses.iter().filter(|it| it.diagnosis.trusted);
        let latest = tries.rfind(|it| it.diagnosis.understanding != Understanding::NoAttempt);
        let held = latest.and_then(label_of).map(wording_key);
        for (stored, label) in entry.diagnoses.iter().filter_map(|it| Some((it, label_of(it)?))) {
            let (key, session_id) = (wording_key(label), entry.state.id);
            let still_holds = held.as_ref() == Some(&key);
            let students = &mut found.entry(key).or_insert_with(|| new(label)).students;
            if students.last().is_none_or(|last| last.session_id != session_id) {
                let (turn_number, quote) =
                    quotes.remove(&(session_id, stored.turn)).unwrap_or((stored.turn, None));
                students.push(Holder { session_id, turn_number, quote, still_holds });
            }
        }
    }
    let mut found: Vec<_> = found.into_values().filter(|it| !it.students.is_empty()).collect();
    found.sort_by_key(|it| Reverse(it.students.len()));
    found
}

/// The diagnosis's quote and the turn that has it, or else the diagnosed message. So only words from
/// `messages` are ever shown.
fn own_words<'a>(
    stored: &'a StoredDiagnosis,
    messages: &'a [(u32, String)],
) -> (u32, Option<&'a str>) {
    let so_far = || messages.iter().rev().filter(|(turn, _)| *turn <= stored.turn);
    let quoted = stored.diagnosis.quote.as_deref().and_then(|quote| {
        so_far().find(|(_, text)| text.contains(quote)).map(|(turn, _)| (*turn, Some(quote)))
    });
    let diagnosed = so_far().find(|(turn, _)| *turn == stored.turn);
    quoted.unwrap_or((stored.turn, diagnosed.map(|(_, text)| text.as_str())))
}
