//! `organizer export`

use std::io::{self, BufWriter, IsTerminal, Write, stdout};
use std::pin::pin;

use futures_util::TryStreamExt;

use super::output::ProgressLine;
use crate::admin;
use crate::app::Organizer;
use crate::domain::{Error, Result, phrase};

pub(super) async fn run(organizer: &Organizer, student: String) -> Result<()> {
    let (locale, actor) = (organizer.config().locale, organizer.audit_actor());
    let mut pieces = pin!(admin::export_student(organizer.clone(), student, actor, locale).await?);
    let cut_short =
        |cause: String| Error::invalid(phrase!("student-export-cut-short", cause = cause));
    let unwritten = |cause: io::Error| cut_short(cause.to_string());
    let unread = |error: Error| cut_short(error.or_locale(locale).to_string());
    // On a terminal the document is its own progress.
    let label = (!stdout().is_terminal()).then(|| locale.say(&phrase!("report-progress")));
    let (mut progress, mut written) = (label.map(ProgressLine::new), 0);
    let mut out = BufWriter::new(stdout());
    while let Some((piece, _permits)) = pieces.try_next().await.map_err(unread)? {
        piece.write_to(&mut out).map_err(unwritten)?;
        progress.iter_mut().for_each(|progress| progress.count(written));
        written += 1;
    }
    out.flush().map_err(unwritten)
}
