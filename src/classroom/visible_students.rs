//! Which of an activity's students somebody may see. Every list, count and download asks here.

use std::collections::HashSet;

use super::Classroom;
use crate::domain::classroom::{Activity, Teacher};
use crate::domain::{ActivityId, Error, Result, SessionId, phrase};
use crate::persistence::classroom::{activities, courses, roster};
use crate::persistence::safeguarding::ConcernScope;
use crate::persistence::{Connection, DbResult};

#[derive(Debug)]
pub(crate) enum VisibleStudents {
    Everybody,
    /// The ids of those who share a group with an assistant, and the assistant's own.
    Only(HashSet<String>),
}

impl VisibleStudents {
    /// A key, which is no `teacher`, sees everybody.
    pub(super) fn of(
        db: &mut Connection,
        activity: &Activity,
        teacher: Option<&Teacher>,
    ) -> DbResult<Self> {
        let is_opened = activity.saved.iter().any(|it| it.authored.plan.assistants_see_all);
        let Some(assistant) = teacher.filter(|teacher| teacher.is_assistant && !is_opened) else {
            return Ok(Self::Everybody);
        };
        if !courses::find(db, &assistant.course)?.has_groups {
            return Ok(Self::Everybody);
        }
        let mut members = courses::members(db, &assistant.course)?;
        members.retain(|member| member.groups.iter().any(|it| assistant.groups.contains(it)));
        let ids = members.into_iter().map(|member| member.person_id);
        Ok(Self::Only(ids.chain([assistant.person.id.clone()]).collect()))
    }

    pub(super) fn includes(&self, student_id: &str) -> bool {
        match self {
            Self::Everybody => true,
            Self::Only(ids) => ids.contains(student_id),
        }
    }
}

impl Classroom {
    pub(crate) async fn visible_students(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
    ) -> Result<VisibleStudents> {
        let activity = self.activity(id).await?;
        self.persistence.read(move |db| VisibleStudents::of(db, &activity, teacher.as_ref())).await
    }

    /// A teacher sees the concerns of those students whom they see in their activity.
    pub(crate) async fn concern_scope(&self, teacher: Teacher) -> Result<ConcernScope> {
        let id = teacher.activity().ok_or_else(|| Error::forbidden(phrase!("teacher-may-not")))?;
        let students = match self.visible_students(id, Some(teacher)).await? {
            VisibleStudents::Everybody => None,
            VisibleStudents::Only(ids) => Some(ids.into_iter().collect()),
        };
        Ok(ConcernScope { activity: Some(id), students })
    }

    /// A session of another activity, or of a student whom they may not see, is not found. A
    /// session never changes its activity or its student, so this can be asked before a write.
    pub(crate) async fn check_sees(&self, teacher: Teacher, session: SessionId) -> Result<()> {
        let sees = self.persistence.read(move |db| {
            let owner = roster::owner(db, session)?;
            let Some((id, student)) = owner.filter(|(id, _)| Some(*id) == teacher.activity())
            else {
                return Ok(false);
            };
            let activity = activities::get(db, id)?;
            Ok(VisibleStudents::of(db, &activity, Some(&teacher))?.includes(&student))
        });
        sees.await?.then_some(()).ok_or_else(Error::session_not_found)
    }
}
