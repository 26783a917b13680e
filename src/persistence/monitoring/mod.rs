//! The SQL of alerts, and of the figures that they are raised from.

pub(crate) mod alerts;
pub(crate) mod feed;
pub(crate) mod figures;
pub(crate) mod model_failures;
pub(super) mod tallies;
