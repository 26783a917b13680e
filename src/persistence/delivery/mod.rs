//! The SQL of the export queue.

pub(crate) mod attempts;
pub(crate) mod pauses_and_holds;
pub(crate) mod queue;
