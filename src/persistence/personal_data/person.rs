//! What is stored of a person outside their sessions.

use diesel::prelude::*;
use serde::Serialize;
use serde_json::Value;

use crate::domain::classroom::TokenScope;
use crate::domain::text::sha256;
use crate::persistence::classroom::teacher_actions::{self, TeacherAction};
use crate::persistence::columns::{DbId, DbJson, DbText, DbTime};
use crate::persistence::schema::{
    audit_log, erasures, late_attempts, lti_members, lti_plans, lti_tokens, token_usage,
};
use crate::persistence::{Connection, DbResult};

type Json = DbJson<Value>;

records! {
    CourseRecord of lti_members {
        issuer: DbText,
        course_id: DbText,
        group_ids: Json,
        taught_as: Option<String>,
        taught_at: Option<DbTime>,
        is_assistant: bool,
        listed_as: Option<String>,
        has_selected_content: bool,
    }
    SignInRecord of lti_tokens {
        issuer: DbText,
        course_id: DbText,
        is_teacher: bool,
        #[serde(rename = "signed_in_as", serialize_with = "holder")]
        scope: DbJson<TokenScope>,
        expires_at: DbTime,
    }
    LateAttemptRecord of late_attempts {
        activity_id: DbId,
        given_at: DbTime,
    }
    UsageRecord of token_usage {
        day: String,
        course_id: DbText,
        model: DbText,
        input_tokens: i64,
        cached_tokens: i64,
        cache_write_tokens: i64,
        output_tokens: i64,
    }
    PlanRecord of lti_plans {
        activity_id: Option<DbId>,
        course_id: DbText,
        version: i32,
        saved_at: Option<DbTime>,
        plan: Json,
    }
    AuditRecord of audit_log {
        at: DbTime,
        action: String,
        actor: DbText,
        actor_name: Option<DbText>,
        data: Json,
    }
    ErasureRecord of erasures {
        at: DbTime,
        sessions: i32,
        messages: i32,
        ages: Option<Json>,
    }
}

/// The rest of a teacher's scope may name a student's session, or hold the platform's own secret.
fn holder<S: serde::Serializer>(scope: &DbJson<TokenScope>, out: S) -> Result<S::Ok, S::Error> {
    match &scope.0 {
        TokenScope::Teacher { person, .. } => person.serialize(out),
        TokenScope::Student(session) => serde_json::json!({ "session_id": session }).serialize(out),
    }
}

#[derive(Serialize)]
pub(crate) struct PersonRecord {
    courses: Vec<CourseRecord>,
    sign_ins: Vec<SignInRecord>,
    late_attempts: Vec<LateAttemptRecord>,
    token_usage: Vec<UsageRecord>,
    plans_written: Vec<PlanRecord>,
    actions_as_teacher: Vec<TeacherAction>,
    audit_log_by_them: Vec<AuditRecord>,
    audit_log_about_them: Vec<AuditRecord>,
    earlier_erasures: Vec<ErasureRecord>,
}

impl PersonRecord {
    /// The records that have only the hash of their id do not count.
    pub(crate) fn is_empty(&self) -> bool {
        self.courses.is_empty()
            && self.sign_ins.is_empty()
            && self.late_attempts.is_empty()
            && self.token_usage.is_empty()
            && self.plans_written.is_empty()
            && self.actions_as_teacher.is_empty()
    }
}

/// `person` must not be empty, which in `token_usage` stands for everybody.
pub(crate) fn of_person(db: &mut Connection, person: &str) -> DbResult<PersonRecord> {
    let (who, hash) = (|| DbText(person.to_owned()), sha256(person));
    Ok(PersonRecord {
        courses: rows!(db, CourseRecord, lti_members.person_id == who(), by course_id),
        sign_ins: rows!(db, SignInRecord, lti_tokens.person_id == who(), by expires_at),
        late_attempts: rows!(db, LateAttemptRecord, late_attempts.student_id == who(), by given_at),
        token_usage: rows!(db, UsageRecord, token_usage.student_id == who(), by day),
        plans_written: rows!(db, PlanRecord, lti_plans.author == who(), by id),
        actions_as_teacher: teacher_actions::of(db, person)?,
        audit_log_by_them: rows!(db, AuditRecord, audit_log.actor_hash == &hash, by at),
        audit_log_about_them: rows!(db, AuditRecord, audit_log.student_hash == &hash, by at),
        earlier_erasures: rows!(db, ErasureRecord, erasures.student_hash == &hash, by at),
    })
}
