//! Keys, sign-ins and the secrets that nodes share.

tables! {
    api_keys (id) {
        id -> Text,
        role -> Text,
        name -> Nullable<Text>,
        hash -> Text,
        created_at -> SqlTime,
        revoked_at -> Nullable<SqlTime>,
    }

    shared_values (name) {
        name -> Text,
        value -> Text,
    }

    sign_ins (hash) {
        hash -> Text,
        key_id -> Text,
        expires_at -> SqlTime,
    }
}
