//! The tables, once for both databases. `migrations` has their constraints and indexes.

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

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    api_keys (id) {
        id -> Text,
        role -> Text,
        name -> Nullable<Text>,
        hash -> Text,
        created_at -> Moment,
        revoked_at -> Nullable<Moment>,
    }
}

diesel::table! {
    shared_values (name) {
        name -> Text,
        value -> Text,
    }
}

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

    sign_ins (hash) {
        hash -> Text,
        key_id -> Text,
        expires_at -> Moment,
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
    }
}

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

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_platforms (issuer, client_id) {
        issuer -> Text,
        client_id -> Text,
        deployment_ids -> Document,
        auth_url -> Text,
        token_url -> Text,
        keys_url -> Text,
        created_at -> Moment,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_tickets (hash) {
        hash -> Text,
        holder -> Nullable<Text>,
        pass -> Nullable<Document>,
        expires_at -> Moment,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_drafts (id) {
        id -> Id,
        issuer -> Text,
        course_id -> Text,
        author -> Nullable<Text>,
        plan -> Document,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_activities (id) {
        id -> Id,
        issuer -> Text,
        course_id -> Text,
        link_id -> Text,
        client_id -> Text,
        course_title -> Nullable<Text>,
        title -> Nullable<Text>,
        description -> Nullable<Text>,
        line_item -> Nullable<Text>,
        draft_id -> Nullable<Id>,
        author -> Nullable<Text>,
        plan -> Nullable<Document>,
        is_scored -> Bool,
        is_borrowed -> Bool,
    }
}

diesel::joinable!(chat_messages -> chat_sessions (session_id));
diesel::joinable!(chat_sessions -> lti_activities (activity_id));
diesel::joinable!(export_queue -> chat_sessions (session_id));
diesel::allow_tables_to_appear_in_same_query!(
    artifacts,
    chat_messages,
    chat_sessions,
    export_queue,
    lti_activities,
    memories,
    observations,
    research_turns,
    session_events
);
