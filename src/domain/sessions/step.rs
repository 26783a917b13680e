//! One agent's part in a turn, and what it cost.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A role in which the orchestrator works. Its name is part of the API.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Agent(pub &'static str);

impl std::fmt::Display for Agent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

/// As the provider counts them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
pub(crate) struct TokenUsage {
    /// All that the model read, cached or not.
    pub input_tokens: u64,
    /// The part of the input that was read from the provider's cache.
    pub cached_tokens: u64,
    /// The part of the input that was written to it.
    pub cache_write_tokens: u64,
    /// What the model wrote, with its reasoning.
    pub output_tokens: u64,
}

impl TokenUsage {
    /// No call has more. A server that says otherwise must not overflow the stored sums.
    const MOST_IN_A_CALL: u64 = u32::MAX as u64;

    /// What a budget counts.
    pub(crate) fn total(self) -> u64 {
        self.input_tokens.saturating_add(self.output_tokens)
    }

    /// One call's counts, with no part larger than its whole.
    pub(crate) fn within_bounds(self) -> Self {
        let input_tokens = self.input_tokens.min(Self::MOST_IN_A_CALL);
        let cached_tokens = self.cached_tokens.min(input_tokens);
        Self {
            input_tokens,
            cached_tokens,
            cache_write_tokens: self.cache_write_tokens.min(input_tokens - cached_tokens),
            output_tokens: self.output_tokens.min(Self::MOST_IN_A_CALL),
        }
    }
}

impl Add for TokenUsage {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            input_tokens: self.input_tokens.saturating_add(more.input_tokens),
            cached_tokens: self.cached_tokens.saturating_add(more.cached_tokens),
            cache_write_tokens: self.cache_write_tokens.saturating_add(more.cache_write_tokens),
            output_tokens: self.output_tokens.saturating_add(more.output_tokens),
        }
    }
}

/// One agent's part in a turn, with its waits and repeated attempts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Step {
    /// Who worked, such as `decision` or `writer`.
    pub agent: String,
    /// How long it took.
    pub duration_ms: u64,
    /// What the model read, as the provider counts.
    pub input_tokens: u64,
    /// What the model wrote, with its reasoning.
    pub output_tokens: u64,
}
