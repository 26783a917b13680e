//! The export queue and its destinations.

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    export_queue (id) {
        id -> Id,
        session_id -> Id,
        destination -> Text,
        status -> Text,
        retry_count -> Integer,
        claims -> Integer,
        next_retry_at -> Nullable<Moment>,
        lease_expires_at -> Nullable<Moment>,
        not_before -> Nullable<Moment>,
        queued_at -> Moment,
        created_at -> Moment,
        last_error -> Nullable<Document>,
        receipt -> Nullable<Document>,
        payload -> Nullable<Document>,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    export_destinations (name) {
        name -> Text,
        paused -> Bool,
        resumed_at -> Nullable<Moment>,
        probe_at -> Nullable<Moment>,
        probed_at -> Nullable<Moment>,
        held_since -> Nullable<Moment>,
        hold_cause -> Nullable<Document>,
        released_at -> Nullable<Moment>,
    }
}
