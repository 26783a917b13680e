//! The class as a spreadsheet, in a teacher's words.

use std::collections::HashMap;

use super::Classroom;
use super::class::ClassMember;
use crate::domain::classroom::{EndedBy, Teacher};
use crate::domain::text::fold_name;
use crate::domain::{
    ActivityId, AuditActor, AuditEvent, ExportPayload, Locale, Phrase, Result, SessionStatus,
    Understanding, phrase,
};
use crate::persistence::classroom::roster::RosterEntry;
use crate::persistence::{SlowRead, sessions};
use crate::spreadsheet::{Cell, Delimiter, Spreadsheet};

/// Students whose figures one query reads.
const CHUNK: usize = 100;

impl Classroom {
    /// A row for each student whom they may see, by name, and before it one for each earlier attempt.
    pub(crate) async fn report(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
        actor: AuditActor,
        locale: Locale,
    ) -> Result<Vec<u8>> {
        let class = self.class(id, teacher).await?;
        let mut members = self.members(&class).await?;
        let name = |it: &ClassMember| fold_name(it.student.name.as_ref().unwrap_or(&it.student.id));
        members.sort_by(|a, b| alphanumeric_sort::compare_str(name(a), name(b)));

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
            phrase!("class-csv-max-mark"),
            phrase!("class-csv-comment"),
            phrase!("class-csv-first-understanding"),
            phrase!("class-csv-last-understanding"),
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
        for chunk in members.chunks(CHUNK) {
            let ids: Vec<_> =
                chunk.iter().flat_map(|it| &it.attempts).map(|it| it.state.id).collect();
            let payloads = self
                .persistence
                .read_slowly(SlowRead::Report, move |db| sessions::sizes::summaries(db, &ids))
                .await?;
            let mut payloads: HashMap<_, _> =
                payloads.into_iter().map(|it| (it.session_id, it)).collect();
            for member in chunk {
                if member.attempts.is_empty() {
                    sheet.add_row(not_started(member, locale))?;
                }
                for entry in &member.attempts {
                    // One that is missing has just been erased.
                    if let Some(payload) = payloads.remove(&entry.state.id) {
                        sheet.add_row(row(member, entry, payload, locale))?;
                    }
                }
            }
        }
        let (title, students) = (class.activity.link.title, members.len());
        let event = AuditEvent::ClassDownloaded { activity_id: id, title, students };
        self.persistence.audit(actor, event).await?;
        sheet.finish()
    }
}

type Row = [Cell; 17];

fn not_started(ClassMember { student, .. }: &ClassMember, locale: Locale) -> Row {
    let progress = locale.say(&phrase!("class-csv-not-started"));
    let mut known =
        [student.name.clone(), student.external_id.clone(), None, Some(progress)].into_iter();
    std::array::from_fn(|_| Cell::Text(known.next().flatten()))
}

fn row(member: &ClassMember, entry: &RosterEntry, payload: ExportPayload, locale: Locale) -> Row {
    let ExportPayload { student, question, metrics, .. } = payload;
    let mark = member.mark.as_ref().filter(|mark| mark.session_id == entry.state.id);
    let (score, diagnosed) = (mark.and_then(|mark| mark.score), entry.progress());
    let reading = |it: Option<_>| Cell::Text(it.map(|it| locale.say(&understanding(it))));
    [
        Cell::Text(student.name),
        Cell::Text(student.external_id),
        Cell::Text(student.email),
        Cell::text(locale.say(&progress(entry))),
        Cell::Number(score.map(|score| score.points)),
        Cell::Number(score.map(|score| score.max_mark)),
        Cell::Text(mark.and_then(|mark| mark.comment.clone())),
        reading(diagnosed.first()),
        reading(diagnosed.last()),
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

fn understanding(reading: Understanding) -> Phrase {
    match reading {
        Understanding::Correct => phrase!("class-csv-correct"),
        Understanding::Partial => phrase!("class-csv-partial"),
        Understanding::Misconception => phrase!("class-csv-misconception"),
        Understanding::NoAttempt => phrase!("class-csv-no-attempt"),
    }
}

fn progress(RosterEntry { state, .. }: &RosterEntry) -> Phrase {
    match state.status {
        _ if state.student_messages == 0 => phrase!("class-csv-only-opened"),
        _ if state.is_set_aside => phrase!("class-csv-earlier-attempt"),
        SessionStatus::Active => phrase!("class-csv-in-progress"),
        SessionStatus::Abandoned => phrase!("class-csv-left-unfinished"),
        _ => phrase!("class-csv-has-finished"),
    }
}

fn ended_by(who: EndedBy) -> Phrase {
    match who {
        EndedBy::LastTurn => phrase!("class-csv-by-last-turn"),
        EndedBy::ClosingTime => phrase!("class-csv-by-closing-time"),
        EndedBy::Student => phrase!("class-csv-by-student"),
        EndedBy::Teacher => phrase!("class-csv-by-teacher"),
        EndedBy::School => phrase!("class-csv-by-school"),
    }
}
