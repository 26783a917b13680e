//! What a launch lets one person do.

use serde::{Deserialize, Serialize};
use url::Url;

use super::CourseId;
use crate::domain::{ActivityId, Locale, Person, SessionId};

/// What a ticket stands for, and then the token that it is exchanged for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct TokenGrant {
    pub course: CourseId,
    pub person_id: String,
    pub scope: TokenScope,
}

/// It is stored as it stands, for twelve hours at most.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TokenScope {
    Student(SessionId),
    Teacher { person: Person, locale: Option<Locale>, task: TeacherTask },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TeacherTask {
    /// To see and steer this activity, and no other.
    Teach { activity: ActivityId, review: Option<RequestedWork> },
    /// To write the plan of a link.
    SelectContent(Box<DeepLink>),
}

/// The work that the gradebook's "Grade analysis" link asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RequestedWork {
    Of(SessionId),
    /// There is none, or none that this teacher may see.
    NotFound,
}

/// A platform's request for a link, with what its answer must hold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DeepLink {
    pub client_id: String,
    pub deployment_id: String,
    pub return_url: Url,
    /// The platform's own, to be sent back.
    pub data: Option<serde_json::Value>,
    /// The name and the description in the platform's form. The answer replaces both.
    pub title: Option<String>,
    pub text: Option<String>,
}

/// The holder of a teacher's token, as their course stands at this request.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Teacher {
    pub person: Person,
    pub course: CourseId,
    pub locale: Option<Locale>,
    pub task: TeacherTask,
    pub is_assistant: bool,
    pub groups: Vec<String>,
}

impl Teacher {
    pub(crate) fn activity(&self) -> Option<ActivityId> {
        match self.task {
            TeacherTask::Teach { activity, .. } => Some(activity),
            TeacherTask::SelectContent(_) => None,
        }
    }
}
