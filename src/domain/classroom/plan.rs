//! What a teacher decides about an activity, and who is shown its expected answer.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Score;
use crate::domain::lenient::field;
use crate::domain::{ChapterHash, Mode, Persona, PlanId, Time, named_enum};

named_enum! {
    /// How an activity gives marks.
    #[derive(Default)]
    pub(crate) enum Marking {
        #[default]
        None = "none",
        /// Full marks for each student who finishes a real attempt, right or wrong.
        Participation = "participation",
        /// A teacher gives each mark.
        Teacher = "teacher",
    }
}

named_enum! {
    /// When students are shown the expected answer.
    #[derive(Default)]
    pub(crate) enum Reveal {
        #[default]
        Never = "never",
        AfterFinishing = "after_finishing",
        AfterClosing = "after_closing",
    }
}

// It is stored as it stands, so the default of a new field is what older plans get.
/// What a teacher decides about an activity.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub(crate) struct Plan {
    pub mode: Mode,
    pub question: Option<String>,
    // A stored plan has only the hash, until the text is loaded for a reader.
    pub chapter_text: Option<String>,
    #[serde(skip)]
    pub chapter_hash: Option<ChapterHash>,
    pub expected_answer: Option<String>,
    /// The teacher's own words to the tutor or the facilitator.
    pub guidance: Option<String>,
    /// The mistaken ideas that the teacher expects.
    pub misconceptions: Vec<String>,
    /// The setting `sessions.max_turns`, where it is absent.
    #[schema(minimum = 1, maximum = 100)]
    pub max_turns: Option<i64>,
    pub persona: Persona,
    pub marking: Marking,
    #[schema(minimum = 0.01, maximum = 1000)]
    pub max_mark: f64,
    /// When unfinished work is handed in, and nothing more can be written.
    #[serde(deserialize_with = "field::optional_time")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub closes_at: Option<Time>,
    pub reveal: Reveal,
    /// Whether assistants see every student, and not only their own groups.
    pub assistants_see_all: bool,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            question: None,
            chapter_text: None,
            chapter_hash: None,
            expected_answer: None,
            guidance: None,
            misconceptions: Vec::new(),
            max_turns: None,
            persona: Persona::default(),
            marking: Marking::default(),
            max_mark: Score::USUAL_MAXIMUM,
            closes_at: None,
            reveal: Reveal::default(),
            assistants_see_all: false,
        }
    }
}

impl Plan {
    /// This plan as a copy gets it.
    pub(crate) fn without_closing_time(self) -> Self {
        Self { closes_at: None, ..self }
    }

    /// This plan, with all that gives its answer away taken from `other`. It names every field, so
    /// that a new one has to be put on one side.
    fn with_secrets_of(self, other: &Self) -> Self {
        Self {
            expected_answer: other.expected_answer.clone(),
            guidance: other.guidance.clone(),
            misconceptions: other.misconceptions.clone(),
            mode: self.mode,
            question: self.question,
            chapter_text: self.chapter_text,
            chapter_hash: self.chapter_hash,
            max_turns: self.max_turns,
            persona: self.persona,
            marking: self.marking,
            max_mark: self.max_mark,
            closes_at: self.closes_at,
            reveal: self.reveal,
            assistants_see_all: self.assistants_see_all,
        }
    }

    fn has_secrets_of(&self, other: &Self) -> bool {
        *self == self.clone().with_secrets_of(other)
    }
}

/// A plan, with who wrote it and where.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct AuthoredPlan {
    pub plan: Plan,
    /// The course that it was saved in.
    pub course_id: String,
    /// `None` for a key, and once the teacher was erased.
    pub author: Option<String>,
    /// It was written in another course than that.
    pub is_borrowed: bool,
}

impl AuthoredPlan {
    /// The same plan, as a copy in that course has it.
    pub(crate) fn copied_to(self, course_id: &str) -> Self {
        let is_borrowed = self.is_borrowed || self.course_id != course_id;
        Self { course_id: course_id.into(), is_borrowed, ..self }
    }

    /// A draft's id passes through students' browsers, and a student may teach another course. So
    /// a link that names it from there gets the expected answer for its tutor alone. A key, which
    /// is no `teacher`, is shown everything.
    pub(crate) fn hides_answer_from(&self, teacher: Option<&str>) -> bool {
        self.is_borrowed
            && teacher.is_some_and(|teacher| self.author.as_deref() != Some(teacher))
            && !self.plan.has_secrets_of(&Plan::default())
    }

    /// Students are not shown a borrowed answer either, since its borrower could be one of them.
    pub(crate) fn answer_for_students(&self) -> Option<&str> {
        self.plan.expected_answer.as_deref().filter(|_| !self.is_borrowed)
    }

    pub(crate) fn shown_to(self, teacher: Option<&str>) -> Plan {
        match self.hides_answer_from(teacher) {
            true => self.plan.with_secrets_of(&Plan::default()),
            false => self.plan,
        }
    }

    /// What stands after `teacher` saves `plan`, having started from one of `bases`.
    ///
    /// An answer that they are not shown stays, unless they write one, or change what the tutor is
    /// told beside it. An answer that a key saves unchanged stays as hidden as it was.
    pub(crate) fn edited(
        bases: Vec<Self>,
        plan: Plan,
        course_id: &str,
        teacher: Option<&str>,
    ) -> Self {
        let asks_the_same = |base: &Self| {
            (&plan.question, &plan.chapter_hash) == (&base.plan.question, &base.plan.chapter_hash)
        };
        let keeps_answer = |base: &Self| match teacher {
            Some(_) => base.hides_answer_from(teacher) && plan.has_secrets_of(&Plan::default()),
            None => plan.has_secrets_of(&base.plan),
        };
        let mut bases = bases.into_iter().map(|base| base.copied_to(course_id));
        match bases.find(|base| teacher.is_none() || asks_the_same(base)).filter(keeps_answer) {
            Some(base) => Self { plan: plan.with_secrets_of(&base.plan), ..base },
            None => Self {
                plan,
                course_id: course_id.into(),
                author: teacher.map(Into::into),
                is_borrowed: false,
            },
        }
    }
}

/// One saved plan of an activity, or the plan of a draft.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PlanVersion {
    pub id: PlanId,
    /// 0 for a draft's.
    pub version: u32,
    pub authored: AuthoredPlan,
    pub saved_at: Option<Time>,
    /// These three are its activity's, as they are now. A draft has none.
    pub link_id: Option<String>,
    pub title: Option<String>,
    pub course_title: Option<String>,
}
