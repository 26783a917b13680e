//! Keys, sign-ins, the secrets that nodes share, and the audit log.

tables! {
    api_keys (id) {
        id -> Text,
        role -> Text,
        name -> Nullable<Text>,
        hash -> Text,
        created_at -> SqlTime,
        revoked_at -> Nullable<SqlTime>,
    }

    audit_log (id) {
        id -> SqlId,
        at -> SqlTime,
        action -> Text,
        actor -> Text,
        actor_name -> Nullable<Text>,
        actor_hash -> Nullable<Text>,
        student_hash -> Nullable<Text>,
        data -> SqlJson,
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
