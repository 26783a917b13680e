//! All that is stored of one session.

use diesel::prelude::*;
use serde::Serialize;
use serde_json::Value;

use crate::domain::SessionId;
use crate::persistence::columns::{DbId, DbJson, DbText, DbTime};
use crate::persistence::schema::{
    RefusalsColumn, TutorColumn, artifacts, chat_messages, chat_sessions, concerns, diagnoses,
    export_queue, marks, memories, observations, research_turns, session_events, waiting_turns,
};
use crate::persistence::{Connection, DbResult};

type Json = DbJson<Value>;

records! {
    SessionColumns of chat_sessions {
        #[serde(rename = "session_id")]
        id: DbId,
        student_id: DbText,
        student_name: Option<DbText>,
        student_email: Option<DbText>,
        student_external_id: Option<DbText>,
        course_id: Option<DbText>,
        activity_id: Option<DbId>,
        chapter_id: Option<DbText>,
        chapter_title: Option<DbText>,
        question_id: Option<DbText>,
        question_text: Option<DbText>,
        mode: String,
        persona: DbText,
        locale: String,
        status: String,
        created_at: DbTime,
        last_activity_at: DbTime,
        completed_at: Option<DbTime>,
        exported_at: Option<DbTime>,
        max_turns: Option<i32>,
        extra_turns: Option<Json>,
        interactions_remaining: Option<i32>,
        flagged: bool,
        is_trial: bool,
        is_set_aside: bool,
    }
    MessageRecord of chat_messages {
        id: DbId,
        turn_number: i32,
        role: String,
        created_at: DbTime,
        content: DbText,
        ai_probability: Option<f64>,
        ai_verdict: Option<DbText>,
        ai_confidence: Option<DbText>,
        flags: Option<Json>,
        metrics: Option<Json>,
        metadata: Option<Json>,
    }
    WaitingRecord of waiting_turns {
        message_id: DbId,
        created_at: DbTime,
    }
    DiagnosisRecord of diagnoses {
        turn_number: i32,
        diagnosis: Json,
        grouped_as: Option<DbText>,
    }
    ConcernRecord of concerns {
        id: DbId,
        turn_number: i64,
        kind: String,
        found_by: String,
        raised_at: DbTime,
        notifications: i32,
        acknowledged_at: Option<DbTime>,
        acknowledged_by: Option<DbText>,
        note: Option<DbText>,
        refused_text: Option<DbText>,
    }
    MarkRecord of marks {
        version: i32,
        points: f64,
        max_mark: f64,
        comment: Option<DbText>,
        given_by: String,
        is_withdrawn: bool,
        sent_at: Option<DbTime>,
        was_delivered: bool,
        gradebook: Json,
    }
    DecisionRecord of research_turns {
        turn_number: i32,
        record: Json,
    }
    ArtifactRecord of artifacts {
        turn_number: i32,
        kind: String,
        version: i32,
        content: Json,
    }
    ObservationRecord of observations {
        turn_number: i32,
        cognitive_model: Json,
    }
    MemoryRecord of memories {
        turn_number: i32,
        kind: String,
        passage: DbText,
    }
    DeliveryRecord of export_queue {
        destination: String,
        status: String,
        created_at: DbTime,
        retry_count: i32,
        next_retry_at: Option<DbTime>,
        last_error: Option<Json>,
        receipt: Option<Json>,
    }
    TimelineRecord of session_events {
        at: DbTime,
        #[serde(rename = "type")]
        kind: String,
        actor: String,
        data: Json,
    }
}

#[derive(Serialize)]
pub(crate) struct SessionRecord {
    #[serde(flatten)]
    session: SessionColumns,
    tutor: String,
    refusals: Option<Json>,
    messages: Vec<MessageRecord>,
    messages_waiting_for_a_reply: Vec<WaitingRecord>,
    diagnoses: Vec<DiagnosisRecord>,
    concerns: Vec<ConcernRecord>,
    marks: Vec<MarkRecord>,
    research_decisions: Vec<DecisionRecord>,
    artifacts: Vec<ArtifactRecord>,
    cognitive_models: Vec<ObservationRecord>,
    search_passages: Vec<MemoryRecord>,
    deliveries: Vec<DeliveryRecord>,
    timeline: Vec<TimelineRecord>,
}

/// `None` if there is no such session.
pub(crate) fn of_session(db: &mut Connection, id: SessionId) -> DbResult<Option<SessionRecord>> {
    let key = DbId::of(id);
    let found = on_both!(db, |conn| {
        let columns = (SessionColumns::as_select(), TutorColumn, RefusalsColumn);
        let session = chat_sessions::table.find(key).select(columns);
        session.get_result::<(SessionColumns, String, Option<Json>)>(conn).optional()
    })?;
    let Some((session, tutor, refusals)) = found else { return Ok(None) };
    Ok(Some(SessionRecord {
        session,
        tutor,
        refusals,
        messages: rows!(db, MessageRecord, chat_messages.session_id == key, by turn_number, role),
        messages_waiting_for_a_reply: rows!(db, WaitingRecord, waiting_turns.session_id == key, by created_at),
        diagnoses: rows!(db, DiagnosisRecord, diagnoses.session_id == key, by turn_number),
        concerns: rows!(db, ConcernRecord, concerns.session_id == key, by raised_at),
        marks: rows!(db, MarkRecord, marks.session_id == key, by version),
        research_decisions: rows!(db, DecisionRecord, research_turns.session_id == key, by turn_number),
        artifacts: rows!(db, ArtifactRecord, artifacts.session_id == key, by turn_number),
        cognitive_models: rows!(db, ObservationRecord, observations.session_id == key, by turn_number),
        search_passages: rows!(db, MemoryRecord, memories.session_id == key, by id),
        deliveries: rows!(db, DeliveryRecord, export_queue.session_id == key, by destination),
        timeline: rows!(db, TimelineRecord, session_events.session_id == key, by id),
    }))
}
