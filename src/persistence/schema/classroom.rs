//! LTI platforms, their courses and activities, and marks.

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
        sends_groups -> Bool,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_tickets (hash) {
        hash -> Text,
        expires_at -> Moment,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_tokens (hash) {
        hash -> Text,
        issuer -> Text,
        course_id -> Text,
        person_id -> Text,
        is_teacher -> Bool,
        scope -> Document,
        expires_at -> Moment,
        ends_at -> Moment,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_courses (issuer, course_id) {
        issuer -> Text,
        course_id -> Text,
        client_id -> Text,
        members_url -> Nullable<Text>,
        list_due_at -> Nullable<Moment>,
        has_list -> Bool,
        has_groups -> Bool,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_members (issuer, course_id, person_id) {
        issuer -> Text,
        course_id -> Text,
        person_id -> Text,
        group_ids -> Document,
        taught_as -> Nullable<Text>,
        taught_at -> Nullable<Moment>,
        is_assistant -> Bool,
        listed_as -> Nullable<Text>,
        has_selected_content -> Bool,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_drafts (id) {
        id -> Id,
        issuer -> Text,
        course_id -> Text,
        asks_for_groups -> Bool,
        title -> Nullable<Text>,
        source_id -> Nullable<Id>,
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
        is_scored -> Bool,
        version -> Integer,
        choices -> Document,
        sends_groups -> Bool,
        gradebook_fault -> Nullable<Document>,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    lti_plans (id) {
        id -> Id,
        activity_id -> Nullable<Id>,
        version -> Integer,
        draft_id -> Nullable<Id>,
        course_id -> Text,
        author -> Nullable<Text>,
        is_borrowed -> Bool,
        saved_at -> Nullable<Moment>,
        plan -> Document,
        description -> Nullable<Text>,
    }
}

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    marks (activity_id, student_id, version) {
        activity_id -> Id,
        student_id -> Text,
        version -> Integer,
        session_id -> Id,
        points -> Double,
        max_mark -> Double,
        sent_at -> Nullable<Moment>,
        gradebook -> Document,
        was_delivered -> Bool,
    }
}

diesel::joinable!(lti_plans -> lti_activities (activity_id));
diesel::allow_tables_to_appear_in_same_query!(lti_plans, lti_activities);
diesel::allow_tables_to_appear_in_same_query!(lti_tokens, lti_platforms);
