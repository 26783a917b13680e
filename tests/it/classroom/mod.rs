//! Activities, the class view and marks.

mod activities;
mod assistants;
mod class_view;
mod copies;
mod marks;
mod rehearsal;
mod restored_copies;
mod suggestions;
