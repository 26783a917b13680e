//! Notices a student who may be in danger, and words the caring reply.
//!
//! ```text
//! any student message --> find_disclosure (code) --.
//!                                                   +--> the rules store the concern --> the monitor sends it
//! a turn --> the diagnosis or the decision (model) -'     with the message or its reply
//! ```
//!
//! Either reader is enough. Code needs no model, and runs before the message joins the queue of saves.

mod caring_reply;
mod normalise;
mod phrases;
mod reader;
#[cfg(test)]
mod tests;

pub(crate) use caring_reply::{caring_reply, caring_words};
pub(crate) use reader::{
    Disclosure, disclosing_passage, find_disclosure, prepare_reader, read_message,
};
