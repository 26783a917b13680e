//! Keys, sign-ins and the secrets that nodes share.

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

diesel::table! {
    use diesel::sql_types::*;
    use crate::persistence::columns::sql::*;

    sign_ins (hash) {
        hash -> Text,
        key_id -> Text,
        expires_at -> Moment,
    }
}
