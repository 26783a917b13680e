//! Concerns about a student's safety.

tables! {
    concerns (id) {
        id -> SqlId,
        session_id -> SqlId,
        turn_number -> BigInt,
        kind -> Text,
        found_by -> Text,
        raised_at -> SqlTime,
        acknowledged_at -> Nullable<SqlTime>,
        acknowledged_by -> Nullable<Text>,
        note -> Nullable<Text>,
        notify_at -> Nullable<SqlTime>,
        notifications -> Integer,
        refused_text -> Nullable<Text>,
    }
}
