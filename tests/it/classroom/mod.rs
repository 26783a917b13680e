//! Activities, the class view and marks.

mod activities;
mod assistants;
mod class_view;
mod closing;
mod copies;
mod documents;
mod insights;
mod marking;
mod marks;
mod rehearsal;
mod restored_copies;
mod reveal;
mod suggestions;
mod whole_class;
