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
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TokenUsage {
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Add for TokenUsage {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            input_tokens: self.input_tokens.saturating_add(more.input_tokens),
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
