//! LTI platforms, and the activities that they launch.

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
