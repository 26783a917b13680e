//! The class as a spreadsheet, in a teacher's words.

use std::collections::HashMap;

use super::Classroom;
use crate::domain::classroom::{EndedBy, Teacher};
use crate::domain::text::fold_name;
use crate::domain::{ActivityId, ExportPayload, Locale, Phrase, Result, SessionStatus, phrase};
use crate::persistence::classroom::roster::RosterEntry;
use crate::persistence::sessions;
use crate::spreadsheet::{Cell, Delimiter, Spreadsheet};

/// Transcripts in memory at once.
const CHUNK: usize = 100;

impl Classroom {
    /// A row for each attempt that they may see, by the student's name and then oldest first.
    pub(crate) async fn report(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
        locale: Locale,
    ) -> Result<Vec<u8>> {
        let (mut entries, marks) = self.visible(id, teacher).await?;
        let is_listed =
            |entry: &RosterEntry| entry.state.student_messages > 0 || !entry.state.is_set_aside;
        entries.retain(|entry| !entry.state.is_trial && is_listed(entry));
        let name = |entry: &RosterEntry| {
            fold_name(entry.student.name.as_ref().unwrap_or(&entry.student.id))
        };
        entries.sort_by(|a, b| alphanumeric_sort::compare_str(name(a), name(b)));
        let marks: HashMap<_, _> =
            marks.iter().map(|it| (it.session_id, it.score.points)).collect();

        let delimiter = match locale {
            Locale::En => Delimiter::Comma,
            Locale::PtBr => Delimiter::Semicolon,
        };
        let zone = self.config.timezone;
        let mut sheet = Spreadsheet::new(Vec::new(), delimiter, zone)?;
        let headings = [
            phrase!("class-csv-name"),
            phrase!("class-csv-user"),
            phrase!("class-csv-email"),
            phrase!("class-csv-progress"),
            phrase!("class-csv-mark"),
            phrase!("class-csv-messages"),
            phrase!("class-csv-words"),
            phrase!("class-csv-opened", zone = zone),
            phrase!("class-csv-finished", zone = zone),
            phrase!("class-csv-ended-by"),
            phrase!("class-csv-question"),
            phrase!("class-csv-ai-probability"),
            phrase!("class-csv-flags"),
        ];
        sheet.add_row(headings.map(|heading| Cell::text(locale.say(&heading))))?;
        for chunk in entries.chunks(CHUNK) {
            let ids: Vec<_> = chunk.iter().map(|entry| entry.state.id).collect();
            let payloads = self.persistence.read(move |db| sessions::payloads(db, &ids)).await?;
            let mut payloads: HashMap<_, _> =
                payloads.into_iter().map(|it| (it.session_id, it)).collect();
            for entry in chunk {
                // One that is missing has just been erased.
                if let Some(payload) = payloads.remove(&entry.state.id) {
                    sheet.add_row(row(
                        entry,
                        payload,
                        marks.get(&entry.state.id).copied(),
                        locale,
                    ))?;
                }
            }
        }
        sheet.finish()
    }
}

fn row(
    entry: &RosterEntry,
    payload: ExportPayload,
    mark: Option<f64>,
    locale: Locale,
) -> [Cell; 13] {
    let ExportPayload { student, question, metrics, .. } = payload;
    [
        Cell::Text(student.name),
        Cell::Text(student.external_id),
        Cell::Text(student.email),
        Cell::text(locale.say(&progress(entry))),
        Cell::Number(mark),
        Cell::count(u64::from(entry.state.student_messages)),
        Cell::count(metrics.total_words_student),
        Cell::Time(Some(entry.state.created_at)),
        Cell::Time(entry.state.completed_at),
        Cell::Text(entry.ended_by.map(|who| locale.say(&ended_by(who)))),
        Cell::Text(question.and_then(|question| question.text)),
        Cell::Number(metrics.avg_ai_probability),
        Cell::text(metrics.flags_triggered.join(", ")),
    ]
}

fn progress(RosterEntry { state, .. }: &RosterEntry) -> Phrase {
    match state.status {
        _ if state.is_set_aside => phrase!("class-csv-earlier-attempt"),
        _ if state.student_messages == 0 => phrase!("class-csv-only-opened"),
        SessionStatus::Active => phrase!("class-csv-in-progress"),
        SessionStatus::Abandoned => phrase!("class-csv-left-unfinished"),
        _ => phrase!("class-csv-has-finished"),
    }
}

fn ended_by(who: EndedBy) -> Phrase {
    match who {
        EndedBy::LastTurn => phrase!("class-csv-by-last-turn"),
        EndedBy::Student => phrase!("class-csv-by-student"),
        EndedBy::Teacher => phrase!("class-csv-by-teacher"),
        EndedBy::School => phrase!("class-csv-by-school"),
    }
}
