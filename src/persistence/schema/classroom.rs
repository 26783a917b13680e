//! LTI platforms, their courses and activities, and marks.

tables! {
    lti_platforms (issuer, client_id) {
        issuer -> Text,
        client_id -> Text,
        deployment_ids -> SqlJson,
        auth_url -> Text,
        token_url -> Text,
        keys_url -> Text,
        created_at -> SqlTime,
        sends_groups -> Bool,
    }

    lti_tickets (hash) {
        hash -> Text,
        expires_at -> SqlTime,
    }

    lti_tokens (hash) {
        hash -> Text,
        issuer -> Text,
        course_id -> Text,
        person_id -> Text,
        is_teacher -> Bool,
        scope -> SqlJson,
        expires_at -> SqlTime,
        ends_at -> SqlTime,
    }

    lti_courses (issuer, course_id) {
        issuer -> Text,
        course_id -> Text,
        client_id -> Text,
        members_url -> Nullable<Text>,
        list_due_at -> Nullable<SqlTime>,
        has_list -> Bool,
        has_groups -> Bool,
    }

    lti_members (issuer, course_id, person_id) {
        issuer -> Text,
        course_id -> Text,
        person_id -> Text,
        group_ids -> SqlJson,
        taught_as -> Nullable<Text>,
        taught_at -> Nullable<SqlTime>,
        is_assistant -> Bool,
        listed_as -> Nullable<Text>,
        has_selected_content -> Bool,
    }

    lti_drafts (id) {
        id -> SqlId,
        issuer -> Text,
        course_id -> Text,
        asks_for_groups -> Bool,
        title -> Nullable<Text>,
        source_id -> Nullable<SqlId>,
    }

    lti_activities (id) {
        id -> SqlId,
        issuer -> Text,
        course_id -> Text,
        link_id -> Text,
        client_id -> Text,
        course_title -> Nullable<Text>,
        title -> Nullable<Text>,
        description -> Nullable<Text>,
        line_item -> Nullable<Text>,
        draft_id -> Nullable<SqlId>,
        version -> Integer,
        choices -> SqlJson,
        sends_groups -> Bool,
        gradebook_fault -> Nullable<SqlJson>,
        marking -> Text,
        max_mark -> Double,
        closes_at -> Nullable<SqlTime>,
        hand_in_at -> Nullable<SqlTime>,
        revealed_until -> Nullable<SqlTime>,
    }

    late_attempts (activity_id, student_id) {
        activity_id -> SqlId,
        student_id -> Text,
        given_at -> SqlTime,
    }

    lti_plans (id) {
        id -> SqlId,
        activity_id -> Nullable<SqlId>,
        version -> Integer,
        draft_id -> Nullable<SqlId>,
        course_id -> Text,
        author -> Nullable<Text>,
        is_borrowed -> Bool,
        saved_at -> Nullable<SqlTime>,
        plan -> SqlJson,
        chapter_hash -> Nullable<Text>,
        description -> Nullable<Text>,
    }

    marks (activity_id, student_id, version) {
        activity_id -> SqlId,
        student_id -> Text,
        version -> Integer,
        session_id -> SqlId,
        points -> Double,
        max_mark -> Double,
        sent_at -> Nullable<SqlTime>,
        gradebook -> SqlJson,
        was_delivered -> Bool,
        comment -> Nullable<Text>,
        given_by -> Text,
        is_withdrawn -> Bool,
    }
}

diesel::joinable!(lti_plans -> lti_activities (activity_id));
diesel::allow_tables_to_appear_in_same_query!(lti_plans, lti_activities);
diesel::allow_tables_to_appear_in_same_query!(lti_tokens, lti_platforms);
