//! Sessions, their messages and their timelines.

use diesel::backend::Backend;
use diesel::expression::ValidGrouping;
use diesel::query_builder::{AstPass, QueryFragment, QueryId};
use diesel::sql_types::{BigInt, Nullable, Text};
use diesel::{AppearsOnTable, Expression, QueryResult, SelectableExpression};

use crate::persistence::columns::sql::SqlJson;

tables! {
    // Diesel takes more than these 32 columns only with a feature that makes every build much
    // slower. The others are declared below.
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

    waiting_turns (message_id) {
        message_id -> SqlId,
        session_id -> SqlId,
        created_at -> SqlTime,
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

/// Columns of `chat_sessions` that a query can select, and that only fixed SQL writes.
macro_rules! further_columns {
    ($($column:ident: $name:literal -> $sql:ty,)+) => {$(
        #[derive(Debug, Clone, Copy, QueryId, ValidGrouping)]
        #[allow(unreachable_pub, reason = "`Selectable` puts this type in public items")]
        pub struct $column;

        impl Expression for $column {
            type SqlType = $sql;
        }

        impl AppearsOnTable<chat_sessions::table> for $column {}
        impl SelectableExpression<chat_sessions::table> for $column {}

        impl<DB: Backend> QueryFragment<DB> for $column {
            fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, DB>) -> QueryResult<()> {
                out.push_identifier($name)
            }
        }
    )+};
}

further_columns! {
    MessageBytesColumn: "message_bytes" -> BigInt,
    RefusalsColumn: "refusals" -> Nullable<SqlJson>,
    TutorColumn: "tutor" -> Text,
}
