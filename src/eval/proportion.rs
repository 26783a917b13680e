//! A count out of a total, with how far the true share may lie from it.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Proportion {
    pub count: usize,
    pub of: usize,
    /// Wilson's 95% interval for the share, from 0 to 1.
    pub interval: [f64; 2],
}

impl Proportion {
    pub(crate) fn new(count: usize, of: usize) -> Self {
        const Z: f64 = 1.96;
        let (k, n) = (count as f64, of as f64);
        let spread = Z * (k * (n - k) / n.max(1.0) + Z * Z / 4.0).sqrt();
        let bound = |offset: f64| ((k + Z * Z / 2.0 + offset) / (n + Z * Z)).clamp(0.0, 1.0);
        Self { count, of, interval: [bound(-spread), bound(spread)] }
    }

    /// The share of `outcomes` that are true.
    pub(crate) fn of(outcomes: impl IntoIterator<Item = bool>) -> Self {
        let (count, of) =
            outcomes.into_iter().fold((0, 0), |(k, n), it| (k + usize::from(it), n + 1));
        Self::new(count, of)
    }
}

/// `3/10  30% (11–60%)`
impl std::fmt::Display for Proportion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { count, of, interval } = *self;
        let ([low, high], share) =
            (interval.map(|it| 100.0 * it), 100.0 * count as f64 / of as f64);
        write!(f, "{count}/{of}")?;
        if of > 0 { write!(f, "  {share:.0}% ({low:.0}–{high:.0}%)") } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        assert_eq!(Proportion::new(3, 10).to_string(), "3/10  30% (11–60%)");
        assert_eq!(Proportion::new(0, 20).to_string(), "0/20  0% (0–16%)");
        assert_eq!(Proportion::new(0, 0).to_string(), "0/0");
    }
}
