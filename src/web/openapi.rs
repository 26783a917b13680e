//! `/openapi.json`. Answers are described by their own types. Input is read by hand, to be lenient
//! and to name the field in an error, so the types here describe its plain form.
#![expect(dead_code, reason = "the types of input are only described, never built")]

use actix_web::HttpResponse;
use actix_web::web::Data;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::openapi::Server;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::{IntoParams, OpenApi, ToSchema};

use super::{
    actions, activities, health, launch_tokens, monitoring, queue, sessions, sign_in, turns,
};
use crate::app::Organizer;
use crate::app::requests::{
    CreatedSession, ExportedSession, FinalizedForStudent, FinalizedSession, Requeued, SavedMessage,
};
use crate::domain::classroom::Plan;
use crate::domain::{
    Analysis, Chapter, Destination, ExportPayload, ExportStatus, Locale, Mode, Persona, Question,
    Role, Session, SessionId, SessionStatus, Student, StudentPayload, StudentSession,
};

#[derive(OpenApi)]
#[openapi(
    info(title = "Organizer"),
    security(("bearer" = [])),
    components(schemas(sessions::Format)),
    paths(
        actions::perform,
        sessions::create,
        sessions::list,
        sessions::show,
        sessions::correct,
        sessions::save_message,
        turns::take,
        sessions::finalize,
        sessions::transcript,
        sessions::timeline,
        sessions::artifacts,
        launch_tokens::sign_in,
        launch_tokens::renew,
        launch_tokens::sign_out,
        activities::list,
        activities::show,
        activities::save,
        activities::students,
        activities::trials,
        activities::begin_trial,
        activities::report,
        activities::select_content_form,
        activities::select_content,
        sessions::restart,
        sessions::send_mark,
        queue::list,
        queue::replay,
        queue::cancel,
        queue::pause,
        queue::resume,
        monitoring::alerts,
        monitoring::snapshot,
        monitoring::activity,
        monitoring::metrics,
        sign_in::sign_in,
        sign_in::sign_out,
        health::healthz,
        health::readyz,
    )
)]
struct Api;

pub(super) async fn document(organizer: Data<Organizer>) -> HttpResponse {
    let mut api = Api::openapi();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    api.components.get_or_insert_default().add_security_scheme("bearer", bearer);
    let public_url = organizer.config().public_url.as_ref();
    api.servers = public_url.map(|url| vec![Server::new(url.as_str().trim_end_matches('/'))]);
    let mut json = json!(api);
    loosen(&mut json);
    HttpResponse::Ok().json(json)
}

/// Mends two forms that utoipa makes stricter than the answers are.
fn loosen(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(loosen),
        Value::Object(keywords) => {
            keywords.values_mut().for_each(loosen);
            // A student's view fits inside the whole one, so an answer may match more than one form.
            if let Some(forms) = keywords.remove("oneOf") {
                keywords.insert("anyOf".into(), forms);
            }
            // Optional fields that are flattened into an object are absent, and do not make it null.
            for part in
                keywords.get_mut("allOf").and_then(Value::as_array_mut).into_iter().flatten()
            {
                if let Some(kind) =
                    part.pointer_mut("/anyOf/1/type").filter(|kind| **kind == "null")
                {
                    *kind = "object".into();
                }
            }
        }
        _ => {}
    }
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(super) enum ActionRequest {
    CreateSession { payload: Box<SessionBody> },
    SaveMessage { payload: Box<MessagePayload>, metadata: Option<Analysis> },
    FinalizeSession { payload: OneSession },
    ExportToMoodle { payload: ExportBody },
    RetryExport { payload: Option<RetryBody> },
    GetSessionStatus { payload: StatusBody },
}

/// The result of the action that was asked for.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum ActionResult {
    Created(Box<CreatedSession>),
    Saved(SavedMessage),
    Finalized(AnyFinalized),
    Exported(ExportedSession),
    Requeued(Requeued),
    Session(AnySession),
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum AnySession {
    Whole(Box<Session>),
    Student(Box<StudentSession>),
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum AnyTranscript {
    Whole(Box<ExportPayload>),
    Student(Box<StudentPayload>),
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum AnyFinalized {
    Whole(Box<FinalizedSession>),
    Student(FinalizedForStudent),
}

#[derive(Serialize, ToSchema)]
pub(super) struct SessionBody {
    student: Student,
    /// Where given, it needs its `id`.
    chapter: Option<Chapter>,
    /// Where given, it needs its `text`.
    question: Option<Question>,
    /// The caller's own id for the session, which makes the request safe to send again.
    session_id: Option<SessionId>,
    mode: Option<Mode>,
    #[schema(minimum = 1, maximum = 100)]
    max_turns: Option<u32>,
    locale: Option<Locale>,
    persona: Option<Persona>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct MessageBody {
    role: Role,
    /// At most 256 KiB.
    #[schema(min_length = 1)]
    content: String,
    #[schema(minimum = 1)]
    turn_number: u32,
    /// The analyst's fields, and any keys of the caller's own.
    metadata: Option<Analysis>,
}

#[derive(ToSchema)]
pub(super) struct TurnBody {
    /// The student's message. At most 256 KiB.
    #[schema(min_length = 1)]
    content: String,
    /// The session's `next_turn`, or an earlier turn that is sent again.
    #[schema(minimum = 1)]
    turn_number: u32,
    /// The analyst's fields, and any keys of the caller's own.
    metadata: Option<Analysis>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct MessagePayload {
    session_id: SessionId,
    #[serde(flatten)]
    message: MessageBody,
}

#[derive(Serialize, ToSchema)]
pub(super) struct OneSession {
    session_id: SessionId,
}

#[derive(Serialize, ToSchema)]
pub(super) struct ExportBody {
    session_id: SessionId,
    /// The request is refused if its conversation is not the stored one.
    #[schema(value_type = Option<Object>)]
    export_payload: Option<()>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct RetryBody {
    session_id: Option<SessionId>,
    destination: Option<Destination>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct StatusBody {
    session_id: SessionId,
    include_messages: Option<bool>,
}

/// A field that is absent or null keeps its value, and an empty text clears it.
#[derive(ToSchema)]
pub(super) struct CorrectionBody {
    student: Option<StudentCorrection>,
    chapter: Option<Chapter>,
}

#[derive(ToSchema)]
struct StudentCorrection {
    external_id: Option<String>,
    name: Option<String>,
    email: Option<String>,
}

#[derive(ToSchema)]
pub(super) struct ReplayBody {
    /// Only this session, and its cancelled rows too.
    session_id: Option<SessionId>,
    destination: Option<Destination>,
    /// Only sessions that ended at this time or later.
    #[schema(format = DateTime)]
    since: Option<String>,
    /// Also queue the ended sessions that have no row for `destination`.
    backfill: Option<bool>,
}

/// At least one of the two.
#[derive(ToSchema)]
pub(super) struct CancelBody {
    session_id: Option<SessionId>,
    destination: Option<Destination>,
}

#[derive(ToSchema)]
pub(super) struct PauseBody {
    /// All destinations, unless given.
    destination: Option<Destination>,
}

#[derive(ToSchema)]
pub(super) struct TicketBody {
    /// What stands after the `#` in the address that a launch leads to.
    ticket: String,
}

#[derive(ToSchema)]
pub(super) struct PlanBody {
    /// The activity's present version.
    version: u32,
    plan: Plan,
}

#[derive(ToSchema)]
pub(super) struct SelectContentBody {
    #[schema(min_length = 1, max_length = 255)]
    title: String,
    plan: Plan,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct ActivityPath {
    /// The activity's id.
    id: uuid::Uuid,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct SessionPath {
    /// The session's id.
    id: uuid::Uuid,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// 100 unless given. A page holds at most 500.
    #[param(minimum = 1)]
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct SessionQuery {
    status: Option<SessionStatus>,
    student_id: Option<String>,
    chapter_id: Option<String>,
    course_id: Option<String>,
    /// Whether the analyst flagged a student message.
    flagged: Option<bool>,
    /// Whether the session is a try-out.
    trial: Option<bool>,
    /// Only sessions that began at this time or later.
    #[param(format = DateTime)]
    since: Option<String>,
    /// A session's id, or words in its student's or chapter's ids, names or e-mail address.
    search: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct QueueQuery {
    status: Option<ExportStatus>,
    destination: Option<Destination>,
}
