//! An activity: a link in a course of an LTI platform, and the sessions that it starts.

use std::cmp::Reverse;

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

/// Where a link says that its plan comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Lineage {
    pub draft: DraftId,
    /// The courses that this one was copied from, the nearest first.
    pub courses: Vec<String>,
}

/// Another activity that has its plan from the same draft.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Relative {
    pub id: ActivityId,
    pub course_id: String,
    pub link_id: String,
    pub title: Option<String>,
}

impl Link {
    /// The activity that this link is a copy of, as far as can be told: no platform says.
    ///
    /// In its own course only an older link can be, and Moodle numbers links as they are made. A
    /// copy keeps its title, or adds to it, so the longest title that this one begins with counts most.
    pub(crate) fn original<'a>(
        &self,
        earlier_courses: &[String],
        relatives: &'a [Relative],
    ) -> Option<&'a Relative> {
        let number = |id: &str| id.parse::<u64>().ok();
        let rank = |other: &Relative| {
            let is_older = number(&other.link_id).zip(number(&self.id)).is_some_and(|(a, b)| a < b);
            let distance = match other.course_id == self.course_id {
                true => is_older.then_some(0)?,
                false => 1 + earlier_courses.iter().position(|id| *id == other.course_id)?,
            };
            let begins = |title: &&String| self.title.iter().any(|own| own.starts_with(*title));
            let likeness = other.title.as_ref().filter(begins).map(String::len);
            Some((Reverse(likeness), distance, number(&other.link_id)))
        };
        let ranked = relatives.iter().filter_map(|other| Some((rank(other)?, other)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, other)| other)
    }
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

    /// What stands after `teacher` saves `plan`. An answer that they are not shown stays, unless
    /// they write one, or change what the tutor is told beside it.
    pub(crate) fn edited(earlier: Option<Self>, mut plan: Plan, teacher: &str) -> Self {
        let is_untouched = |earlier: &Self| {
            earlier.hides_answer_from(teacher)
                && plan.expected_answer.is_none()
                && (&plan.question, &plan.chapter_text)
                    == (&earlier.plan.question, &earlier.plan.chapter_text)
        };
        match earlier.filter(is_untouched) {
            Some(earlier) => {
                plan.expected_answer = earlier.plan.expected_answer;
                Self { plan, ..earlier }
            }
            None => Self { plan, author: Some(teacher.into()), is_borrowed: false },
        }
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
    pub(crate) fn is_scored(&self) -> bool {
        self.authored.as_ref().is_some_and(|authored| authored.plan.is_scored)
    }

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
    /// The teacher has turned scores on, and the platform has a place for them.
    pub is_scored: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_follows_its_title_through_the_nearest_course_and_no_younger_link() {
        let relative = |course: &str, link: &str, title: &str| Relative {
            id: uuid::Uuid::now_v7().into(),
            course_id: course.into(),
            link_id: link.into(),
            title: Some(title.into()),
        };
        let relatives = [
            relative("first", "1", "Week 1"),
            relative("first", "2", "Week 2"),
            relative("second", "12", "Week 2"),
            relative("third", "21", "Week 1"),
            relative("unrelated", "5", "Week 3"),
        ];
        let original = |link: &str, title: &str| {
            let link = Link {
                issuer: String::new(),
                course_id: "third".into(),
                id: link.into(),
                client_id: String::new(),
                course_title: None,
                title: Some(title.into()),
                description: None,
                line_item: None,
            };
            let earlier = ["second".into(), "first".into()];
            link.original(&earlier, &relatives).unwrap().link_id.clone()
        };
        assert_eq!(original("22", "Week 2 (copy)"), "12");
        assert_eq!(original("20", "Week 1"), "1");
        assert_eq!(original("23", "Week 3"), "21");
    }
}
