//! What a research session keeps beside its messages.

tables! {
    research_turns (session_id, turn_number) {
        session_id -> SqlId,
        turn_number -> Integer,
        record -> SqlJson,
    }

    artifacts (session_id, turn_number) {
        session_id -> SqlId,
        turn_number -> Integer,
        kind -> Text,
        version -> Integer,
        content -> SqlJson,
    }

    observations (session_id, turn_number) {
        session_id -> SqlId,
        turn_number -> Integer,
        cognitive_model -> SqlJson,
    }

    memories (id) {
        id -> BigInt,
        session_id -> SqlId,
        turn_number -> Integer,
        kind -> Text,
        part -> Integer,
        passage -> Text,
        words -> Text,
    }
}
