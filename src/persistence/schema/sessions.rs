//! Sessions, their messages and their timelines.

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    chat_sessions (id) {
        id -> Id,
        mode -> Text,
        status -> Text,
        locale -> Text,
        max_turns -> Nullable<Integer>,
        interactions_remaining -> Nullable<Integer>,
        student_messages -> Integer,
        overtaken_turns -> Integer,
        flagged -> Bool,
        retry_count -> Integer,
        created_at -> Moment,
        last_activity_at -> Moment,
        completed_at -> Nullable<Moment>,
        exported_at -> Nullable<Moment>,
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
        chapter_content -> Nullable<Text>,
        is_trial -> Bool,
        with_analyst -> Nullable<Document>,
        activity_id -> Nullable<Id>,
        is_set_aside -> Bool,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    chat_messages (id) {
        id -> Id,
        session_id -> Id,
        turn_number -> Integer,
        role -> Text,
        created_at -> Moment,
        ai_probability -> Nullable<Double>,
        ai_verdict -> Nullable<Text>,
        ai_confidence -> Nullable<Text>,
        flags -> Nullable<Document>,
        metrics -> Nullable<Document>,
        metadata -> Nullable<Document>,
        content -> Text,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    session_events (id) {
        id -> BigInt,
        session_id -> Id,
        at -> Moment,
        #[sql_name = "type"]
        kind -> Text,
        actor -> Text,
        data -> Document,
    }
}
