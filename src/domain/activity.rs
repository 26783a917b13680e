//! An activity: a link in a course of an LTI platform, and the sessions that it starts.

use serde::{Deserialize, Serialize};

use super::{ActivityId, DraftId, Mode, Persona};

/// What a teacher decides. It is stored as it stands, so a field that is added needs a default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub mode: Mode,
    pub question: Option<String>,
    pub chapter_text: Option<String>,
    pub expected_answer: Option<String>,
    /// The settings' own, where it is absent.
    pub max_turns: Option<i64>,
    pub persona: Persona,
    /// Whether a finished session gets full marks for taking part.
    pub is_scored: bool,
}

/// A link, as a launch describes it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Link {
    pub issuer: String,
    pub course_id: String,
    pub id: String,
    pub client_id: String,
    pub course_title: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    /// Where its scores go, if the platform keeps any.
    pub line_item: Option<String>,
}

/// A plan, with who wrote it and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Authored {
    pub plan: Plan,
    /// `None` once they were erased.
    pub author: Option<String>,
    /// It was written in another course.
    pub is_borrowed: bool,
}

impl Authored {
    /// A draft's id passes through students' browsers, and a student may teach another course. So
    /// a link that names it from there gets the expected answer for its tutor alone.
    pub(crate) fn hides_answer_from(&self, teacher: &str) -> bool {
        self.is_borrowed
            && self.plan.expected_answer.is_some()
            && self.author.as_deref() != Some(teacher)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Activity {
    pub id: ActivityId,
    pub link: Link,
    /// The draft that the link named when the activity last took a plan from one.
    pub draft: Option<DraftId>,
    pub authored: Option<Authored>,
}

impl Activity {
    /// Until a teacher gives it a plan, the link's description is the question.
    pub(crate) fn plan(&self) -> Option<Plan> {
        let described = |question| Plan { question: Some(question), ..Plan::default() };
        let authored = self.authored.as_ref().map(|authored| authored.plan.clone());
        authored.or_else(|| self.link.description.clone().map(described))
    }
}

/// What delivery needs of the activity that launched a session, as that stands now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Origin {
    pub issuer: String,
    pub client_id: String,
    pub line_item: Option<String>,
    pub is_scored: bool,
}
