//! `organizer session report`: a row for each session. Programs read its headings, so they stay.

use std::collections::HashMap;
use std::io::Write;

use crate::app::Organizer;
use crate::domain::{AuditEvent, ExportPayload, PageRequest, Result, SessionState};
use crate::erasure::seal::fingerprint;
use crate::persistence::sessions::{self, SessionFilter};
use crate::spreadsheet::{Cell, Delimiter, Spreadsheet};

/// Sessions in memory at once.
const PAGE: u32 = 200;

type ReportColumn = (&'static str, fn(&SessionState, &ExportPayload) -> Cell);

const COLUMNS: [ReportColumn; 22] = [
    ("session_id", |s, _| Cell::text(s.id)),
    ("student_id", |_, p| Cell::text(&p.student.id)),
    ("student_name", |_, p| Cell::Text(p.student.name.clone())),
    ("student_external_id", |_, p| Cell::Text(p.student.external_id.clone())),
    ("student_email", |_, p| Cell::Text(p.student.email.clone())),
    ("course_id", |_, p| Cell::Text(p.chapter.clone().and_then(|c| c.course_id))),
    ("chapter_id", |_, p| Cell::Text(p.chapter.clone().and_then(|c| c.id))),
    ("chapter_title", |_, p| Cell::Text(p.chapter.clone().and_then(|c| c.title))),
    ("question", |_, p| Cell::Text(p.question.clone().and_then(|q| q.text))),
    ("mode", |s, _| Cell::text(s.mode)),
    ("status", |s, _| Cell::text(s.status)),
    ("started_at", |s, _| Cell::Time(Some(s.created_at))),
    ("completed_at", |s, _| Cell::Time(s.completed_at)),
    ("exported_at", |s, _| Cell::Time(s.exported_at)),
    ("duration_seconds", |_, p| Cell::count(p.session_info.duration_seconds)),
    ("total_interactions", |_, p| Cell::count(p.session_info.total_interactions)),
    ("total_words_student", |_, p| Cell::count(p.metrics.total_words_student)),
    ("total_words_tutor", |_, p| Cell::count(p.metrics.total_words_tutor)),
    ("avg_response_time_seconds", |_, p| Cell::Number(p.metrics.avg_response_time_seconds)),
    ("avg_ai_probability", |_, p| Cell::Number(p.metrics.avg_ai_probability)),
    ("flags_triggered", |_, p| Cell::text(p.metrics.flags_triggered.join(", "))),
    ("set_aside", |s, _| Cell::count(u64::from(s.is_set_aside))),
];

/// Writes the newest session first, and no trial. `progress` is told how many are written.
pub(crate) async fn report(
    organizer: &Organizer,
    filter: &SessionFilter,
    delimiter: Delimiter,
    out: impl Write,
    mut progress: impl FnMut(u64),
) -> Result<()> {
    // The words of a search may be a name, so they are not recorded.
    let (course_id, student_hash) =
        (filter.course_id.clone(), filter.student_id.as_deref().map(fingerprint));
    organizer.audit(AuditEvent::ReportWritten { course_id, student_hash }).await?;
    let mut sheet = Spreadsheet::new(out, delimiter, organizer.config().timezone)?;
    sheet.add_row(COLUMNS.map(|(name, _)| Cell::text(name)))?;
    let (mut page, mut written) = (PageRequest::first(PAGE), 0);
    loop {
        let filter = SessionFilter { trial: Some(false), ..filter.clone() };
        let read = organizer.persistence().scan(move |db| {
            let found = sessions::list(db, &filter, page)?;
            let ids: Vec<_> = found.items.iter().map(|session| session.state.id).collect();
            Ok((found, sessions::sizes::summaries(db, &ids)?))
        });
        let (found, payloads) = read.await?;
        let payloads: HashMap<_, _> = payloads.iter().map(|p| (p.session_id, p)).collect();
        for (state, payload) in
            found.items.iter().filter_map(|it| Some((&it.state, payloads.get(&it.state.id)?)))
        {
            sheet.add_row(COLUMNS.map(|(_, cell)| cell(state, payload)))?;
            written += 1;
        }
        progress(written);
        match page.after(&found) {
            Some(next) => page = next,
            None => return sheet.finish().map(drop),
        }
    }
}
