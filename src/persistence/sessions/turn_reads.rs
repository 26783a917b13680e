//! What every turn reads of its session, for many turns at once.

use std::collections::HashMap;

use diesel::prelude::*;

use super::diagnoses;
use crate::domain::{Message, Role, SessionId, SessionState, StoredSession};
use crate::persistence::columns::{DbCount, DbEnum, DbId, DbText};
use crate::persistence::rows::{DetailsRow, MessageRow, StateRow, text};
use crate::persistence::schema::{chat_messages, chat_sessions};
use crate::persistence::{Connection, DbResult, GroupedRead, research, safeguarding};

/// In bytes of messages. A longer session would keep the others of its group waiting.
const SHORT_SESSION: usize = 128 << 10;

/// What must be known of a session before a turn's message is stored.
#[derive(Clone)]
pub(crate) struct TurnStart {
    pub state: SessionState,
    pub student_id: String,
    pub course_id: Option<String>,
    pub next_turn: Option<u32>,
}

pub(crate) struct ReadTurnStart(pub SessionId);

impl GroupedRead for ReadTurnStart {
    type Answer = Option<TurnStart>;

    fn read_all(connection: &mut Connection, reads: &[Self]) -> DbResult<Vec<Self::Answer>> {
        use chat_messages::{role, session_id, turn_number};
        use chat_sessions::{course_id, id, student_id};
        let ids = DbId::distinct(reads.iter().map(|read| read.0));
        let rows: Vec<(StateRow, DbText, Option<DbText>)> =
            load_by_keys!(connection, id, &ids, |is_wanted| {
                let columns = (StateRow::as_select(), student_id, course_id);
                chat_sessions::table.filter(is_wanted).select(columns)
            })?;
        let replies: Vec<(DbId, DbCount)> =
            load_by_keys!(connection, session_id, &ids, |is_wanted| {
                let replies =
                    chat_messages::table.filter(is_wanted.and(role.eq(DbEnum(Role::Tutor))));
                replies.order((session_id, turn_number)).select((session_id, turn_number))
            })?;
        let mut answered = HashMap::<SessionId, Vec<u32>>::new();
        for (session, DbCount(turn)) in replies {
            answered.entry(session.id()).or_default().push(turn);
        }
        let start = |(state, DbText(student), course): (StateRow, _, _)| {
            let state = SessionState::from(state);
            let next_turn = state.next_turn(answered.get(&state.id).map_or(&[], Vec::as_slice));
            (state.id, TurnStart { state, student_id: student, course_id: text(course), next_turn })
        };
        let found: HashMap<_, _> = rows.into_iter().map(start).collect();
        Ok(reads.iter().map(|read| found.get(&read.0).cloned()).collect())
    }
}

/// As [`find_for_turn`](super::find_for_turn), which is for the sessions that this leaves out: a
/// long one, and one that is asked for a second time.
pub(crate) struct ReadShortSession(pub SessionId);

impl GroupedRead for ReadShortSession {
    type Answer = Option<StoredSession>;

    fn read_all(connection: &mut Connection, reads: &[Self]) -> DbResult<Vec<Self::Answer>> {
        let ids = DbId::distinct(reads.iter().map(|read| read.0));
        let rows: Vec<(StateRow, DetailsRow)> =
            load_by_keys!(connection, chat_sessions::id, &ids, |is_wanted| {
                let columns = (StateRow::as_select(), DetailsRow::as_select());
                chat_sessions::table.filter(is_wanted).select(columns)
            })?;
        let mut found: HashMap<_, _> = (rows.into_iter())
            .map(|(state, details)| StoredSession::bare(state.into(), details.into()))
            .filter(|session| session.state.message_bytes <= SHORT_SESSION)
            .map(|session| (session.state.id, session))
            .collect();

        let ids = DbId::all(found.keys());
        let rows: Vec<MessageRow> =
            load_by_keys!(connection, chat_messages::session_id, &ids, |is_wanted| {
                chat_messages::table.filter(is_wanted).select(MessageRow::as_select())
            })?;
        let mut messages = HashMap::<SessionId, Vec<Message>>::new();
        for row in rows {
            messages.entry(row.session_id.id()).or_default().push(row.into());
        }
        let mut diagnoses = diagnoses::by_session(connection, &ids)?;
        let mut concerns = safeguarding::by_session(connection, &ids)?;
        for (id, session) in &mut found {
            let diagnoses = diagnoses.remove(id).unwrap_or_default();
            session.set_messages(messages.remove(id).unwrap_or_default(), diagnoses);
            session.concerns = concerns.remove(id).unwrap_or_default();
            if session.state.mode.has_specialists() {
                session.observation = research::latest_observation(connection, *id)?;
            }
        }
        Ok(reads.iter().map(|read| found.remove(&read.0)).collect())
    }
}
