//! A research session's turns, artifacts and observations.

use std::collections::HashMap;

use diesel::dsl::{exists, not};
use diesel::prelude::*;

use super::columns::{Count, Doc, Key};
use super::schema::{artifacts, observations, research_turns};
use super::{Connection, DbResult, memories, sessions};
use crate::domain::rules::Record;
use crate::domain::text::footprint;
use crate::domain::{
    Artifact, JsonObject, Observation, Page, PageRequest, ResearchTurn, SessionId, TurnRecord,
};

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = artifacts)]
struct ArtifactRow {
    session_id: Key,
    turn_number: Count,
    kind: String,
    version: Count,
    content: Doc<JsonObject>,
}

impl From<ArtifactRow> for Artifact {
    fn from(row: ArtifactRow) -> Self {
        Self {
            kind: row.kind,
            version: row.version.0,
            turn_number: row.turn_number.0,
            content: row.content.0,
        }
    }
}

/// All that the facilitator has stored of one session, oldest first.
#[derive(Debug, Default)]
pub(crate) struct Research {
    /// Without their artifacts.
    pub turns: Vec<(u32, TurnRecord)>,
    pub artifacts: Vec<Artifact>,
}

pub(crate) fn load(connection: &mut Connection, id: SessionId) -> DbResult<Research> {
    use research_turns::{record, session_id, turn_number};
    let query = research_turns::table.filter(session_id.eq(Key::of(id))).order(turn_number);
    let rows: Vec<(Count, Doc<TurnRecord>)> =
        on_both!(connection, |conn| query.select((turn_number, record)).load(conn))?;
    Ok(Research {
        turns: rows.into_iter().map(|(turn, stored)| (turn.0, stored.0)).collect(),
        artifacts: artifacts_of(connection, &[Key::of(id)])?.remove(&id).unwrap_or_default(),
    })
}

/// Oldest first. `None` if there is no such session.
pub(crate) fn list_artifacts(
    connection: &mut Connection,
    id: SessionId,
    page: PageRequest<i64>,
) -> DbResult<Option<Page<Artifact>>> {
    if sessions::find_state(connection, id)?.is_none() {
        return Ok(None);
    }
    let after = page.after.unwrap_or(0).clamp(0, i32::MAX.into()) as i32;
    let query = artifacts::table
        .filter(artifacts::session_id.eq(Key::of(id)).and(artifacts::turn_number.gt(after)))
        .order(artifacts::turn_number)
        .limit(page.rows_to_load());
    let (size, cursor) = (
        |row: &ArtifactRow| footprint(&row.content.0),
        |row: &ArtifactRow| i64::from(row.turn_number.0),
    );
    let page = on_both!(connection, |conn, RowByRow| {
        let rows = query.select(ArtifactRow::as_select()).load_iter::<_, RowByRow>(conn)?;
        Page::gather(rows, page.limit, size, cursor)
    })?;
    Ok(Some(page.map(Into::into)))
}

/// Each session's, oldest first.
pub(super) fn artifacts_of(
    connection: &mut Connection,
    ids: &[Key],
) -> QueryResult<HashMap<SessionId, Vec<Artifact>>> {
    let mut found = HashMap::<_, Vec<_>>::new();
    if ids.is_empty() {
        return Ok(found);
    }
    let query =
        artifacts::table.filter(artifacts::session_id.eq_any(ids)).order(artifacts::turn_number);
    for row in on_both!(connection, |conn| query
        .select(ArtifactRow::as_select())
        .load::<ArtifactRow>(conn))?
    {
        found.entry(row.session_id.id()).or_default().push(row.into());
    }
    Ok(found)
}

/// Each session's latest turn, without its artifact.
pub(super) fn latest_turns(
    connection: &mut Connection,
    ids: &[Key],
) -> DbResult<HashMap<SessionId, ResearchTurn>> {
    use research_turns::{record, session_id, turn_number};
    if ids.is_empty() {
        return Ok(HashMap::new());
    }
    let other = diesel::alias!(research_turns as other);
    let later = other.filter(
        other.field(session_id).eq(session_id).and(other.field(turn_number).gt(turn_number)),
    );
    let query = research_turns::table.filter(session_id.eq_any(ids).and(not(exists(later))));
    let rows: Vec<(Key, Doc<TurnRecord>)> =
        on_both!(connection, |conn| query.select((session_id, record)).load(conn))?;
    Ok(rows.into_iter().map(|(id, stored)| (id.id(), stored.0.answer)).collect())
}

pub(super) fn turn(
    connection: &mut Connection,
    id: SessionId,
    turn: u32,
) -> DbResult<Option<ResearchTurn>> {
    let key = (Key::of(id), Count(turn));
    on_both!(connection, |conn| {
        let stored = research_turns::table.find(key).select(research_turns::record);
        let stored: Option<Doc<TurnRecord>> = stored.get_result(conn).optional()?;
        let made = artifacts::table.find(key).select(ArtifactRow::as_select());
        let artifact = made.get_result::<ArtifactRow>(conn).optional()?.map(Into::into);
        Ok(stored.map(|stored| ResearchTurn { artifact, ..stored.0.answer }))
    })
}

pub(super) fn latest_observation(
    connection: &mut Connection,
    id: SessionId,
) -> DbResult<Option<Observation>> {
    use observations::{cognitive_model, session_id, turn_number};
    let query = observations::table.filter(session_id.eq(Key::of(id))).order(turn_number.desc());
    let row: Option<(Count, Doc<JsonObject>)> = on_both!(connection, |conn| query
        .select((turn_number, cognitive_model))
        .first(conn)
        .optional())?;
    Ok(row.map(|(turn, model)| Observation { turn: turn.0, cognitive_model: model.0 }))
}

/// A part of the batch's transaction.
pub(super) fn store(connection: &mut Connection, record: &Record) -> DbResult<()> {
    let session_id = Key::of(record.state.id);
    for (turn, mut stored) in record.unsaved.research_turns.iter().cloned() {
        if let Some(Artifact { kind, version, content, .. }) = stored.answer.artifact.take() {
            let row = ArtifactRow {
                session_id,
                turn_number: Count(turn),
                kind,
                version: Count(version),
                content: Doc(content),
            };
            on_both!(connection, |conn| diesel::insert_into(artifacts::table)
                .values(row)
                .execute(conn))?;
        }
        let row = (
            research_turns::session_id.eq(session_id),
            research_turns::turn_number.eq(Count(turn)),
            research_turns::record.eq(Doc(stored)),
        );
        on_both!(connection, |conn| diesel::insert_into(research_turns::table)
            .values(row)
            .execute(conn))?;
    }
    for new in &record.unsaved.observations {
        let Observation { turn, cognitive_model } = &new.observation;
        let insert = diesel::insert_into(observations::table).values((
            observations::session_id.eq(session_id),
            observations::turn_number.eq(Count(*turn)),
            observations::cognitive_model.eq(Doc(cognitive_model)),
        ));
        on_both!(connection, |conn| insert.on_conflict_do_nothing().execute(conn))?;
        for (kind, text) in &new.memories {
            memories::add(connection, session_id, *turn, *kind, text)?;
        }
    }
    Ok(())
}
