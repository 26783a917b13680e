//! Counts, alerts, and the records of erasures and restores.

tables! {
    // This table and the next have no key. Diesel wants one named, and no query relies on it.
    tallies (subject, status) {
        subject -> Text,
        status -> Text,
        amount -> Integer,
    }

    export_attempts (result, at) {
        result -> Text,
        at -> SqlTime,
        destination -> Text,
        amount -> Integer,
    }

    open_alerts (kind, destination) {
        kind -> Text,
        destination -> Text,
        raised_at -> SqlTime,
        sent_at -> Nullable<SqlTime>,
    }

    alert_notices (id) {
        id -> BigInt,
        channel -> Text,
        created_at -> SqlTime,
        due_at -> SqlTime,
        attempts -> Integer,
        notice -> SqlJson,
    }

    erasures (id) {
        id -> BigInt,
        at -> SqlTime,
        student_hash -> Text,
        sessions -> Integer,
        messages -> Integer,
        session_ids -> Nullable<SqlJson>,
        sealed_copies -> Nullable<Text>,
        ages -> Nullable<SqlJson>,
    }

    model_overload (id) {
        id -> Integer,
        turned_away_at -> SqlTime,
    }

    model_failures (id) {
        id -> Integer,
        turns -> Integer,
        cause -> SqlJson,
    }

    restore_pauses (destination) {
        destination -> Text,
    }
}
