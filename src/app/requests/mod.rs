//! The typed messages. An action, its route, a command and an internal agent all send the same
//! one, so its checks and its permission exist once.

mod activities;
mod artifacts;
mod audit_log;
mod chat;
mod concerns;
mod correct_session;
mod create_session;
mod export_to_moodle;
mod finalize_session;
mod handler;
mod monitoring;
mod preparation;
mod queue;
mod queue_list;
mod read_session;
mod save_message;
mod screen_draft;
mod take_turn;
mod usage;
mod waiting_turns;

pub(crate) use activities::*;
pub use artifacts::*;
pub(crate) use audit_log::*;
pub(crate) use chat::*;
pub(crate) use concerns::*;
pub(crate) use correct_session::*;
pub use create_session::*;
pub use export_to_moodle::*;
pub use finalize_session::*;
pub use handler::*;
pub(crate) use monitoring::*;
pub(crate) use preparation::*;
pub use queue::*;
pub(crate) use queue_list::*;
pub use read_session::*;
pub use save_message::*;
pub(crate) use screen_draft::ScreenDraft;
pub use take_turn::*;
pub(crate) use usage::*;
pub use waiting_turns::*;

use super::{App, Caller, Permission};
