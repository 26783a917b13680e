//! The settings of what the model may cost, and of what its tokens cost.

use crate::domain::{Phrase, TokenUsage, phrase};

/// Each counts input and output together.
#[derive(Debug, Clone)]
pub(crate) struct BudgetSettings {
    pub student_tokens_a_day: Option<u64>,
    pub tokens_a_month: Option<u64>,
}

impl Default for BudgetSettings {
    fn default() -> Self {
        Self { student_tokens_a_day: Some(1_000_000), tokens_a_month: None }
    }
}

/// For a million tokens of the model that the settings name.
#[derive(Debug, Clone)]
pub(crate) struct PriceSettings {
    pub currency: String,
    pub input: Option<f64>,
    /// Where one of these two is unset, `input` stands for it.
    pub cached: Option<f64>,
    pub cache_write: Option<f64>,
    pub output: Option<f64>,
}

impl Default for PriceSettings {
    fn default() -> Self {
        Self { currency: "USD".into(), input: None, cached: None, cache_write: None, output: None }
    }
}

impl PriceSettings {
    /// To a millionth of the currency's unit. `None` where no prices are set.
    pub(crate) fn cost(&self, tokens: TokenUsage) -> Option<f64> {
        let (input, output) = self.input.zip(self.output)?;
        let uncached =
            tokens.input_tokens.saturating_sub(tokens.cached_tokens + tokens.cache_write_tokens);
        let parts = [
            (uncached, input),
            (tokens.cached_tokens, self.cached.unwrap_or(input)),
            (tokens.cache_write_tokens, self.cache_write.unwrap_or(input)),
            (tokens.output_tokens, output),
        ];
        let millionths: f64 = parts.iter().map(|(count, price)| *count as f64 * price).sum();
        Some(millionths.round() / 1e6)
    }

    /// What is missing beside the prices that are set.
    pub(super) fn gap(&self) -> Option<Phrase> {
        let needed = [("prices.input", self.input), ("prices.output", self.output)];
        let others = [("prices.cached", self.cached), ("prices.cache_write", self.cache_write)];
        let (given, _) = needed.iter().chain(&others).find(|(_, price)| price.is_some())?;
        let (missing, _) = needed.iter().find(|(_, price)| price.is_none())?;
        Some(phrase!("setting-needs-another", given = given, missing = missing))
    }
}
