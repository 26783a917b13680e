//! An activity as a teacher or a key is shown it. Every plan passes `AuthoredPlan::shown_to`.

use futures_util::future::OptionFuture;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Classroom;
use super::visible_students::VisibleStudents;
use crate::domain::classroom::{
    Activity, CourseId, DeepLink, Plan, PlanVersion, RequestedWork, Reveal, Teacher, TeacherTask,
};
use crate::domain::{
    ActivityId, DiagnosisTrust, Locale, Page, PageRequest, PlanId, Result, Time, Tutor,
    is_same_site, named_enum,
};
use crate::lti::TOOL_NAME;
use crate::persistence::classroom::{activities, courses, plans};
use crate::persistence::sessions::chapter_texts;
use crate::persistence::{Connection, DbResult};

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct ActivityView {
    id: ActivityId,
    /// Its name in the course.
    title: Option<String>,
    course_id: String,
    course_title: Option<String>,
    /// What a save must name. It grows with each change of the plan.
    version: u32,
    /// Null while students are told that the activity is not ready.
    plan: Option<Plan>,
    /// Its question, or that of its one choice, is the link's description as the platform sends it.
    is_from_description: bool,
    /// The plan has an expected answer, which this teacher is not shown.
    hides_answer: bool,
    /// The plan reveals its answer, but that was written in another course, so students are not shown it.
    withholds_answer: bool,
    /// Its closing time has passed.
    is_closed: bool,
    /// The plans that a copy may have come from, the likeliest first, until a teacher saves one.
    choices: Vec<OfferedPlan>,
}

/// A plan to start from. It can be saved as it is.
#[derive(Debug, Serialize, ToSchema)]
struct OfferedPlan {
    #[serde(flatten)]
    plan: Plan,
    source: PlanSource,
}

#[derive(Debug, Serialize, ToSchema)]
struct PlanSource {
    id: PlanId,
    /// It was entered in Select content, and is no activity's own.
    is_draft: bool,
    /// The name of its activity. Null for a draft among a copy's choices.
    title: Option<String>,
    course_title: Option<String>,
    #[schema(value_type = Option<String>, format = DateTime)]
    saved_at: Option<Time>,
    hides_answer: bool,
}

/// An activity, with what its page says of the set-up.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct ActivityDetail {
    #[serde(flatten)]
    activity: ActivityView,
    server: ServerSetup,
    platform: PlatformSetup,
    /// Null for a key.
    teacher: Option<SignedInTeacher>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ServerSetup {
    usual_turns: u32,
    sends_notes: bool,
    has_model: bool,
    /// Who answers the students who begin now.
    tutor: Tutor,
    /// Whether the model's diagnoses are believed. Null with no model.
    diagnosis: Option<DiagnosisTrust>,
}

#[derive(Debug, Serialize, ToSchema)]
struct PlatformSetup {
    /// This activity's launches say which groups the person is in.
    sends_groups: bool,
    /// The course's list could be read at the latest try.
    sends_members: bool,
    has_gradebook_column: bool,
    /// Why the latest comparison with the gradebook failed.
    gradebook_fault: Option<String>,
}

named_enum! {
    /// Which students a teacher sees.
    enum StudentVisibility {
        Everybody = "everybody",
        OwnGroups = "own_groups",
        /// They are an assistant in no group.
        Nobody = "nobody",
    }
}

#[derive(Debug, Serialize, ToSchema)]
struct SignedInTeacher {
    id: String,
    /// Their language at the platform, if Organizer speaks it.
    language: Option<Locale>,
    is_assistant: bool,
    sees: StudentVisibility,
    /// They came by "Grade analysis", and there is no such work that they may see.
    work_not_found: bool,
}

/// What Select content's form starts with.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct SelectContentForm {
    /// The name in the platform's form, if the teacher has given one.
    title: Option<String>,
    course_id: String,
    /// The present plan of each of the course's activities, and of those that nobody has opened yet.
    existing: Vec<OfferedPlan>,
    server: ServerSetup,
    teacher: SignedInTeacher,
}

impl OfferedPlan {
    fn new(version: PlanVersion, course: &CourseId, teacher: Option<&str>) -> Self {
        let PlanVersion { id, authored, saved_at, title, course_title, link_id, .. } = version;
        let authored = authored.copied_to(&course.id);
        let hides_answer = authored.hides_answer_from(teacher);
        let source = PlanSource {
            id,
            is_draft: link_id.is_none(),
            title,
            course_title,
            saved_at,
            hides_answer,
        };
        Self { plan: authored.shown_to(teacher), source }
    }
}

impl ActivityView {
    fn new(db: &mut Connection, activity: Activity, teacher: Option<&str>) -> DbResult<Self> {
        let choices = plans::by_ids(db, &activity.choices)?;
        // Only between two edits of this very link is there a closing time to keep.
        let is_own = |it: &PlanVersion| it.link_id.as_ref() == Some(&activity.link.id);
        let is_edited = choices.iter().any(is_own);
        let choices = choices.into_iter().map(|mut it| {
            if !(is_own(&it) || is_edited && it.link_id.is_none()) {
                it.authored.plan.closes_at = None;
            }
            OfferedPlan::new(it, &activity.link.course, teacher)
        });
        let saved = activity.saved.as_ref().map(|saved| &saved.authored);
        let choices: Vec<_> = choices.collect();
        let is_described = |choice: &OfferedPlan| choice.plan.question == activity.link.description;
        Ok(Self {
            is_from_description: saved.is_none()
                && activity.link.description.is_some()
                && choices.iter().all(is_described),
            choices,
            hides_answer: saved.is_some_and(|saved| saved.hides_answer_from(teacher)),
            withholds_answer: saved.is_some_and(|it| {
                it.plan.reveal != Reveal::Never
                    && it.plan.expected_answer.as_deref() != it.answer_for_students()
            }),
            is_closed: activity.is_closed(db.now()?),
            plan: saved.map(|saved| saved.clone().shown_to(teacher)).or_else(|| activity.plan()),
            id: activity.id,
            version: activity.version,
            title: activity.link.title,
            course_id: activity.link.course.id,
            course_title: activity.link.course_title,
        })
    }

    fn with_chapter_texts(mut self, db: &mut Connection) -> DbResult<Self> {
        let offered = self.choices.iter_mut().map(|choice| &mut choice.plan);
        self.plan.iter_mut().chain(offered).try_for_each(|plan| load_chapter_text(db, plan))?;
        Ok(self)
    }

    fn size(&self) -> usize {
        let plans = self.plan.iter().chain(self.choices.iter().map(|choice| &choice.plan));
        let texts = plans.flat_map(|it| [&it.question, &it.chapter_text, &it.expected_answer]);
        texts.flatten().map(String::len).sum()
    }
}

fn load_chapter_text(db: &mut Connection, plan: &mut Plan) -> DbResult<()> {
    plan.chapter_text = chapter_texts::find(db, plan.chapter_hash.as_ref())?;
    Ok(())
}

impl SignedInTeacher {
    fn new(teacher: &Teacher, visible_students: &VisibleStudents) -> Self {
        Self {
            id: teacher.person.id.clone(),
            language: teacher.locale,
            is_assistant: teacher.is_assistant,
            sees: match visible_students {
                VisibleStudents::Everybody => StudentVisibility::Everybody,
                VisibleStudents::Only(_) if teacher.groups.is_empty() => StudentVisibility::Nobody,
                VisibleStudents::Only(_) => StudentVisibility::OwnGroups,
            },
            work_not_found: matches!(
                teacher.task,
                TeacherTask::Teach { review: Some(RequestedWork::NotFound), .. }
            ),
        }
    }
}

impl Classroom {
    pub(crate) async fn detail(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
        locale: Locale,
        with_chapter_text: bool,
    ) -> Result<ActivityDetail> {
        let activity = self.activity(id).await?;
        let server = self.server_setup(&activity.link.course).await?;
        let read = self.persistence.read(move |db| {
            let (link, teacher) = (&activity.link, teacher.as_ref());
            let platform = PlatformSetup {
                sends_groups: link.sends_groups,
                sends_members: courses::find(db, &link.course)?.has_list,
                has_gradebook_column: link.line_item.is_some(),
                gradebook_fault: activity.gradebook_fault.as_ref().map(|words| locale.say(words)),
            };
            let visible_students = VisibleStudents::of(db, &activity, teacher)?;
            let view = ActivityView::new(db, activity, teacher.map(|it| &*it.person.id))?;
            Ok(ActivityDetail {
                activity: if with_chapter_text { view.with_chapter_texts(db)? } else { view },
                teacher: teacher.map(|teacher| SignedInTeacher::new(teacher, &visible_students)),
                server,
                platform,
            })
        });
        read.await
    }

    /// For a key. Oldest first.
    pub(crate) async fn list(
        &self,
        course_id: Option<String>,
        page: PageRequest<Uuid>,
    ) -> Result<Page<ActivityView>> {
        let read = self.persistence.read(move |db| {
            let ids = activities::ids(db, course_id.as_deref(), page)?;
            let views = ids.into_iter().map(|id| {
                let activity = activities::get(db, id)?;
                ActivityView::new(db, activity, None)?.with_chapter_texts(db)
            });
            Page::gather(views, page.limit, ActivityView::size, |view| view.id)
        });
        read.await
    }

    pub(crate) async fn select_content_form(
        &self,
        teacher: &Teacher,
        request: &DeepLink,
    ) -> Result<SelectContentForm> {
        let course = teacher.course.clone();
        let existing = self.persistence.read(move |db| {
            let mut versions = plans::of_course(db, &course)?;
            versions.iter_mut().try_for_each(|it| load_chapter_text(db, &mut it.authored.plan))?;
            Ok(versions)
        });
        let existing = existing.await?;
        let offer = |version| OfferedPlan::new(version, &teacher.course, Some(&teacher.person.id));
        Ok(SelectContentForm {
            // Moodle sends the tool's name for a form that has none.
            title: request.title.clone().filter(|title| title != TOOL_NAME),
            course_id: teacher.course.id.clone(),
            existing: existing.into_iter().map(offer).collect(),
            server: self.server_setup(&teacher.course).await?,
            teacher: SignedInTeacher::new(teacher, &VisibleStudents::Everybody),
        })
    }

    async fn server_setup(&self, course: &CourseId) -> Result<ServerSetup> {
        let trust = self.orchestrator.as_ref().map(|it| it.trust.current());
        let moodle = &self.config.moodle;
        let is_home = moodle.url.as_ref().is_some_and(|site| is_same_site(&course.issuer, site));
        Ok(ServerSetup {
            usual_turns: self.config.sessions.max_turns,
            sends_notes: is_home && moodle.function.is_none(),
            tutor: self.config.orchestrator.tutor,
            has_model: self.config.model.chosen().is_some(),
            diagnosis: OptionFuture::from(trust).await.transpose()?,
        })
    }
}
