//! The SQL of courses and their activities.

pub(crate) mod erasure;
