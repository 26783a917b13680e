//! What a teacher did in students' sessions, as the timelines and the concerns have it.

use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::Bool;
use serde::Serialize;
use serde_json::json;

use crate::domain::text::sha256;
use crate::domain::{erased_teacher_label, teacher_label};
use crate::persistence::columns::{DbId, DbJson, DbText, DbTime};
use crate::persistence::schema::{chat_sessions, concerns, lti_activities, session_events};
use crate::persistence::sessions::transcript_reads::TRANSCRIPT_READ;
use crate::persistence::{Connection, DbResult};

/// Rows in one statement.
const CHUNK: usize = 1000;

/// The condition of the index `session_events_by_teacher`, which only this very text selects.
const IS_BY_A_TEACHER: &str = "substr(actor, 1, 8) = 'teacher:'";

/// As it is exported, it says nothing of the student.
#[derive(Queryable, Serialize)]
pub(in crate::persistence) struct TeacherAction {
    #[serde(skip)]
    position: i64,
    #[serde(skip)]
    session: DbId,
    at: DbTime,
    #[serde(rename = "type")]
    kind: String,
    activity_title: Option<DbText>,
}

/// A timeline names a teacher without their platform, so this gives both. `None` for anybody who
/// did not come by LTI.
fn issuer_and_label(person: &str) -> Option<(DbText, String)> {
    let (issuer, user_id) = person.strip_prefix("lti:")?.split_once('#')?;
    Some((DbText(issuer.into()), teacher_label(user_id)))
}

/// Oldest first.
pub(in crate::persistence) fn of(
    connection: &mut Connection,
    person: &str,
) -> DbResult<Vec<TeacherAction>> {
    use session_events::{actor, at, id, kind, session_id};
    let Some((issuer, label)) = issuer_and_label(person) else { return Ok(Vec::new()) };
    let query = session_events::table
        .inner_join(chat_sessions::table.inner_join(lti_activities::table))
        .filter(sql::<Bool>(IS_BY_A_TEACHER))
        .filter(actor.eq(label).and(lti_activities::issuer.eq(issuer)))
        .order(id)
        .select((id, session_id, at, kind, lti_activities::title));
    Ok(on_both!(connection, |conn| query.load(conn))?)
}

/// The entries stay, since they are the students' record too. They lose the teacher's id and name.
pub(super) fn forget(connection: &mut Connection, person: &str) -> DbResult<()> {
    use session_events::{actor, data, id, kind};
    let Some((_, label)) = issuer_and_label(person) else { return Ok(()) };
    let erased = erased_teacher_label(&sha256(person));
    for chunk in of(connection, person)?.chunks(CHUNK) {
        let positions: Vec<_> = chunk.iter().map(|it| it.position).collect();
        let sessions: Vec<_> = chunk.iter().map(|it| it.session).collect();
        let events = || session_events::table.filter(id.eq_any(&positions));
        let reads = events().filter(kind.eq(TRANSCRIPT_READ));
        let acknowledged = concerns::table
            .filter(concerns::session_id.eq_any(sessions))
            .filter(concerns::acknowledged_by.eq(DbText(label.clone())));
        connection.execute(diesel::update(events()).set(actor.eq(&erased)))?;
        connection.execute(diesel::update(reads).set(data.eq(DbJson(json!({})))))?;
        connection
            .execute(diesel::update(acknowledged).set(concerns::acknowledged_by.eq(&erased)))?;
    }
    Ok(())
}
