//! The queue and its destinations.

mod hold;
mod moodle_failures;
mod moodle_notes;
mod queue;
mod retries;
mod webhook;
