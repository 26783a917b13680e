//! How an activity gets its plan: from Select content, from the link that it is a copy of, or from
//! a teacher's edit.

use super::{Classroom, activity_not_found};
use crate::config::Config;
use crate::domain::classroom::{
    Activity, AuthoredPlan, Lineage, Link, Plan, PlanVersion, Teacher, possible_plans,
};
use crate::domain::{
    ActivityId, Actor, DraftId, Error, ErrorCode, Mode, PlanId, Result, limits, phrase,
};
use crate::persistence::classroom::activities;
use crate::persistence::classroom::plans::{self, Next};
use crate::persistence::{Connection, DbResult};

/// A plan, as somebody has sent it.
#[derive(Debug)]
pub(crate) struct PlanEdit {
    pub plan: Plan,
    /// The offered plan that they started from. An answer that they were not shown comes from it.
    pub source: Option<PlanId>,
}

impl PlanEdit {
    fn checked(mut self, config: &Config) -> Result<Self> {
        let plan = &mut self.plan;
        for (field, text) in [
            ("question", &mut plan.question),
            ("chapter_text", &mut plan.chapter_text),
            ("expected_answer", &mut plan.expected_answer),
        ] {
            text.take_if(|text| text.trim().is_empty());
            let size = text.as_ref().map_or(0, String::len);
            limits::check_size(field, size, limits::LARGEST_MESSAGE)?;
        }
        plan.max_turns = Some(config.turns(plan.max_turns)?.into());
        if plan.mode == Mode::Socratic {
            limits::check_not_blank("question", plan.question.as_deref().unwrap_or_default())?;
        }
        Ok(self)
    }

    /// `offered` are the plans that they may have started from.
    fn authored(
        self,
        mut offered: Vec<PlanVersion>,
        course_id: &str,
        teacher: Option<&str>,
    ) -> AuthoredPlan {
        if offered.iter().any(|version| Some(version.id) == self.source) {
            offered.retain(|version| Some(version.id) == self.source);
        }
        let bases = offered.into_iter().map(|version| version.authored).collect();
        AuthoredPlan::edited(bases, self.plan, course_id, teacher)
    }
}

impl Classroom {
    /// Sessions that have begun keep the plan that they began with, but for the marking.
    pub(crate) async fn save_plan(
        &self,
        (id, version): (ActivityId, i64),
        edit: PlanEdit,
        teacher: Option<String>,
        actor: Actor,
    ) -> Result<()> {
        let edit = edit.checked(&self.config)?;
        let save = self.persistence.write(move |db| {
            let Some(activity) = activities::lock(db, id)? else {
                return Ok(Err(activity_not_found()));
            };
            if i64::from(activity.version) != version {
                return Ok(Err(Error::new(
                    ErrorCode::ActivityChanged,
                    phrase!("activity-changed"),
                )));
            }
            let mut offered = plans::by_ids(db, &activity.choices)?;
            offered.extend(activity.saved.clone());
            let authored = edit.authored(offered, &activity.link.course.id, teacher.as_deref());
            plans::add_version(db, &activity, activity.draft, Next::Plan(authored))?;
            Ok(Ok((activities::get(db, id)?, activity.gives_marks())))
        });
        let (activity, gave_marks) = save.await??;
        log::info!(activity:% = id, actor = actor.as_str(); "activity_edited");
        self.follow_marking(&activity, gave_marks, actor).await
    }

    /// Stores what a teacher has entered in Select content, for a link to name.
    pub(crate) async fn add_draft(&self, teacher: &Teacher, edit: PlanEdit) -> Result<DraftId> {
        let (edit, Teacher { course, person, .. }) = (edit.checked(&self.config)?, teacher.clone());
        let add = self.persistence.write(move |db| {
            let mut offered = plans::of_course(db, &course)?;
            offered.retain(|version| Some(version.id) == edit.source);
            plans::add_draft(db, &course, edit.authored(offered, &course.id, Some(&person.id)))
        });
        add.await
    }
}

/// The link's activity, and whether it gave marks before this launch.
///
/// A link takes a plan when it first names a draft. After that, edits stand. `draft` is the one
/// that it names, if that is stored.
pub(super) fn open_link(
    db: &mut Connection,
    link: &Link,
    lineage: &Lineage,
    draft: Option<DraftId>,
) -> DbResult<(Activity, bool)> {
    let (activity, is_new) = activities::note_launch(db, link)?;
    let gave_marks = activity.gives_marks();
    let related = match draft {
        Some(draft) if activity.draft != Some(draft) => plans::of_draft(db, draft)?,
        None if is_new && lineage.draft.is_none() => {
            let near = [std::slice::from_ref(&link.course.id), &lineage.courses].concat();
            plans::of_links_like(db, link, &near)?
        }
        _ => Vec::new(),
    };
    let next = match &possible_plans(link, &lineage.courses, related)[..] {
        [] => return Ok((activity, gave_marks)),
        // A link with no draft may also be a new one, so its one plan is not certain.
        [only] if draft.is_some() => Next::Plan(only.authored.clone().copied_to(&link.course.id)),
        several => Next::Choice(several.iter().map(|version| version.id).collect()),
    };
    plans::add_version(db, &activity, draft, next)?;
    Ok((activities::get(db, activity.id)?, gave_marks))
}
