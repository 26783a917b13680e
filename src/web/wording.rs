//! An error in the words of its reader. A student or a teacher cannot act on a setting's name or a
//! field's, so they get plain words, and the operator's version goes to the log.

use crate::domain::{Error, ErrorCode, Locale, Phrase, phrase};

/// Who reads a request's errors, where that is no operator and no program.
#[derive(Clone, Copy)]
pub(super) enum ErrorReader {
    Student,
    Teacher,
}

impl ErrorReader {
    pub(super) fn reword(self, error: Error) -> Error {
        use ErrorCode::*;
        let words = match (self, error.code()) {
            (_, Database | Internal | Unhealthy) => phrase!("plain-server-trouble"),
            (_, Overloaded) if error.is_turned_away() => return error,
            (_, Overloaded) => phrase!("plain-server-busy"),
            (Self::Student, ModelNotConfigured) => phrase!("student-no-model"),
            (Self::Student, _) if error.phrase().id == "session-is-full" => {
                phrase!("student-session-full")
            }
            (Self::Student, PayloadTooLarge) => phrase!("student-too-long"),
            (Self::Student, RateLimited) => phrase!("student-too-fast"),
            (Self::Student, DuplicateMessage) => phrase!("student-overtaken"),
            (Self::Student, SessionEmpty) => phrase!("student-nothing-to-hand-in"),
            (Self::Teacher, ModelNotConfigured) => phrase!("teacher-no-model"),
            (Self::Teacher, ModelError | ModelUnavailable) => return error.with_detail(None),
            (Self::Teacher, BudgetExceeded) => return error.with_detail(None),
            // These are written for a teacher.
            (Self::Teacher, _) if error.phrase().id.starts_with("document-") => return error,
            (Self::Teacher, Validation | PayloadTooLarge) => {
                match about_the_form(error.phrase(), error.locale()) {
                    Some(words) => words,
                    None if error.code() == PayloadTooLarge => phrase!("form-too-large"),
                    None => return error,
                }
            }
            _ => return error,
        };
        // A remote reply may quote a student, and a field's value may be their words.
        let cause = Locale::En.say(&error.phrase().without("said"));
        log::info!(code:% = error.code(), cause; "error_reworded");
        error.with_phrase(words)
    }
}

/// The same complaint, naming the field by its label in the activity's form.
fn about_the_form(complaint: &Phrase, locale: Locale) -> Option<Phrase> {
    let argument = |name| complaint.args.get(name);
    let name = argument("field")?.trim_start_matches("plan.");
    let words = locale.page_words("class")?;
    let field = words.get("fields")?.get(name)?.as_str()?;
    Some(match (&*complaint.id, argument("least").zip(argument("most"))) {
        ("takes-some-text" | "field-missing", _) => phrase!("form-empty", field = field),
        ("too-large" | "takes-shorter-text", _) => phrase!("form-too-long", field = field),
        ("takes-number-between", Some((least, most))) => {
            phrase!("takes-number-between", field = field, least = least, most = most)
        }
        (_, Some((least, most))) => {
            phrase!("form-number", field = field, least = least, most = most)
        }
        _ => phrase!("form-wrong", field = field),
    })
}
