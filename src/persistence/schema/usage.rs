//! The tokens that the model's calls have cost.

tables! {
    token_usage (student_id, day, course_id, model) {
        student_id -> Text,
        day -> Text,
        course_id -> Text,
        model -> Text,
        input_tokens -> BigInt,
        cached_tokens -> BigInt,
        cache_write_tokens -> BigInt,
        output_tokens -> BigInt,
    }

    monthly_tokens (first_day) {
        first_day -> Text,
        tokens -> BigInt,
    }

    usage_writers (id) {
        id -> SqlId,
        batch -> BigInt,
    }
}
