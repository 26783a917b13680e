//! The sessions as CSV for a spreadsheet, a row for each.

use std::collections::HashMap;
use std::io::{self, Write};

use chrono_tz::Tz;

use crate::app::Organizer;
use crate::domain::{
    Error, ExportPayload, PageRequest, Result, SessionState, StoredSession, Time, named_enum,
    phrase,
};
use crate::persistence::sessions::{self, SessionFilter};

/// Sessions in memory at once.
const PAGE: u32 = 200;

/// Without it, Excel reads UTF-8 as a legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

named_enum! {
    pub(crate) enum Delimiter {
        Comma = "comma",
        /// With decimal commas, as a spreadsheet in Portuguese expects.
        Semicolon = "semicolon",
    }
}

enum Cell {
    Text(Option<String>),
    Number(Option<f64>),
    Time(Option<Time>),
}

type Column = (&'static str, fn(&SessionState, &ExportPayload) -> Cell);

const COLUMNS: [Column; 22] = [
    ("session_id", |s, _| text(s.id)),
    ("student_id", |_, p| text(&p.student.id)),
    ("student_name", |_, p| Cell::Text(p.student.name.clone())),
    ("student_external_id", |_, p| Cell::Text(p.student.external_id.clone())),
    ("student_email", |_, p| Cell::Text(p.student.email.clone())),
    ("course_id", |_, p| Cell::Text(p.chapter.clone().and_then(|c| c.course_id))),
    ("chapter_id", |_, p| Cell::Text(p.chapter.clone().and_then(|c| c.id))),
    ("chapter_title", |_, p| Cell::Text(p.chapter.clone().and_then(|c| c.title))),
    ("question", |_, p| Cell::Text(p.question.clone().and_then(|q| q.text))),
    ("mode", |s, _| text(s.mode)),
    ("status", |s, _| text(s.status)),
    ("started_at", |s, _| Cell::Time(Some(s.created_at))),
    ("completed_at", |s, _| Cell::Time(s.completed_at)),
    ("exported_at", |s, _| Cell::Time(s.exported_at)),
    ("duration_seconds", |_, p| count(p.session_info.duration_seconds)),
    ("total_interactions", |_, p| count(p.session_info.total_interactions)),
    ("total_words_student", |_, p| count(p.metrics.total_words_student)),
    ("total_words_tutor", |_, p| count(p.metrics.total_words_tutor)),
    ("avg_response_time_seconds", |_, p| Cell::Number(p.metrics.avg_response_time_seconds)),
    ("avg_ai_probability", |_, p| Cell::Number(p.metrics.avg_ai_probability)),
    ("flags_triggered", |_, p| text(p.metrics.flags_triggered.join(", "))),
    ("set_aside", |s, _| count(u64::from(s.is_set_aside))),
];

fn text(value: impl ToString) -> Cell {
    Cell::Text(Some(value.to_string()))
}

fn count(value: impl Into<Option<u64>>) -> Cell {
    Cell::Number(value.into().map(|count| count as f64))
}

impl Cell {
    fn written(self, zone: Tz, delimiter: Delimiter) -> Option<String> {
        Some(match self {
            Self::Text(text) => inert(&text?),
            Self::Time(time) => time?.with_timezone(&zone).format("%F %T").to_string(),
            Self::Number(number) => {
                let rounded = ((number? * 1e4).round() / 1e4).to_string();
                if delimiter == Delimiter::Semicolon { rounded.replace('.', ",") } else { rounded }
            }
        })
    }
}

/// Text that no spreadsheet takes for a formula, and no terminal for a command.
fn inert(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let visible = |c: char| if c.is_control() && !"\t\r\n".contains(c) { '\u{FFFD}' } else { c };
    is_formula.then_some('\'').into_iter().chain(text.chars().map(visible)).collect()
}

/// Writes the newest session first, and no trial. `progress` is told how many are written.
pub(crate) async fn report(
    organizer: &Organizer,
    filter: &SessionFilter,
    delimiter: Delimiter,
    mut out: impl Write,
    mut progress: impl FnMut(u64),
) -> Result<()> {
    let unwritable = |cause: io::Error| Error::invalid(phrase!("report-unwritable", cause = cause));
    out.write_all(BYTE_ORDER_MARK.as_bytes()).map_err(unwritable)?;
    let mut csv = csv::WriterBuilder::new()
        .delimiter(if delimiter == Delimiter::Semicolon { b';' } else { b',' })
        // A spreadsheet that splits at the other delimiter must not find a formula inside a cell.
        .quote_style(csv::QuoteStyle::NonNumeric)
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);
    csv.write_record(COLUMNS.map(|(name, _)| name)).map_err(|cause| unwritable(cause.into()))?;

    let (zone, mut page, mut written) = (organizer.config().timezone, PageRequest::first(PAGE), 0);
    loop {
        let filter = SessionFilter { trial: Some(false), ..filter.clone() };
        let read = organizer.persistence().scan(move |db| {
            let found = sessions::list(db, &filter, page)?;
            let ids: Vec<_> = found.items.iter().map(|session| session.state.id).collect();
            Ok((found, sessions::payloads(db, &ids)?))
        });
        let (found, payloads) = read.await?;
        let payloads: HashMap<_, _> = payloads.iter().map(|p| (p.session_id, p)).collect();
        for StoredSession { state, .. } in &found.items {
            let payload = payloads.get(&state.id).ok_or_else(Error::internal)?;
            let cells = COLUMNS.map(|(_, cell)| cell(state, payload).written(zone, delimiter));
            csv.write_record(cells.map(Option::unwrap_or_default))
                .map_err(|e| unwritable(e.into()))?;
            written += 1;
        }
        progress(written);
        match page.after(&found) {
            Some(next) => page = next,
            None => return csv.flush().map_err(unwritable),
        }
    }
}
