//! One test app, and one stand-in for each outside service.
#![allow(
    dead_code,
    unused_imports,
    reason = "the suite, the browser test, the drill and the benchmark each use a part"
)]

mod analyst;
mod api;
mod campus;
mod cluster;
mod database;
mod events;
mod inbox;
mod loopback;
mod mailbox;
pub(crate) mod model;
pub(crate) mod moodle;
mod needs;
mod openalex;
pub(crate) mod platform;
mod process;
mod proxy;
pub(crate) mod research;
mod school;
mod socket;
mod wait;

pub(crate) use analyst::Analyst;
pub(crate) use api::{Api, Reply, pick, text};
pub(crate) use campus::{Campus, Pupil, Teacher};
pub(crate) use cluster::{Cluster, free_port, is_root, postgres_program};
pub(crate) use database::Database;
pub(crate) use events::Events;
pub(crate) use inbox::Inbox;
pub(crate) use mailbox::Mailbox;
pub(crate) use model::{Model, Move};
pub(crate) use moodle::{Act, Moodle};
pub(crate) use needs::{assert_postgres, postgres_school};
pub(crate) use openalex::OpenAlex;
pub(crate) use platform::Platform;
pub(crate) use process::{Output, Process, Run, Server};
pub(crate) use proxy::{Line, Proxy};
pub(crate) use school::{ADMIN_KEY, Node, School, WEBHOOK_SECRET};
pub(crate) use socket::Socket;
pub(crate) use wait::until;
