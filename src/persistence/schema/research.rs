//! What a research session keeps beside its messages.

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    research_turns (session_id, turn_number) {
        session_id -> Id,
        turn_number -> Integer,
        record -> Document,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    artifacts (session_id, turn_number) {
        session_id -> Id,
        turn_number -> Integer,
        kind -> Text,
        version -> Integer,
        content -> Document,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    observations (session_id, turn_number) {
        session_id -> Id,
        turn_number -> Integer,
        cognitive_model -> Document,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    memories (id) {
        id -> BigInt,
        session_id -> Id,
        turn_number -> Integer,
        kind -> Text,
        part -> Integer,
        passage -> Text,
        words -> Text,
    }
}
