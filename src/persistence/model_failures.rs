//! The turns in a row that the model has failed, on all nodes.
