//! How an activity gets its plan: from Select content, from the link that it is a copy of, or from
//! a teacher's edit.

use chrono::SubsecRound;

use super::{Classroom, activity_not_found};
use crate::config::Config;
use crate::domain::classroom::{
    Activity, AuthoredPlan, LinkHistory, Marking, Plan, PlanVersion, ResourceLink, Teacher,
    is_copy, possible_plans,
};
use crate::domain::{
    ActivityId, ChangedBy, ChapterHash, DraftId, Error, ErrorCode, PlanId, Result, limits, phrase,
};
use crate::persistence::classroom::activities;
use crate::persistence::classroom::plans::{self, NextVersion, StoredDraft};
use crate::persistence::sessions::chapter_texts;
use crate::persistence::{Connection, DbResult};

/// A plan, as somebody has sent it.
#[derive(Debug)]
pub(crate) struct PlanEdit {
    pub plan: Plan,
    /// The offered plan that they started from. An answer that they were not shown comes from it.
    pub source: Option<PlanId>,
}

impl PlanEdit {
    pub(crate) fn checked(mut self, config: &Config) -> Result<Self> {
        let plan = &mut self.plan;
        for (field, text, most) in [
            ("question", &mut plan.question, limits::LARGEST_MESSAGE),
            ("chapter_text", &mut plan.chapter_text, limits::LARGEST_CHAPTER),
            ("expected_answer", &mut plan.expected_answer, limits::LARGEST_MESSAGE),
        ] {
            text.take_if(|text| text.trim().is_empty());
            let size = text.as_ref().map_or(0, String::len);
            limits::check_size(field, size, most)?;
        }
        limits::tidy_guidance("", &mut plan.guidance, &mut plan.misconceptions)?;
        plan.max_turns = Some(config.turns(plan.max_turns)?.into());
        limits::check_number("max_mark", plan.max_mark, 0.01..=limits::HIGHEST_MARK)?;
        plan.closes_at = plan.closes_at.map(|at| at.trunc_subsecs(6));
        if plan.mode.has_fixed_turns() {
            limits::check_not_blank("question", plan.question.as_deref().unwrap_or_default())?;
        }
        Ok(self)
    }

    /// Stores the chapter's text, and leaves its hash in the plan. `offered` are the plans that they
    /// may have started from.
    fn authored(
        mut self,
        db: &mut Connection,
        mut offered: Vec<PlanVersion>,
        course_id: &str,
        teacher: Option<&str>,
    ) -> DbResult<AuthoredPlan> {
        if let Some(text) = self.plan.chapter_text.take() {
            chapter_texts::store(db, self.plan.chapter_hash.insert(ChapterHash::of(&text)), &text)?;
        }
        if offered.iter().any(|version| Some(version.id) == self.source) {
            offered.retain(|version| Some(version.id) == self.source);
        }
        let bases = offered.into_iter().map(|version| version.authored).collect();
        Ok(AuthoredPlan::edited(bases, self.plan, course_id, teacher))
    }
}

impl Classroom {
    /// Sessions that have begun keep the plan that they began with, but for the marking, the closing
    /// time and the reveal.
    pub(crate) async fn save_plan(
        &self,
        (id, version): (ActivityId, i64),
        edit: PlanEdit,
        teacher: Option<String>,
        actor: ChangedBy,
    ) -> Result<()> {
        let edit = edit.checked(&self.config)?;
        self.change_plan(id, actor, move |db, activity| {
            if i64::from(activity.version) != version {
                return Ok(Err(Error::new(
                    ErrorCode::ActivityChanged,
                    phrase!("activity-changed"),
                )));
            }
            let mut offered = plans::by_ids(db, &activity.choices)?;
            offered.extend(activity.saved.clone());
            edit.authored(db, offered, &activity.link.course.id, teacher.as_deref()).map(Ok)
        })
        .await
    }

    /// Saves what `next` makes of the activity, under its lock, as its next version.
    pub(super) async fn change_plan(
        &self,
        id: ActivityId,
        actor: ChangedBy,
        next: impl FnOnce(&mut Connection, &Activity) -> DbResult<Result<AuthoredPlan>> + Send + 'static,
    ) -> Result<()> {
        // A closing time that has passed takes effect before it is moved.
        self.hand_in_if_due(|due| due.id == id).await?;
        let save = self.persistence.write(move |db| {
            let Some(activity) = activities::lock(db, id)? else {
                return Ok(Err(activity_not_found()));
            };
            let authored = match next(db, &activity)? {
                Ok(authored) => authored,
                Err(refusal) => return Ok(Err(refusal)),
            };
            plans::add_version(db, &activity, activity.draft, NextVersion::Plan(authored))?;
            Ok(Ok((activities::get(db, id)?, activity.marking())))
        });
        let (activity, marking_before) = save.await??;
        log::info!(activity:% = id, actor = actor.as_str(); "activity_edited");
        self.hand_in_if_due(|due| due.id == id).await?;
        self.follow_marking(&activity, marking_before, actor).await
    }

    /// Stores what a teacher has entered in Select content, for a link to name.
    pub(crate) async fn add_draft(
        &self,
        teacher: &Teacher,
        title: String,
        edit: PlanEdit,
    ) -> Result<DraftId> {
        let (edit, Teacher { course, person, .. }) = (edit.checked(&self.config)?, teacher.clone());
        let add = self.persistence.write(move |db| {
            // It may no longer be the present plan that it was when the form was filled from it.
            let mut offered = plans::by_ids(db, edit.source.as_slice())?;
            offered.retain(|version| version.authored.course_id == course.id);
            let origin = (title, offered.first().map(|version| version.id));
            let authored = edit.authored(db, offered, &course.id, Some(&person.id))?;
            plans::add_draft(db, &course, origin, authored)
        });
        add.await
    }
}

/// The link's activity, and how it gave marks before this launch.
///
/// A link takes a plan when it first names a draft. After that, edits stand. `draft` is the one
/// that it names, if that is stored.
pub(super) fn open_link(
    db: &mut Connection,
    link: &ResourceLink,
    lineage: &LinkHistory,
    draft: Option<StoredDraft>,
) -> DbResult<(Activity, Marking)> {
    let is_doubtful =
        link.may_lack_superscripts() && activities::description(db, link)? != link.description;
    let (mut activity, is_new) = activities::note_launch(db, link)?;
    let marking_before = activity.marking();
    let next = match &draft {
        Some(draft) if activity.draft != Some(draft.id) => {
            from_draft(db, &activity, lineage, draft)?
        }
        None if is_new && lineage.draft.is_none() => from_links_like(db, &mut activity, lineage)?,
        _ => None,
    };
    let next = match next {
        None if is_doubtful && activity.saved.is_none() => {
            described(db, &mut activity)?.map(|it| choice_of(&[it]))
        }
        next => next,
    };
    if let Some(next) = next {
        plans::add_version(db, &activity, draft.map(|draft| draft.id), next)?;
        activity = activities::get(db, activity.id)?;
    }
    Ok((activity, marking_before))
}

fn from_draft(
    db: &mut Connection,
    activity: &Activity,
    lineage: &LinkHistory,
    draft: &StoredDraft,
) -> DbResult<Option<NextVersion>> {
    let link = &activity.link;
    let related = plans::of_draft(db, draft.id)?;
    let keeps_closing_time = !is_copy(link, draft.title.as_deref(), &related);
    let mut possible = possible_plans(link, &lineage.courses, related);
    // Somebody has saved the activity since Select content's form was filled from it.
    let source = plans::by_ids(db, draft.source.as_slice())?.pop();
    let source = source.filter(|source| source.link_id.as_ref() == Some(&link.id));
    let overtaking = activity.saved.clone().filter(|saved| {
        source.is_some_and(|source| source.authored.plan != saved.authored.plan)
            && possible.iter().all(|other| other.authored.plan != saved.authored.plan)
    });
    possible.extend(overtaking);
    Ok(match &possible[..] {
        [] => None,
        [only] => {
            let mut authored = only.authored.clone().copied_to(&link.course.id);
            authored.plan.closes_at.take_if(|_| !keeps_closing_time);
            Some(NextVersion::Plan(authored))
        }
        several => Some(choice_of(several)),
    })
}

/// A link with no draft may be a copy of an edited one. It may also be new, or older than that edit,
/// so its description is possible too.
fn from_links_like(
    db: &mut Connection,
    activity: &mut Activity,
    lineage: &LinkHistory,
) -> DbResult<Option<NextVersion>> {
    let link = activity.link.clone();
    let near = [std::slice::from_ref(&link.course.id), &lineage.courses].concat();
    let related = plans::of_links_like(db, &link, &near)?;
    let mut possible = possible_plans(&link, &lineage.courses, related);
    let described = activity.plan();
    possible
        .retain(|version| Some(version.authored.plan.clone().without_closing_time()) != described);
    if possible.is_empty() {
        return Ok(None);
    }
    possible.extend(self::described(db, activity)?);
    Ok(Some(choice_of(&possible)))
}

/// Stores the plan that the link's description gives, so that it can be among the choices.
fn described(db: &mut Connection, activity: &mut Activity) -> DbResult<Option<PlanVersion>> {
    let Some(plan) = activity.plan() else { return Ok(None) };
    let authored = AuthoredPlan::edited(Vec::new(), plan, &activity.link.course.id, None);
    plans::add_version(db, activity, None, NextVersion::Plan(authored))?;
    *activity = activities::get(db, activity.id)?;
    Ok(activity.saved.clone())
}

fn choice_of(possible: &[PlanVersion]) -> NextVersion {
    NextVersion::Choice(possible.iter().map(|version| version.id).collect())
}
