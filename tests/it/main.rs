//! Organizer through real HTTP and a real database: SQLite, or the PostgreSQL server that
//! `TEST_DATABASE_URL` names.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

mod support;

mod access;
mod classroom;
mod conversations;
mod delivery;
mod limits;
mod monitoring;
mod operations;
mod research;
mod safeguarding;
mod sessions;
