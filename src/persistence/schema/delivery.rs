//! The export queue and its destinations.

tables! {
    export_queue (id) {
        id -> SqlId,
        session_id -> SqlId,
        destination -> Text,
        status -> Text,
        retry_count -> Integer,
        claims -> Integer,
        next_retry_at -> Nullable<SqlTime>,
        lease_expires_at -> Nullable<SqlTime>,
        not_before -> Nullable<SqlTime>,
        queued_at -> SqlTime,
        created_at -> SqlTime,
        last_error -> Nullable<SqlJson>,
        receipt -> Nullable<SqlJson>,
        payload -> Nullable<SqlJson>,
    }

    export_destinations (name) {
        name -> Text,
        paused -> Bool,
        resumed_at -> Nullable<SqlTime>,
        probe_at -> Nullable<SqlTime>,
        probed_at -> Nullable<SqlTime>,
        held_since -> Nullable<SqlTime>,
        hold_cause -> Nullable<SqlJson>,
        released_at -> Nullable<SqlTime>,
    }
}
