//! Reads a reply from Moodle. Nearly every error comes as HTTP 200, so the body decides; and its
//! `errorcode` does, since the exception's name changes by release and its message by language.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::domain::text::excerpt;
use crate::domain::{ErrorCode, Failure, Phrase, phrase};
use crate::outbound::HttpReply;

/// No PHP is set to refuse a request under this size.
const SURELY_SMALL_ENOUGH: usize = 512 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum MoodleStep<'a> {
    SiteInfo,
    FindUser,
    ListCourses,
    ListNotes,
    CreateNote,
    Submit(&'a str),
}

impl<'a> MoodleStep<'a> {
    pub(super) fn function(self) -> &'a str {
        match self {
            Self::SiteInfo => "core_webservice_get_site_info",
            Self::FindUser => "core_user_get_users_by_field",
            Self::ListCourses => "core_enrol_get_users_courses",
            Self::ListNotes => "core_notes_get_course_notes",
            Self::CreateNote => "core_notes_create_notes",
            Self::Submit(function) => function,
        }
    }
}

/// The request that a reply answers.
pub(super) struct MoodleCall<'a> {
    pub step: MoodleStep<'a>,
    pub site: &'a str,
    pub bytes: usize,
}

#[derive(Deserialize)]
struct MoodleException {
    /// Tells an exception from a function's own reply that has an `errorcode`.
    #[serde(rename = "exception")]
    _class: IgnoredAny,
    errorcode: String,
    #[serde(default)]
    message: String,
}

impl MoodleCall<'_> {
    /// The reply as the shape that was asked for, or what is wrong and how to mend it.
    ///
    /// A failure says whether Moodle may have carried out the call all the same.
    pub(super) fn read<T: DeserializeOwned>(
        &self,
        reply: &HttpReply,
        token: &str,
    ) -> Result<T, Failure> {
        let body = String::from_utf8_lossy(&reply.body);
        // A plugin that prints a byte-order mark or a blank line puts it before every reply.
        let body = body.trim_start_matches('\u{FEFF}').trim_start();
        let exception =
            body.starts_with('{').then(|| serde_json::from_str::<MoodleException>(body).ok());
        let mut failure = match exception.flatten() {
            Some(exception) => self.exception(&exception, token),
            None if !reply.status.is_success() => self.status(reply, token),
            None => match self.parse(body, token) {
                Some(answer) => return Ok(answer),
                None => self.unexpected(body, token),
            },
        };
        failure.retry_after = reply.retry_after;
        Err(failure)
    }

    /// Only the school's own function has its reply stored, and that reply may echo the request.
    fn parse<T: DeserializeOwned>(&self, body: &str, token: &str) -> Option<T> {
        match self.step {
            MoodleStep::Submit(_) => serde_json::from_str(&mask(body, token)).ok(),
            _ => serde_json::from_str(body).ok(),
        }
    }

    fn exception(&self, exception: &MoodleException, token: &str) -> Failure {
        let (function, code) = (self.step.function(), quote(&mask(&exception.errorcode, token)));
        let said = format!("{code}: {}", quote(&mask(&exception.message, token)));
        match code.as_str() {
            "sitemaintenance" | "upgraderunning" => {
                down(phrase!("moodle-maintenance", said = said))
            }
            "dbconnectionfailed" => down(phrase!("moodle-database-down", said = said)),
            "invalidtoken" => refused(phrase!("moodle-token-invalid", said = said)),
            "accessexception" | "servicenotavailable" => {
                refused(phrase!("moodle-access-denied", function = function, said = said))
            }
            "usernotfullysetup" => refused(phrase!("moodle-profile-incomplete", said = said)),
            "sitepolicynotagreed" => refused(phrase!("moodle-policy-not-accepted", said = said)),
            code if code.starts_with("wsaccessuser") => {
                refused(phrase!("moodle-account-inactive", said = said))
            }
            "notesdisabled" => refused(phrase!("moodle-notes-off", said = said)),
            "nopermissions" => {
                refused(phrase!("moodle-capability-missing", function = function, said = said))
            }
            "requireloginerror" => undeliverable(phrase!("moodle-course-closed", said = said)),
            "invalidrecord" | "invalidrecordunknown"
                if matches!(self.step, MoodleStep::Submit(_)) =>
            {
                refused(phrase!("moodle-function-unknown", function = function, said = said))
            }
            "invalidrecord"
            | "invalidrecordunknown"
            | "invaliduser"
            | "invaliduserid"
            | "invalidcourseid"
            | "userdeleted" => undeliverable(phrase!("moodle-record-unknown", said = said)),
            "invalidparameter" if matches!(self.step, MoodleStep::Submit(_)) => {
                undeliverable(phrase!("moodle-document-refused", function = function, said = said))
            }
            "invalidparameter" => {
                undeliverable(phrase!("moodle-parameter-refused", function = function, said = said))
            }
            // An exception can also come after the write, from an observer of it.
            _ => down(phrase!("moodle-exception", function = function, said = said))
                .may_have_landed(true),
        }
    }

    fn status(&self, reply: &HttpReply, token: &str) -> Failure {
        let (site, status) = (self.site, reply.status.as_u16());
        match status {
            300..=399 => {
                let location = reply.location.as_deref().unwrap_or_default();
                let location = location.split(['?', '#']).next().unwrap_or_default();
                let location = quote(&mask(location, token));
                down(phrase!("moodle-redirected", site = site, location = location))
            }
            401 | 403 => refused(phrase!("moodle-services-off", status = status)),
            404 | 405 => down(phrase!("moodle-not-there", site = site, status = status)),
            413 => self.too_large(),
            429 | 503 => down(phrase!("moodle-busy", status = status)),
            // A proxy that gave up on Moodle says nothing of what Moodle then did.
            _ => down(phrase!("moodle-server-error", site = site, status = status))
                .may_have_landed(status >= 500),
        }
    }

    fn unexpected(&self, body: &str, token: &str) -> Failure {
        // PHP drops a form that is over `post_max_size`, so Moodle sees no token and no format.
        // Before a note, smaller calls have shown that forms do arrive.
        if body.contains("<ERRORCODE>invalidtoken</ERRORCODE>") {
            return match self.step == MoodleStep::CreateNote || self.bytes > SURELY_SMALL_ENOUGH {
                true => self.too_large(),
                false => down(phrase!("moodle-form-lost", site = self.site)),
            };
        }
        // A half-readable answer to a look-up may hold other people's details, so it is not quoted.
        let is_json = body.starts_with(['{', '[']);
        let said = if is_json { "JSON".into() } else { excerpt(&mask(body, token), 80) };
        down(phrase!("moodle-reply-unexpected", site = self.site, said = said))
            .may_have_landed(true)
    }

    fn too_large(&self) -> Failure {
        undeliverable(phrase!("moodle-too-large", kib = self.bytes.div_ceil(1024)))
    }
}

/// As much of Moodle's own words as an error keeps.
pub(super) fn quote(said: &str) -> String {
    excerpt(said, 300)
}

fn mask(text: &str, token: &str) -> String {
    text.replace(token, "***")
}

/// The site's fault, and it may pass.
fn down(words: Phrase) -> Failure {
    Failure::new(ErrorCode::MoodleUnavailable, words)
}

/// The site's set-up, which its admin must mend. The row is retried meanwhile.
pub(super) fn refused(words: Phrase) -> Failure {
    Failure::new(ErrorCode::MoodleAuthError, words)
}

/// This session's fault alone, so the row is given up at once.
pub(super) fn undeliverable(words: Phrase) -> Failure {
    Failure::new(ErrorCode::MoodleInvalidPayload, words)
}
