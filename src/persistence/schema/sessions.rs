//! Sessions, their messages and their timelines.

tables! {
    // It has 32 columns. Diesel takes more only with a feature that makes every build much slower.
    chat_sessions (id) {
        id -> SqlId,
        mode -> Text,
        status -> Text,
        locale -> Text,
        max_turns -> Nullable<Integer>,
        interactions_remaining -> Nullable<Integer>,
        student_messages -> Integer,
        overtaken_turns -> Integer,
        flagged -> Bool,
        retry_count -> Integer,
        created_at -> SqlTime,
        last_activity_at -> SqlTime,
        completed_at -> Nullable<SqlTime>,
        exported_at -> Nullable<SqlTime>,
        persona -> Text,
        student_id -> Text,
        student_external_id -> Nullable<Text>,
        student_name -> Nullable<Text>,
        student_email -> Nullable<Text>,
        chapter_id -> Nullable<Text>,
        chapter_title -> Nullable<Text>,
        course_id -> Nullable<Text>,
        question_id -> Nullable<Text>,
        question_text -> Nullable<Text>,
        expected_answer -> Nullable<Text>,
        chapter_hash -> Nullable<Text>,
        is_trial -> Bool,
        with_analyst -> Nullable<SqlJson>,
        activity_id -> Nullable<SqlId>,
        is_set_aside -> Bool,
        extra_turns -> Nullable<SqlJson>,
        teachers_notes -> Nullable<SqlJson>,
    }

    chapter_texts (hash) {
        hash -> Text,
        content -> Text,
    }

    chat_messages (id) {
        id -> SqlId,
        session_id -> SqlId,
        turn_number -> Integer,
        role -> Text,
        created_at -> SqlTime,
        ai_probability -> Nullable<Double>,
        ai_verdict -> Nullable<Text>,
        ai_confidence -> Nullable<Text>,
        flags -> Nullable<SqlJson>,
        metrics -> Nullable<SqlJson>,
        metadata -> Nullable<SqlJson>,
        content -> Text,
    }

    diagnoses (session_id, turn_number) {
        session_id -> SqlId,
        turn_number -> Integer,
        diagnosis -> SqlJson,
        grouped_as -> Nullable<Text>,
    }

    model_tests (fingerprint) {
        fingerprint -> Text,
        result -> SqlJson,
    }

    session_events (id) {
        id -> BigInt,
        session_id -> SqlId,
        at -> SqlTime,
        #[sql_name = "type"]
        kind -> Text,
        actor -> Text,
        data -> SqlJson,
    }
}
