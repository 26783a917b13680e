//! Alerts, the figures that they are raised from, and what the model costs.

pub(super) mod alert;
pub(super) mod figures;
pub(super) mod usage;
