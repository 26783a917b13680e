//! Organizer through real HTTP and a real database: SQLite, or the PostgreSQL server that
//! `TEST_DATABASE_URL` names.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

mod support;

mod abandonment;
mod access;
mod actions;
mod alerts;
mod analyst;
mod backup;
mod chat;
mod commands;
mod crashes;
mod database;
mod delivery;
mod doctor;
mod erasure;
mod eval;
mod examples;
mod faults;
mod hold;
mod https;
mod input;
mod library;
mod listing;
mod memory;
mod metrics;
mod models;
mod moodle_failures;
mod moodle_notes;
mod nodes;
mod observer;
mod operating;
mod overload;
mod protocol;
mod queue;
mod research;
mod research_decisions;
mod research_sources;
mod sessions;
mod sign_in;
mod storing;
mod transcripts;
mod turns;
mod turns_resent;
mod tutor;
mod upgrading;
mod verify;
mod webhook;
mod websocket;
