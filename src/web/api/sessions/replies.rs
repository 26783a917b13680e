//! For the schema: the answers that a key gets whole, and a student in part.
#![expect(dead_code, reason = "`Shown` makes this choice when it runs")]

use serde::Serialize;
use utoipa::ToSchema;

use crate::app::requests::{FinalizedForStudent, FinalizedSession};
use crate::domain::{ExportPayload, Session, StudentPayload, StudentSession};

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum AnySession {
    Whole(Box<Session>),
    Student(Box<StudentSession>),
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum AnyTranscript {
    Whole(Box<ExportPayload>),
    Student(Box<StudentPayload>),
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum AnyFinalized {
    Whole(Box<FinalizedSession>),
    Student(FinalizedForStudent),
}
