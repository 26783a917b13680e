//! Moodle's web services: a transcript as a course note, or as a call of the school's own function.

mod address;
mod checkup;
mod notes;
mod probe;
mod reply;

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::Arc;

use awc::http::Method;
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use url::{Url, form_urlencoded};

pub(crate) use address::{check_ids, gaps};
pub(crate) use checkup::{ProfileGap, SampleStudent};
pub(crate) use probe::SiteInfo;
use reply::{MoodleCall, MoodleStep};

use crate::config::{MoodleSettings, UserField};
use crate::domain::text::is_deeper_than;
use crate::domain::{Addressee, ErrorCode, ExportPayload, Failure, Named, is_same_site, phrase};
use crate::files::WriteWith;
use crate::outbound::{Body, CallError, HttpClient};

/// A function's reply is kept as the receipt up to this size.
const LARGEST_RECEIPT: usize = 32 << 10;

/// Set from the moment a write leaves until Moodle has clearly taken or refused it. Whoever cuts
/// an attempt short reads here whether the write may still land.
pub(crate) type WriteInDoubt = Cell<bool>;

/// Writes a text that may be too long to keep in memory. It is called more than once.
pub(crate) trait LongText:
    Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'static
{
}

impl<F: Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'static> LongText for F {}

pub(crate) fn timed_out(timeout: std::time::Duration) -> Failure {
    let timeout = humantime::format_duration(timeout);
    Failure::new(ErrorCode::MoodleTimeout, phrase!("moodle-timeout", timeout = timeout))
}

pub(crate) struct MoodleClient {
    client: HttpClient,
    site: Url,
    token: SecretString,
    user_field: UserField,
    function: Option<String>,
}

impl MoodleClient {
    /// `None` where the settings name no Moodle.
    pub(crate) fn new(settings: &MoodleSettings) -> Option<Self> {
        let site = settings.url.clone()?;
        Some(Self {
            client: HttpClient::new(&site),
            token: settings.token.clone()?,
            user_field: settings.user_field,
            function: settings.function.clone(),
            site,
        })
    }

    pub(crate) fn recipient(&self, payload: &ExportPayload) -> Addressee {
        let site = self.site.to_string();
        match self.function.clone() {
            Some(function) => Addressee::Function { site, function },
            None => Addressee::Note {
                site,
                user_field: self.user_field_of(payload).name(),
                user: payload.student.external_id.clone(),
                course_id: payload.chapter.as_ref().and_then(|c| c.course_id.clone()),
            },
        }
    }

    /// A launch names its user by Moodle's id, whatever the settings say of other sessions.
    fn user_field_of(&self, payload: &ExportPayload) -> UserField {
        if payload.origin.is_some() { UserField::Id } else { self.user_field }
    }

    /// Returns Moodle's receipt. `transcript` gives the HTML of a note, if one is to be written.
    pub(crate) async fn deliver<T: LongText>(
        &self,
        payload: &Arc<ExportPayload>,
        transcript: impl FnOnce() -> T,
        doubt: &WriteInDoubt,
    ) -> Result<Value, Failure> {
        // `moodle.url` may have changed since the row was queued.
        if payload.origin.as_ref().is_some_and(|from| !is_same_site(&from.issuer, &self.site)) {
            return Err(reply::undeliverable(phrase!("moodle-is-another-site")));
        }
        match &self.function {
            Some(function) => self.submit(function, payload, doubt).await,
            None => {
                let note_id = self.ensure_note(payload, transcript, doubt).await?;
                Ok(json!({ "note_id": note_id }))
            }
        }
    }

    async fn submit(
        &self,
        function: &str,
        payload: &Arc<ExportPayload>,
        doubt: &WriteInDoubt,
    ) -> Result<Value, Failure> {
        let step = MoodleStep::Submit(function);
        let payload = payload.clone();
        let document = move |out: &mut dyn Write| Ok(serde_json::to_writer(out, &*payload)?);
        let reply: Value = self.write(step, &[], ("session_data", document), doubt).await?;
        let said = reply.to_string();
        match reply.get("success").and_then(Value::as_bool) {
            Some(true) if said.len() > LARGEST_RECEIPT || is_deeper_than(32, &reply) => {
                Ok(json!({ "success": true }))
            }
            Some(true) => Ok(reply),
            refused => {
                doubt.set(refused.is_none());
                let said = reply::quote(&said);
                let words =
                    phrase!("moodle-function-unconfirmed", function = function, said = said);
                Err(Failure::new(ErrorCode::MoodleUnavailable, words))
            }
        }
    }

    /// `name` and `text` are the call's last argument.
    async fn write<T: DeserializeOwned>(
        &self,
        step: MoodleStep<'_>,
        arguments: &[(&str, &str)],
        (name, text): (&str, impl LongText),
        doubt: &WriteInDoubt,
    ) -> Result<T, Failure> {
        let beginning = self.form(step, &[arguments, &[(name, "")]].concat());
        let form = Body::written_by(move |out| {
            out.write_all(beginning.as_bytes())?;
            text(&mut WriteWith(|bytes: &[u8]| {
                out.write_all(form_urlencoded::byte_serialize(bytes).collect::<String>().as_bytes())
            }))
        });
        let form = form.await?;
        doubt.set(true);
        let result = self.post(step, form).await;
        result.inspect_err(|failure| doubt.set(failure.may_have_landed))
    }

    async fn call<T: DeserializeOwned>(
        &self,
        step: MoodleStep<'_>,
        arguments: &[(&str, &str)],
    ) -> Result<T, Failure> {
        self.post(step, self.form(step, arguments).into()).await
    }

    fn form(&self, step: MoodleStep<'_>, arguments: &[(&str, &str)]) -> String {
        form_urlencoded::Serializer::new(String::new())
            .append_pair("wstoken", self.token.expose_secret())
            .append_pair("wsfunction", step.function())
            .append_pair("moodlewsrestformat", "json")
            .extend_pairs(arguments)
            .finish()
    }

    async fn post<T: DeserializeOwned>(
        &self,
        step: MoodleStep<'_>,
        form: Body,
    ) -> Result<T, Failure> {
        let call = MoodleCall { step, site: self.site.as_str(), bytes: form.length() };
        let request = self.client.request(Method::POST, "webservice/rest/server.php");
        let request = request.content_type("application/x-www-form-urlencoded");
        let reply = self.client.send(request, form).await;
        let reply = reply.map_err(|cause| self.failure_of(cause))?;
        call.read(&reply, self.token.expose_secret())
    }

    fn failure_of(&self, error: CallError) -> Failure {
        let site = &self.site;
        let was_sent = matches!(error, CallError::Broken(_));
        let words = error.words(site.as_str(), |cause| match was_sent {
            true => phrase!("moodle-cut-off", site = site, cause = cause),
            false => phrase!("moodle-unreachable", site = site, cause = cause),
        });
        Failure::new(ErrorCode::MoodleUnavailable, words).may_have_landed(was_sent)
    }
}
