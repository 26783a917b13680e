//! The tables, once for both databases. `migrations` has their constraints and indexes.

/// `diesel::table!` for each table, with the SQL types that serve both databases.
macro_rules! tables {
    ($($name:ident $key:tt $columns:tt)+) => {$(
        diesel::table! {
            use diesel::sql_types::*;
            use crate::persistence::columns::sql::*;
            $name $key $columns
        }
    )+};
}

mod access;
mod classroom;
mod delivery;
mod monitoring;
mod research;
mod safeguarding;
mod sessions;
mod usage;

pub(super) use access::*;
pub(super) use classroom::*;
pub(super) use delivery::*;
pub(super) use monitoring::*;
pub(super) use research::*;
pub(super) use safeguarding::*;
pub(super) use sessions::*;
pub(super) use usage::*;

diesel::joinable!(chat_messages -> chat_sessions (session_id));
diesel::joinable!(chat_sessions -> lti_activities (activity_id));
diesel::joinable!(concerns -> chat_sessions (session_id));
diesel::joinable!(diagnoses -> chat_sessions (session_id));
diesel::joinable!(late_attempts -> lti_activities (activity_id));
diesel::joinable!(export_queue -> chat_sessions (session_id));
diesel::joinable!(session_events -> chat_sessions (session_id));
diesel::allow_tables_to_appear_in_same_query!(
    artifacts,
    chat_messages,
    chat_sessions,
    concerns,
    diagnoses,
    export_queue,
    late_attempts,
    lti_activities,
    marks,
    memories,
    observations,
    research_turns,
    session_events
);
diesel::allow_tables_to_appear_in_same_query!(waiting_turns, chat_messages);
diesel::allow_tables_to_appear_in_same_query!(waiting_turns, concerns);
diesel::allow_tables_to_appear_in_same_query!(waiting_turns, chat_sessions);
