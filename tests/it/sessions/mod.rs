//! Sessions and their messages, by HTTP and by the library.

mod abandonment;
mod actions;
mod examples;
mod input;
mod library;
mod lifecycle;
mod listing;
mod pages;
mod protocol;
mod storing;
mod transcripts;
