//! The SQL of alerts, and of the figures that they are raised from.

pub(crate) mod alerts;
pub(crate) mod feed;
pub(crate) mod figures;
pub(crate) mod model_failures;
pub(crate) mod model_overload;
pub(super) mod tallies;
pub(crate) mod usage;
