//! A research session's turns, artifacts and observations.

pub(crate) mod memories;

use std::collections::HashMap;

use diesel::dsl::{exists, not};
use diesel::prelude::*;

use super::columns::{Count, Doc, Key};
use super::schema::{artifacts, observations, research_turns};
use super::{Connection, DbResult, sessions};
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

/// For the artifact of each session and turn, its subject and whether that is the present topic.
struct Topics(HashMap<(SessionId, u32), (Option<String>, bool)>);

impl Topics {
    /// Topics are read from the turns that made the artifacts, because the present one can change.
    fn load(connection: &mut Connection, ids: &[Key]) -> QueryResult<Self> {
        use research_turns::{record, session_id, turn_number};
        let same_turn =
            artifacts::session_id.eq(session_id).and(artifacts::turn_number.eq(turn_number));
        let query = research_turns::table
            .inner_join(artifacts::table.on(same_turn))
            .filter(session_id.eq_any(ids))
            .order((session_id, turn_number))
            .select((session_id, turn_number, artifacts::kind, record));
        let rows: Vec<(Key, Count, String, Doc<TurnRecord>)> =
            on_both!(connection, |conn| query.load(conn))?;
        let latest = latest_records(connection, ids)?;

        let mut topics = HashMap::new();
        for rows in rows.chunk_by(|one, next| one.0.id::<SessionId>() == next.0.id()) {
            let Some(present) = rows.first().and_then(|(id, ..)| latest.get(&id.id())) else {
                continue;
            };
            let made: Vec<_> =
                rows.iter().map(|(.., kind, turn)| (kind.as_str(), &turn.0)).collect();
            for ((id, number, _, turn), is_current) in rows.iter().zip(present.covers(&made)) {
                topics.insert((id.id(), number.0), (turn.0.subject().map(Into::into), is_current));
            }
        }
        Ok(Self(topics))
    }

    fn artifact(&self, row: ArtifactRow) -> Artifact {
        let known = self.0.get(&(row.session_id.id(), row.turn_number.0));
        let (topic, topic_is_current) = known.cloned().unwrap_or((None, true));
        Artifact {
            kind: row.kind,
            version: row.version.0,
            turn_number: row.turn_number.0,
            topic,
            topic_is_current,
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
    let topics = Topics::load(connection, &[Key::of(id)])?;
    Ok(Some(page.map(|row| topics.artifact(row))))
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
    let topics = Topics::load(connection, ids)?;
    let query =
        artifacts::table.filter(artifacts::session_id.eq_any(ids)).order(artifacts::turn_number);
    for row in on_both!(connection, |conn| query
        .select(ArtifactRow::as_select())
        .load::<ArtifactRow>(conn))?
    {
        found.entry(row.session_id.id()).or_default().push(topics.artifact(row));
    }
    Ok(found)
}

/// Each session's latest turn, without its artifact.
pub(super) fn latest_turns(
    connection: &mut Connection,
    ids: &[Key],
) -> DbResult<HashMap<SessionId, ResearchTurn>> {
    Ok(latest_records(connection, ids)?.into_iter().map(|(id, turn)| (id, turn.answer)).collect())
}

fn latest_records(
    connection: &mut Connection,
    ids: &[Key],
) -> QueryResult<HashMap<SessionId, TurnRecord>> {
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
    Ok(rows.into_iter().map(|(id, stored)| (id.id(), stored.0)).collect())
}

pub(super) fn turn(
    connection: &mut Connection,
    id: SessionId,
    turn: u32,
) -> DbResult<Option<ResearchTurn>> {
    let key = (Key::of(id), Count(turn));
    let (stored, made): (Option<Doc<TurnRecord>>, Option<ArtifactRow>) =
        on_both!(connection, |conn| {
            let stored = research_turns::table.find(key).select(research_turns::record);
            let made = artifacts::table.find(key).select(ArtifactRow::as_select());
            (stored.get_result(conn).optional()?, made.get_result(conn).optional()?)
        });
    let artifact = match made {
        Some(row) => Some(Topics::load(connection, &[Key::of(id)])?.artifact(row)),
        None => None,
    };
    Ok(stored.map(|stored| ResearchTurn { artifact, ..stored.0.answer }))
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
