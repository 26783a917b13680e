//! What the class view and the student's page call. These routes are theirs, and no part of the API.

use actix_web::http::header;
use actix_web::web::{Path, Payload};
use actix_web::{HttpRequest, HttpResponse};
use serde_json::json;

use super::call::{Answer, Call};
use super::input;
use crate::admin::{self, Delimiter};
use crate::app::requests::{
    ClassFilter, GetActivityForm, GetChat, GetRoster, GetStudentWork, SavePlan, Steer,
    SteerStudent, TryActivity,
};
use crate::domain::{Locale, Plan};

pub(super) async fn chat(call: Call) -> Answer {
    call.answer(GetChat::own(&call.caller)?).await
}

pub(super) async fn activity(call: Call) -> Answer {
    Ok(HttpResponse::Ok().json(call.ask(GetActivityForm).await?))
}

pub(super) async fn save(call: Call, request: HttpRequest, body: Payload) -> Answer {
    let mut fields = input::body(&request, body).await?;
    let plan = Plan {
        mode: fields.optional("mode")?.unwrap_or_default(),
        question: fields.optional("question")?,
        chapter_text: fields.optional("chapter_text")?,
        expected_answer: fields.optional("expected_answer")?,
        max_turns: fields.optional("max_turns")?,
        persona: fields.optional("persona")?.unwrap_or_default(),
        is_scored: fields.optional("is_scored")?.unwrap_or_default(),
    };
    let save = SavePlan { title: fields.optional("title")?, plan };
    drop(fields);
    Ok(HttpResponse::Ok().json(call.ask(save).await?))
}

pub(super) async fn trial(call: Call) -> Answer {
    Ok(HttpResponse::Created().json(json!({ "chat_url": call.ask(TryActivity).await? })))
}

pub(super) async fn roster(call: Call) -> Answer {
    Ok(HttpResponse::Ok().json(json!({ "items": call.ask(GetRoster).await? })))
}

pub(super) async fn work(call: Call, id: Path<String>) -> Answer {
    Ok(HttpResponse::Ok().json(call.ask(GetStudentWork(id.parse()?)).await?))
}

pub(super) async fn finalize(call: Call, id: Path<String>) -> Answer {
    call.ask(SteerStudent(id.parse()?, Steer::Finalize)).await?;
    Ok(HttpResponse::Ok().json(json!({})))
}

pub(super) async fn restart(call: Call, id: Path<String>) -> Answer {
    call.ask(SteerStudent(id.parse()?, Steer::Restart)).await?;
    Ok(HttpResponse::Ok().json(json!({})))
}

/// With the delimiter that a spreadsheet in the teacher's language expects.
pub(super) async fn report(call: Call) -> Answer {
    let (filter, mut csv) = (call.ask(ClassFilter).await?, Vec::new());
    let delimiter = match call.caller.language_or(call.organizer.config().locale) {
        Locale::En => Delimiter::Comma,
        Locale::PtBr => Delimiter::Semicolon,
    };
    admin::report(&call.organizer, &filter, delimiter, &mut csv, drop).await?;
    Ok(HttpResponse::Ok()
        .content_type("text/csv; charset=utf-8")
        .insert_header((header::CONTENT_DISPOSITION, "attachment"))
        .body(csv))
}
