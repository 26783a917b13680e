//! `organizer restore`
