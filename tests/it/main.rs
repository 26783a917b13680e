//! Organizer through real HTTP and a real database: SQLite, or the PostgreSQL server that
//! `TEST_DATABASE_URL` names.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

mod support;

mod abandonment;
mod access;
mod actions;
mod commands;
mod crashes;
mod database;
mod delivery;
mod examples;
mod faults;
mod https;
mod input;
mod library;
mod listing;
mod moodle_failures;
mod moodle_notes;
mod nodes;
mod overload;
mod protocol;
mod queue;
mod sessions;
mod storing;
mod transcripts;
mod verify;
