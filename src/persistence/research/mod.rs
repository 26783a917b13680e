//! A research session's turns, artifacts and observations.

pub(crate) mod memories;

use std::collections::HashMap;

use diesel::dsl::{exists, not};
use diesel::prelude::*;

use super::columns::{DbCount, DbId, DbJson};
use super::schema::{artifacts, observations, research_turns};
use super::{Connection, DbResult};
use crate::domain::rules::SessionRecord;
use crate::domain::text::footprint;
use crate::domain::{
    Artifact, JsonObject, Observation, Page, PageRequest, ResearchTurn, SessionId, TurnRecord,
};

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = artifacts)]
struct ArtifactRow {
    session_id: DbId,
    turn_number: DbCount,
    kind: String,
    version: DbCount,
    content: DbJson<JsonObject>,
}

/// For the artifact of each session and turn, its subject and whether that is the present topic.
struct ArtifactTopics(HashMap<(SessionId, u32), (Option<String>, bool)>);

impl ArtifactTopics {
    /// Topics are read from the turns that made the artifacts, because the present one can change.
    fn load(connection: &mut Connection, ids: &[DbId]) -> QueryResult<Self> {
        use research_turns::{record, session_id, turn_number};
        let same_turn =
            artifacts::session_id.eq(session_id).and(artifacts::turn_number.eq(turn_number));
        let query = research_turns::table
            .inner_join(artifacts::table.on(same_turn))
            .filter(session_id.eq_any(ids))
            .order((session_id, turn_number))
            .select((session_id, turn_number, artifacts::kind, record));
        let rows: Vec<(DbId, DbCount, String, DbJson<TurnRecord>)> =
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
pub(crate) struct StoredResearch {
    /// Without their artifacts.
    pub turns: Vec<(u32, TurnRecord)>,
    pub artifacts: Vec<Artifact>,
}

pub(crate) fn load(connection: &mut Connection, id: SessionId) -> DbResult<StoredResearch> {
    use research_turns::{record, session_id, turn_number};
    let query = research_turns::table.filter(session_id.eq(DbId::of(id))).order(turn_number);
    let rows: Vec<(DbCount, DbJson<TurnRecord>)> =
        on_both!(connection, |conn| query.select((turn_number, record)).load(conn))?;
    Ok(StoredResearch {
        turns: rows.into_iter().map(|(turn, stored)| (turn.0, stored.0)).collect(),
        artifacts: artifacts_of(connection, &[DbId::of(id)])?.remove(&id).unwrap_or_default(),
    })
}

/// Oldest first.
pub(crate) fn list_artifacts(
    connection: &mut Connection,
    id: SessionId,
    page: PageRequest<i64>,
) -> DbResult<Page<Artifact>> {
    let after = page.after.unwrap_or(0).clamp(0, i32::MAX.into()) as i32;
    let query = artifacts::table
        .filter(artifacts::session_id.eq(DbId::of(id)).and(artifacts::turn_number.gt(after)))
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
    let topics = ArtifactTopics::load(connection, &[DbId::of(id)])?;
    Ok(page.map(|row| topics.artifact(row)))
}

/// What a teacher's overview shows of one session.
pub(crate) struct ResearchWork {
    pub subject: Option<String>,
    /// The present topic's latest of each kind.
    pub artifacts: Vec<Artifact>,
}

pub(crate) fn work_of(
    connection: &mut Connection,
    ids: &[SessionId],
) -> DbResult<HashMap<SessionId, ResearchWork>> {
    let ids = DbId::all(ids);
    let mut artifacts = artifacts_of(connection, &ids)?;
    let work = latest_turns(connection, &ids)?.into_iter().map(|(id, turn)| {
        let artifacts = Artifact::latest_of_each_kind(artifacts.remove(&id).unwrap_or_default());
        (id, ResearchWork { subject: turn.focal_argument.subject, artifacts })
    });
    Ok(work.collect())
}

/// Each session's, oldest first.
pub(super) fn artifacts_of(
    connection: &mut Connection,
    ids: &[DbId],
) -> QueryResult<HashMap<SessionId, Vec<Artifact>>> {
    let mut found = HashMap::<_, Vec<_>>::new();
    if ids.is_empty() {
        return Ok(found);
    }
    let topics = ArtifactTopics::load(connection, ids)?;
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
    ids: &[DbId],
) -> DbResult<HashMap<SessionId, ResearchTurn>> {
    Ok(latest_records(connection, ids)?.into_iter().map(|(id, turn)| (id, turn.answer)).collect())
}

pub(crate) fn latest_record(
    connection: &mut Connection,
    id: SessionId,
) -> DbResult<Option<TurnRecord>> {
    Ok(latest_records(connection, &[DbId::of(id)])?.remove(&id))
}

fn latest_records(
    connection: &mut Connection,
    ids: &[DbId],
) -> QueryResult<HashMap<SessionId, TurnRecord>> {
    use research_turns::{record, session_id, turn_number};
    if ids.is_empty() {
        return Ok(HashMap::new());
    }
    // A turn asks about one session, and this does not go through all of that one's turns.
    if let [id] = ids {
        let query = research_turns::table.filter(session_id.eq(id)).order(turn_number.desc());
        let row: Option<DbJson<TurnRecord>> =
            on_both!(connection, |conn| query.select(record).first(conn).optional())?;
        return Ok(row.map(|stored| (id.id(), stored.0)).into_iter().collect());
    }
    let other = diesel::alias!(research_turns as other);
    let later = other.filter(
        other.field(session_id).eq(session_id).and(other.field(turn_number).gt(turn_number)),
    );
    let query = research_turns::table.filter(session_id.eq_any(ids).and(not(exists(later))));
    let rows: Vec<(DbId, DbJson<TurnRecord>)> =
        on_both!(connection, |conn| query.select((session_id, record)).load(conn))?;
    Ok(rows.into_iter().map(|(id, stored)| (id.id(), stored.0)).collect())
}

pub(super) fn turn(
    connection: &mut Connection,
    id: SessionId,
    turn: u32,
) -> DbResult<Option<ResearchTurn>> {
    let key = (DbId::of(id), DbCount(turn));
    let (stored, made): (Option<DbJson<TurnRecord>>, Option<ArtifactRow>) =
        on_both!(connection, |conn| {
            let stored = research_turns::table.find(key).select(research_turns::record);
            let made = artifacts::table.find(key).select(ArtifactRow::as_select());
            (stored.get_result(conn).optional()?, made.get_result(conn).optional()?)
        });
    let artifact = match made {
        Some(row) => Some(ArtifactTopics::load(connection, &[DbId::of(id)])?.artifact(row)),
        None => None,
    };
    Ok(stored.map(|stored| ResearchTurn { artifact, ..stored.0.answer }))
}

pub(super) fn latest_observation(
    connection: &mut Connection,
    id: SessionId,
) -> DbResult<Option<Observation>> {
    use observations::{cognitive_model, session_id, turn_number};
    let query = observations::table.filter(session_id.eq(DbId::of(id))).order(turn_number.desc());
    let row: Option<(DbCount, DbJson<JsonObject>)> = on_both!(connection, |conn| query
        .select((turn_number, cognitive_model))
        .first(conn)
        .optional())?;
    Ok(row.map(|(turn, model)| Observation { turn: turn.0, cognitive_model: model.0 }))
}

/// A part of the batch's transaction.
pub(super) fn store(connection: &mut Connection, record: &SessionRecord) -> DbResult<()> {
    let session_id = DbId::of(record.state.id);
    for (turn, mut stored) in record.unsaved.research_turns.iter().cloned() {
        if let Some(Artifact { kind, version, content, .. }) = stored.answer.artifact.take() {
            let row = ArtifactRow {
                session_id,
                turn_number: DbCount(turn),
                kind,
                version: DbCount(version),
                content: DbJson(content),
            };
            connection.execute(diesel::insert_into(artifacts::table).values(row))?;
        }
        let row = (
            research_turns::session_id.eq(session_id),
            research_turns::turn_number.eq(DbCount(turn)),
            research_turns::record.eq(DbJson(stored)),
        );
        connection.execute(diesel::insert_into(research_turns::table).values(row))?;
    }
    for new in &record.unsaved.observations {
        let Observation { turn, cognitive_model } = &new.observation;
        let insert = diesel::insert_into(observations::table).values((
            observations::session_id.eq(session_id),
            observations::turn_number.eq(DbCount(*turn)),
            observations::cognitive_model.eq(DbJson(cognitive_model)),
        ));
        connection.execute(insert.on_conflict_do_nothing())?;
        for (kind, text) in &new.memories {
            memories::add(connection, session_id, *turn, *kind, text)?;
        }
    }
    Ok(())
}
