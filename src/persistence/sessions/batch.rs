//! The session write path: load, decide and write a whole batch of commands in one transaction.
//!
//! A kill before the commit leaves nothing of the batch, and nobody has been answered. A kill after
//! it leaves all of the batch, and a caller who sends their command again gets the same result.

use std::collections::{BTreeSet, HashMap, HashSet};

use diesel::prelude::*;
use uuid::Uuid;

use super::{chapter_texts, diagnoses, waiting_turns};
use crate::domain::rules::{
    Command, CommandOutcome, DataNeeded, NewSession, RuleContext, SessionBatch, SessionPolicy,
    SessionRecord,
};
use crate::domain::{ExportRow, Message, Result, SessionId, SessionState, Time};
use crate::persistence::classroom::{activities, closing, marks};
use crate::persistence::columns::sql::{SqlId, SqlJson};
use crate::persistence::columns::{DbCount, DbId, DbJson, DbText};
use crate::persistence::delivery::attempts;
use crate::persistence::rows::{BatchRows, DetailsRow, EventRow, MessageRow, StateRow};
use crate::persistence::schema::{chat_messages, chat_sessions, export_queue};
use crate::persistence::statement::Statement;
use crate::persistence::{Connection, DbResult, research, safeguarding};

#[expect(clippy::large_enum_variant, reason = "nearly every verdict is the large one")]
pub(in crate::persistence) enum Verdict {
    Decided(Result<CommandOutcome>),
    /// Another node is writing that session. Nothing was done; try again in a moment.
    Busy,
}

/// One verdict for each command, and the sessions as they now stand.
pub(in crate::persistence) fn run(
    connection: &mut Connection,
    commands: &[&Command],
    policy: &SessionPolicy,
) -> DbResult<(Vec<Verdict>, SessionBatch)> {
    let (mut session_batch, busy) = load(connection, commands)?;
    let context = RuleContext { policy, now: connection.now()?, new_id: &Uuid::now_v7 };
    load_classroom(connection, &mut session_batch, commands, context.now)?;
    let decide = |command: &&Command| match busy.blocks(command) {
        true => Verdict::Busy,
        false => Verdict::Decided(session_batch.apply(command, context)),
    };
    let verdicts = commands.iter().map(decide).collect();
    write(connection, &session_batch)?;
    Ok((verdicts, session_batch))
}

/// What other nodes hold.
struct LockedElsewhere {
    sessions: HashSet<SessionId>,
    reservations: HashSet<String>,
}

impl LockedElsewhere {
    fn blocks(&self, command: &Command) -> bool {
        self.sessions.contains(&command.session_id)
            || reservation(command).is_some_and(|name| self.reservations.contains(&name))
    }
}

/// A session that does not exist yet has no row to lock, so its creator reserves a name instead.
fn reservation(command: &Command) -> Option<String> {
    match command.needs() {
        DataNeeded::RightToCreate(new) if new.may_resume => {
            Some(student_reservation(&new.details.student.id))
        }
        DataNeeded::RightToCreate(_) => Some(format!("session:{}", command.session_id)),
        _ => None,
    }
}

fn student_reservation(student_id: &str) -> String {
    format!("student:{}", crate::persistence::escape::encode(student_id))
}

fn load(
    connection: &mut Connection,
    commands: &[&Command],
) -> DbResult<(SessionBatch, LockedElsewhere)> {
    let (mut turns, mut detailed, mut resuming) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for command in commands {
        match command.needs() {
            DataNeeded::NothingMore => {}
            DataNeeded::Turn(turn) => turns.extend([(command.session_id, turn)]),
            DataNeeded::RightToCreate(new) if new.may_resume => resuming.push(new),
            DataNeeded::RightToCreate(_) | DataNeeded::Details => {
                detailed.extend([command.session_id])
            }
        }
    }

    let names: Vec<_> = commands.iter().filter_map(|c| reservation(c)).collect();
    let mut reservations: HashSet<_> =
        unless_empty(names, |names| per_database!(connection, names_reserved_elsewhere(&names)))?;
    let resumable: Vec<_> = unless_empty(resuming, |new| resumable_sessions(connection, &new))?;
    detailed.extend(resumable.iter().map(|(id, _)| id.id::<SessionId>()));

    let mut wanted: BTreeSet<_> = commands.iter().map(|command| command.session_id).collect();
    wanted.extend(&detailed);
    let mut session_batch = SessionBatch::default();
    for row in per_database!(connection, lock_free_sessions(&DbId::all(&wanted)))? {
        let state = SessionState::from(row);
        wanted.remove(&state.id);
        session_batch.records.insert(state.id, SessionRecord::new(state));
    }

    let mut sessions: HashSet<_> =
        unless_empty(DbId::all(&wanted), |ids| existing(connection, &ids))?;
    let held = resumable.iter().filter(|(id, _)| sessions.contains(&id.id()));
    reservations.extend(held.map(|(_, student)| student_reservation(&student.0)));

    detailed.retain(|id| session_batch.records.contains_key(id));
    load_details(connection, &mut session_batch, &detailed)?;
    load_origins(connection, &mut session_batch)?;
    load_messages(connection, &mut session_batch, &turns)?;
    for command in commands.iter().filter(|command| command.needs_concerns()) {
        if let Some(record) = session_batch.records.get_mut(&command.session_id) {
            record.concerns = safeguarding::of_session(connection, command.session_id)?;
        }
    }
    sessions.extend(load_exports(connection, &mut session_batch)?);
    Ok((session_batch, LockedElsewhere { sessions, reservations }))
}

/// The sessions, with their students, that these creations might resume. The rules pick among them.
fn resumable_sessions(
    connection: &mut Connection,
    new: &[&NewSession],
) -> QueryResult<Vec<(DbId, DbText)>> {
    let students = new.iter().map(|new| DbText(new.details.student.id.clone()));
    let activities = new.iter().filter_map(|new| new.activity).map(DbId::of);
    let is_launched = chat_sessions::activity_id.eq_any(activities);
    on_both!(connection, |conn| {
        chat_sessions::table
            .filter(chat_sessions::student_id.eq_any(students))
            .filter(chat_sessions::completed_at.is_null().or(is_launched))
            .select((chat_sessions::id, chat_sessions::student_id))
            .load(conn)
    })
}

fn existing(connection: &mut Connection, ids: &[DbId]) -> QueryResult<Vec<SessionId>> {
    let found: Vec<DbId> = on_both!(connection, |conn| {
        let sessions = chat_sessions::table.filter(chat_sessions::id.eq_any(ids));
        sessions.select(chat_sessions::id).load(conn)
    })?;
    Ok(found.into_iter().map(DbId::id).collect())
}

fn load_details(
    connection: &mut Connection,
    session_batch: &mut SessionBatch,
    ids: &BTreeSet<SessionId>,
) -> DbResult<()> {
    let rows: Vec<(DbId, DetailsRow)> = unless_empty(DbId::all(ids), |ids| {
        on_both!(connection, |conn| {
            let sessions = chat_sessions::table.filter(chat_sessions::id.eq_any(ids));
            sessions.select((chat_sessions::id, DetailsRow::as_select())).load(conn)
        })
    })?;
    for (id, row) in rows {
        let record = session_batch.records.entry(id.id());
        record.and_modify(|record| record.details = Some(row.into()));
    }
    Ok(())
}

fn load_origins(connection: &mut Connection, session_batch: &mut SessionBatch) -> DbResult<()> {
    let origins =
        activities::origins(connection, session_batch.records.values().map(|it| &it.state))?;
    for record in session_batch.records.values_mut() {
        record.origin = record.state.activity.and_then(|id| origins.get(&id)).cloned();
    }
    Ok(())
}

/// What the rules on closing times and marks need. Few commands do.
fn load_classroom(
    connection: &mut Connection,
    session_batch: &mut SessionBatch,
    commands: &[&Command],
    now: Time,
) -> DbResult<()> {
    let mut actions = HashMap::<_, Vec<_>>::new();
    for command in commands {
        actions.entry(command.session_id).or_default().push(&command.action);
    }
    for (&id, record) in &mut session_batch.records {
        if record.is_closed(now) {
            record.has_late_attempt = closing::has_late_attempt(connection, id)?;
        }
        if record.needs_marking(actions.get(&id).map_or(&[], Vec::as_slice), now) {
            record.mark = marks::of_session(connection, id)?;
            record.diagnoses = diagnoses::of_session(connection, id)?;
        }
    }
    Ok(())
}

fn load_messages(
    connection: &mut Connection,
    session_batch: &mut SessionBatch,
    turns: &BTreeSet<(SessionId, u32)>,
) -> DbResult<()> {
    let turns = turns.iter().map(|&(id, turn)| (DbId::of(id), DbCount(turn))).collect();
    let rows: Vec<_> = unless_empty(turns, |turns| per_database!(connection, load_turns(&turns)))?;
    for row in rows {
        session_batch.records.entry(row.session_id.id()).and_modify(|record| {
            let message = Message::from(row);
            record.messages.insert(message.slot(), message);
        });
    }
    Ok(())
}

/// Only a session that has ended has any. Returns the sessions whose rows are being claimed.
fn load_exports(
    connection: &mut Connection,
    session_batch: &mut SessionBatch,
) -> DbResult<Vec<SessionId>> {
    let ended = session_batch.records.values().filter(|record| record.state.status.has_ended());
    let ended = DbId::all(ended.map(|record| &record.state.id));
    if ended.is_empty() {
        return Ok(Vec::new());
    }
    let busy = per_database!(connection, lock_free_exports(&ended))?;
    for row in per_database!(connection, load_exports(&ended))?.into_iter().map(ExportRow::from) {
        let record = session_batch.records.entry(row.session_id);
        record.and_modify(|record| record.exports.push(row));
    }
    Ok(busy.into_iter().map(DbId::id).collect())
}

fn write(connection: &mut Connection, session_batch: &SessionBatch) -> DbResult<()> {
    let mut rows = BatchRows::default();
    for record in session_batch.changed() {
        let (id, state) = (record.state.id, StateRow::from(&record.state));
        if let Some(details) = &record.details
            && let Some((hash, text)) =
                details.chapter_hash.as_ref().zip(details.chapter.content.as_ref())
        {
            chapter_texts::store(connection, hash, text)?;
        }
        match record.details.as_ref().filter(|_| record.unsaved.is_new) {
            Some(details) => {
                rows.new_sessions.push((state.origin, state.progress, details.into()));
                // The insert has no place for the size of messages that came in the same batch.
                rows.sessions.extend((state.message_bytes > 0).then(|| (&record.state).into()));
            }
            None => rows.sessions.push(state),
        }
        rows.messages.extend(record.new_messages().map(|m| MessageRow::new(id, m)));
        rows.exports.extend(record.changed_exports().map(Into::into));
        rows.events.extend(record.unsaved.timeline.iter().map(|e| EventRow::new(id, e)));
    }
    if !rows.events.is_empty() {
        per_database!(connection, store(&rows))?;
    }
    attempts::record(connection, session_batch)?;
    session_batch.changed().try_for_each(|record| write_rare_changes(connection, record))?;
    let replaced = session_batch.changed().flat_map(|it| it.unsaved.replaced_chapters.clone());
    chapter_texts::delete_unused(connection, replaced)
}

/// These are few beside the saves, so each is a statement of its own.
fn write_rare_changes(connection: &mut Connection, record: &SessionRecord) -> DbResult<()> {
    if let Some(details) = record.details.as_ref().filter(|_| record.unsaved.details) {
        let session = chat_sessions::table.find(DbId::of(record.state.id));
        let update = diesel::update(session).set(DetailsRow::from(details));
        connection.execute(update)?;
    }
    if record.unsaved.with_analyst {
        let session = chat_sessions::table.find(DbId::of(record.state.id));
        let turns = chat_sessions::with_analyst.eq(StateRow::from(&record.state).with_analyst);
        connection.execute(diesel::update(session).set(turns))?;
    }
    if record.unsaved.is_set_aside {
        let update = diesel::update(chat_sessions::table.find(DbId::of(record.state.id)));
        connection.execute(update.set(chat_sessions::is_set_aside.eq(true)))?;
    }
    if record.unsaved.extra_turns {
        let values = chat_sessions::extra_turns.eq(DbJson(record.state.extra_turns));
        let session = chat_sessions::table.find(DbId::of(record.state.id));
        connection.execute(diesel::update(session).set(values))?;
    }
    if record.unsaved.refusals {
        on_both!(connection, |conn| {
            Statement::<_>::new("UPDATE chat_sessions SET refusals = ? WHERE id = ?")
                .bind::<SqlJson>(DbJson(record.state.refusals))
                .bind::<SqlId>(DbId::of(record.state.id))
                .execute(conn)
        })?;
    }
    if let Some(mark) = &record.unsaved.mark {
        marks::add_version(connection, record.state.id, mark)?;
    }
    for message in record.newly_analysed_messages() {
        let row = MessageRow::new(record.state.id, message);
        let update = diesel::update(chat_messages::table.find(row.id)).set(row.notes);
        connection.execute(update)?;
    }
    for (id, payload) in &record.unsaved.payloads {
        let payload = export_queue::payload.eq(payload.as_deref().map(DbJson));
        let update = diesel::update(export_queue::table.find(DbId::of(*id))).set(payload);
        connection.execute(update)?;
    }
    diagnoses::store(connection, record)?;
    waiting_turns::store(connection, record)?;
    safeguarding::store(connection, record)?;
    research::store(connection, record)
}

/// Spares the round trip of a query about nothing.
fn unless_empty<K, T, Rows: FromIterator<T>>(
    keys: Vec<K>,
    query: impl FnOnce(Vec<K>) -> QueryResult<Vec<T>>,
) -> QueryResult<Rows> {
    let rows = if keys.is_empty() { Vec::new() } else { query(keys)? };
    Ok(rows.into_iter().collect())
}
