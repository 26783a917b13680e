//! Counts what each call to the model costs, and refuses work that is past a budget.
//!
//! ```text
//! a turn --admit--> Account --each attempt--> the open batch --a moment later--> the database
//!          '-- reads the database, and adds the batches that it does not have yet
//! ```
//!
//! All calls of a quarter of a second share one commit. A kill loses that much of the counts.

mod budget;
mod meter;
mod unstored;

pub(crate) use budget::Spender;
pub(crate) use meter::{Account, UsageMeter};
