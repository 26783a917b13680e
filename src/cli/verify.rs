//! `organizer verify`

use serde_json::{Value, json};

use super::output::{ProgressLine, print, print_json, visible};
use crate::admin::{self, Inconsistency};
use crate::app::Organizer;
use crate::domain::{Error, ErrorCode, Result, phrase};

pub(super) async fn run(organizer: &Organizer, as_json: bool) -> Result<()> {
    let locale = organizer.config().locale;
    let mut progress = ProgressLine::new(locale.say(&phrase!("verify-progress")));
    let verified = admin::verify(organizer, move |done, total| progress.show(done, total)).await?;

    let (sessions, messages, breaches) = (verified.sessions, verified.messages, verified.breaches);
    if as_json {
        let item = |b: &Inconsistency| json!({ "session_id": b.session_id, "message": locale.say(&b.what) });
        let breaches: Value = breaches.iter().map(item).collect();
        print_json(&json!({ "sessions": sessions, "messages": messages, "breaches": breaches }));
    } else {
        print(organizer.config().database_name());
        for Inconsistency { session_id, what } in &breaches {
            let session = session_id.map(|id| format!("{id}: ")).unwrap_or_default();
            print(visible(&(session + &locale.say(what))));
        }
        let count = breaches.len();
        print(locale.say(&phrase!(
            "verify-summary",
            sessions = sessions,
            messages = messages,
            count = count
        )));
    }
    match breaches.is_empty() {
        true => Ok(()),
        false => Err(Error::new(ErrorCode::Internal, phrase!("verify-failed"))),
    }
}
