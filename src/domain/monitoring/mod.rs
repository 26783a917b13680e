//! Alerts, and the figures that they are raised from.

pub(super) mod alert;
pub(super) mod figures;
