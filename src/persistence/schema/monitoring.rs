//! Counts, alerts, and the records of erasures and restores.

// This table and the next have no key. Diesel wants one named, and no query relies on it.
diesel::table! {
    tallies (subject, status) {
        subject -> Text,
        status -> Text,
        amount -> Integer,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    export_attempts (result, at) {
        result -> Text,
        at -> Moment,
        destination -> Text,
        amount -> Integer,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    open_alerts (kind, destination) {
        kind -> Text,
        destination -> Text,
        raised_at -> Moment,
        sent_at -> Nullable<Moment>,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    alert_notices (id) {
        id -> BigInt,
        channel -> Text,
        created_at -> Moment,
        due_at -> Moment,
        attempts -> Integer,
        notice -> Document,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    erasures (id) {
        id -> BigInt,
        at -> Moment,
        student_hash -> Text,
        sessions -> Integer,
        messages -> Integer,
        session_ids -> Nullable<Document>,
        sealed_copies -> Nullable<Text>,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    model_failures (id) {
        id -> Integer,
        turns -> Integer,
        cause -> Document,
    }
}

diesel::table! {
    restore_pauses (destination) {
        destination -> Text,
    }
}
