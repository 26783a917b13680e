//! An activity: a link in a course of an LTI platform, and the sessions that it starts.

use super::{Marking, Plan, PlanVersion, Reveal};
use crate::domain::{ActivityId, DraftId, Phrase, PlanId, Time};

/// Names a course. A platform's own id means nothing at another platform.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct CourseId {
    pub issuer: String,
    pub id: String,
}

/// A link, as a launch describes it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ResourceLink {
    pub course: CourseId,
    pub id: String,
    pub client_id: String,
    pub course_title: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    /// Its column in the gradebook.
    pub line_item: Option<String>,
    /// Its launches say which groups the person is in.
    pub sends_groups: bool,
}

impl ResourceLink {
    /// Moodle sends a description as plain text, in which the editor's x² and H₂O are `x2` and
    /// `H2O`. Nothing tells that from `MP3`, so a teacher has to look at either.
    pub(crate) fn may_lack_superscripts(&self) -> bool {
        let text = self.description.as_deref().unwrap_or_default();
        let mut pairs = text.chars().zip(text.chars().skip(1));
        pairs.any(|(base, next)| {
            (base.is_ascii_alphabetic() || base == ')') && next.is_ascii_digit()
        })
    }
}

/// What a link says of where it comes from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct LinkHistory {
    /// What a teacher entered in Select content. A copy of the link names the same draft.
    pub draft: Option<DraftId>,
    /// The courses that this one was copied from, the nearest first.
    pub courses: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Activity {
    pub id: ActivityId,
    pub link: ResourceLink,
    /// The draft that the link named when the activity last took a plan from one.
    pub draft: Option<DraftId>,
    /// It counts the changes of the plan, from 0.
    pub version: u32,
    pub saved: Option<PlanVersion>,
    /// The plans that a copy may have come from, the likeliest first, until a teacher saves one.
    pub choices: Vec<PlanId>,
    /// The latest plan's. It still holds while a teacher has to choose among plans.
    pub closes_at: Option<Time>,
    /// When a plan that was showing students its answer was last replaced.
    pub revealed_until: Option<Time>,
    /// Why the latest comparison with the gradebook failed.
    pub gradebook_fault: Option<Phrase>,
}

impl Activity {
    pub(crate) fn marking(&self) -> Marking {
        self.saved.as_ref().map(|saved| saved.authored.plan.marking).unwrap_or_default()
    }

    pub(crate) fn gives_marks(&self) -> bool {
        self.marking() != Marking::None
    }

    pub(crate) fn is_closed(&self, now: Time) -> bool {
        self.closes_at.is_some_and(|at| at <= now)
    }

    pub(crate) fn has_answer_for_students(&self) -> bool {
        self.saved.iter().any(|saved| saved.authored.answer_for_students().is_some())
    }

    /// Whether the time has come to show a student the expected answer.
    pub(crate) fn reveals_answer(&self, has_finished: bool, now: Time) -> bool {
        match self.saved.as_ref().map(|saved| saved.authored.plan.reveal).unwrap_or_default() {
            Reveal::Never => false,
            Reveal::AfterFinishing => has_finished,
            Reveal::AfterClosing => self.is_closed(now),
        }
    }

    /// Until a teacher gives it a plan, the link's description is the question, unless the link may
    /// be a copy.
    pub(crate) fn plan(&self) -> Option<Plan> {
        match &self.saved {
            Some(saved) => Some(saved.authored.plan.clone()),
            None if self.choices.is_empty() => {
                let question = Some(self.link.description.clone()?);
                Some(Plan { question, ..Plan::default() })
            }
            None => None,
        }
    }
}

/// What the rules and delivery need of the activity that launched a session, as that stands now.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct LaunchOrigin {
    pub issuer: String,
    pub client_id: String,
    pub line_item: Option<String>,
    pub marking: Marking,
    pub max_mark: f64,
    pub closes_at: Option<Time>,
}

impl LaunchOrigin {
    pub(crate) fn gives_marks(&self) -> bool {
        self.marking != Marking::None
    }

    /// Whether the teacher has turned marks on, and the gradebook has a column for them.
    pub(crate) fn sends_marks(&self) -> bool {
        self.gives_marks() && self.line_item.is_some()
    }
}
