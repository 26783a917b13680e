//! What Memory searches, with each database's own full-text search.
//!
//! Words are folded here, so both databases ignore accents alike, and PostgreSQL needs no extension.
//! Messages are indexed when a search first needs them, so a save never pays for it.

use std::collections::HashSet;

use diesel::dsl::{exists, not};
use diesel::prelude::*;

use crate::domain::text::{passages, words};
use crate::domain::{FixedReply, JsonObject, MemoryKind, Mode, RecalledPassage, Role, SessionId};
use crate::persistence::columns::{DbCount, DbEnum, DbId, DbJson, DbText};
use crate::persistence::rows::MemoryRow;
use crate::persistence::schema::{chat_messages, chat_sessions, concerns, memories};
use crate::persistence::{Connection, DbResult};

/// In bytes.
const LONGEST_PASSAGE: usize = 600;

/// One read ends with the message that reaches either number.
const PASSAGES_AT_ONCE: usize = 1000;
const MESSAGES_AT_ONCE: i64 = 200;

/// A student with more has only the latest searched.
const MOST_SESSIONS: i64 = 200;

/// The student's research sessions, in one course or in all. A trial is nobody's memory.
pub(crate) fn sessions_of(
    connection: &mut Connection,
    student: &str,
    course: Option<String>,
) -> DbResult<Vec<SessionId>> {
    let any_course = course.is_none().into_sql::<diesel::sql_types::Bool>();
    let query = chat_sessions::table
        .filter(chat_sessions::student_id.eq(DbText(student.into())))
        .filter(chat_sessions::course_id.eq(course.map(DbText)).or(any_course))
        .filter(chat_sessions::mode.eq(DbEnum(Mode::Research)).and(not(chat_sessions::is_trial)))
        .order(chat_sessions::last_activity_at.desc())
        .limit(MOST_SESSIONS)
        .select(chat_sessions::id);
    let ids: Vec<DbId> = on_both!(connection, |conn| query.load(conn))?;
    Ok(ids.into_iter().map(DbId::id).collect())
}

/// A passage that is ready to be indexed.
pub(crate) struct NewPassage {
    session: DbId,
    turn: u32,
    kind: MemoryKind,
    part: u32,
    text: String,
    words: String,
}

/// The first one comes last, because it marks its message as indexed.
fn passages_of(session: DbId, turn: u32, kind: MemoryKind, text: &str) -> Vec<NewPassage> {
    let passage = |(part, text): (u32, &str)| NewPassage {
        session,
        turn,
        kind,
        part,
        text: text.into(),
        words: words(text).join(" "),
    };
    let mut all: Vec<_> = (0..).zip(passages(text, LONGEST_PASSAGE)).map(passage).collect();
    if !all.is_empty() {
        all.rotate_left(1);
    }
    all
}

/// The passages of some of these sessions' messages that are not indexed yet. It only reads, so
/// that the writes which [`index`] them hold up no save for long.
pub(crate) fn unindexed(
    connection: &mut Connection,
    sessions: &[SessionId],
) -> DbResult<Vec<NewPassage>> {
    use chat_messages::{content, role, session_id, turn_number};
    let indexed = memories::table
        .filter(memories::session_id.eq(session_id).and(memories::turn_number.eq(turn_number)))
        .filter(memories::kind.eq(role).and(memories::part.eq(0)));
    let query = chat_messages::table
        .filter(session_id.eq_any(DbId::all(sessions)).and(not(exists(indexed))))
        .select((session_id, turn_number, role, content))
        .limit(MESSAGES_AT_ONCE);
    let mut found = Vec::new();
    on_both!(connection, |conn, RowByRow| {
        for row in query.load_iter::<(DbId, DbCount, DbEnum<MemoryKind>, DbText), RowByRow>(conn)? {
            let (session, turn, kind, text) = row?;
            found.extend(passages_of(session, turn.0, kind.0, &text.0));
            if found.len() >= PASSAGES_AT_ONCE {
                break;
            }
        }
    });
    Ok(found)
}

pub(crate) fn index(connection: &mut Connection, passages: Vec<NewPassage>) -> DbResult<()> {
    for NewPassage { session, turn, kind, part, text, words } in passages {
        let insert = diesel::insert_into(memories::table).values((
            memories::session_id.eq(session),
            memories::turn_number.eq(DbCount(turn)),
            memories::kind.eq(DbEnum(kind)),
            memories::part.eq(DbCount(part)),
            memories::passage.eq(DbText(text)),
            memories::words.eq(words),
        ));
        connection.execute(insert.on_conflict_do_nothing())?;
    }
    Ok(())
}

pub(in crate::persistence) fn add(
    connection: &mut Connection,
    session: DbId,
    turn: u32,
    kind: MemoryKind,
    text: &str,
) -> DbResult<()> {
    index(connection, passages_of(session, turn, kind, text))
}

/// The passages of one kind that best match any of `terms`, each also as the start of a word.
/// A turn that the model declined, or that raised a concern, is left out.
pub(crate) fn search(
    connection: &mut Connection,
    sessions: &[SessionId],
    kind: MemoryKind,
    terms: &[String],
    limit: i64,
) -> DbResult<Vec<RecalledPassage>> {
    // Only letters, digits and a number's point are left, so no term is an operator.
    let terms = words(&terms.join(" "));
    if terms.is_empty() || sessions.is_empty() {
        return Ok(Vec::new());
    }
    let hits = per_database!(
        connection,
        search_memories(&DbId::all(sessions), DbEnum(kind), &terms, limit)
    )?;
    let memory = |(session, turn, text): MemoryRow| RecalledPassage {
        session_id: session.id(),
        turn: turn.0,
        kind,
        text: text.0,
    };
    let withheld = withheld_turns(connection, &hits)?;
    let found = hits.into_iter().map(memory);
    Ok(found.filter(|it| !withheld.contains(&(it.session_id, it.turn))).collect())
}

fn withheld_turns(
    connection: &mut Connection,
    hits: &[MemoryRow],
) -> DbResult<HashSet<(SessionId, u32)>> {
    use chat_messages::{metadata, role, session_id, turn_number};
    let (sessions, turns): (Vec<_>, Vec<_>) = hits.iter().map(|(id, turn, _)| (*id, *turn)).unzip();
    let with_concern = concerns::table.filter(concerns::session_id.eq_any(&sessions));
    let with_concern = with_concern.select((concerns::session_id, concerns::turn_number));
    let with_concern: Vec<(DbId, i64)> = on_both!(connection, |conn| with_concern.load(conn))?;
    let with_concern =
        with_concern.into_iter().filter_map(|(id, turn)| Some((id.id(), turn.try_into().ok()?)));
    let query = chat_messages::table
        .filter(session_id.eq_any(sessions).and(turn_number.eq_any(turns)))
        .filter(role.eq(DbEnum(Role::Tutor)))
        .select((session_id, turn_number, metadata));
    let replies: Vec<(DbId, DbCount, Option<DbJson<JsonObject>>)> =
        on_both!(connection, |conn| query.load(conn))?;
    let notice = |reply: &Option<DbJson<JsonObject>>| FixedReply::of(&reply.as_ref()?.0);
    let withheld = replies
        .iter()
        .filter(|(.., reply)| notice(reply).is_some_and(FixedReply::withholds_message));
    Ok(withheld.map(|(id, turn, _)| (id.id(), turn.0)).chain(with_concern).collect())
}
