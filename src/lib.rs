//! Organizer stores AI tutoring conversations, runs each session to its end, and delivers the
//! transcript to Moodle through outages and crashes. Given a model, it holds the conversation too.
//!
//! This library is the same server, for agents that run in its process. They send the typed
//! messages that the HTTP API does, under the same rules.
//!
//! ```
//! use organizer::{Config, CreateSession, Organizer, Question, Role, SaveMessage, Student};
//!
//! #[actix::main]
//! async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! #   let folder = tempfile::tempdir()?;
//! #   let data_dir = folder.path().to_string_lossy();
//!     let config = Config::default().with("data_dir", data_dir)?;
//!     let organizer = Organizer::builder(config).start().await?;
//!
//!     let create = CreateSession::new(Student::new("s-1")).question(Question::new("Why?"));
//!     let id = organizer.send(create).await?.session.session_id;
//!     organizer.send(SaveMessage::new(id, 1, Role::Student, "Because.")).await?;
//!     let saved = organizer.send(SaveMessage::new(id, 1, Role::Tutor, "Say more?")).await?;
//!     assert_eq!(saved.interactions_remaining, Some(2));
//!
//!     organizer.shutdown().await;
//!     Ok(())
//! }
//! ```
//!
//! The library installs no logger and no signal handler. It logs through the `log` crate.
//!
//! On SQLite, do not open the database's files in this process while Organizer runs, not even to
//! copy them. Closing one ends the process's locks on it, and saves can then be lost. For a copy,
//! run `organizer backup`.
//!
//! # The actors
//!
//! ```text
//!  actix-web, or Organizer::send
//!      |  typed messages
//!      v
//!  SessionActor (one for each live session) --> OrchestratorActor --> a model, the analyst
//!      v
//!  PersistenceActor --- group commit ---> SQLite or PostgreSQL
//!      |  events            ^       |  figures
//!      |                    |       '--> Monitor --> alerts, the admin websocket
//!      v                    |  claims, results
//!  ExportSupervisor --> Exporter (one for each destination) --> Moodle, its gradebook, a webhook, a folder
//! ```

// A module never imports from a group above its own.

#[doc(hidden)]
pub mod cli;

mod demo;

mod web;

mod admin;
mod eval;

mod app;

mod classroom;

mod erasure;
mod session;

mod export;
mod monitor;
mod orchestrator;

mod safeguarding;

mod auth;
mod lti;
mod moodle;
mod transcript;

mod outbound;
mod persistence;

mod config;
mod controls;
mod files;
mod i18n;
mod markdown;
mod metrics;
mod spreadsheet;

mod domain;

pub use app::requests::{
    CreateSession, CreatedSession, ExportToMoodle, ExportedSession, FinalizeSession,
    FinalizedSession, GetSessionStatus, ListArtifacts, ListWaitingTurns, Requeued, RetryExport,
    SaveMessage, SavedMessage, TakeTurn, WaitingTurns,
};
pub use app::{Events, Organizer, OrganizerBuilder, Request};
pub use config::Config;
pub use domain::{
    AgentCall, Analysis, Artifact, Chapter, Conflict, Destination, Diagnosis, Error, ErrorCode,
    Event, ExportError, ExportId, ExportPayload, ExportState, ExportStatus, FocalArgument, Intent,
    Locale, Message, MessageId, Mode, NextStep, PayloadChapter, PayloadQuestion, Persona, Position,
    Question, QueuedExport, RefusedDisclosure, ResearchState, ResearchTurn, Role, Session,
    SessionId, SessionInfo, SessionMark, SessionMetrics, SessionStatus, Step, Student,
    StudentMessage, TakenTurn, Turn, Tutor, TutorResponse, Understanding, WaitingTurn,
};

/// For this crate's own tests. No part of the stable interface.
#[cfg(feature = "test-support")]
#[doc(hidden)]
pub mod test_support {
    pub use crate::controls::{Controls, Fault};
}
