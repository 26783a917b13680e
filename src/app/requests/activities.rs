//! Work on an activity itself: writing it, editing it and trying it.

use serde::Serialize;
use url::Url;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Access, App, Caller, CreateSession, Handle};
use crate::classroom::{ActivityDetail, ActivityView, PlanEdit, SelectContentForm};
use crate::domain::classroom::{DeepLink, Task, Teacher};
use crate::domain::{ActivityId, Error, Page, PageRequest, Result, limits, phrase};
use crate::lti;

#[derive(Debug)]
pub(crate) struct ListActivities {
    pub course_id: Option<String>,
    pub page: PageRequest<Uuid>,
}

impl Handle for ListActivities {
    type Reply = Page<ActivityView>;

    fn access(&self) -> Access {
        Access::Agent
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<Page<ActivityView>> {
        app.classroom.list(self.course_id, self.page).await
    }
}

#[derive(Debug)]
pub(crate) struct GetActivityDetail(pub ActivityId);

impl Handle for GetActivityDetail {
    type Reply = ActivityDetail;

    fn access(&self) -> Access {
        Access::ReadsActivity(self.0)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<ActivityDetail> {
        let locale = caller.language_or(app.config.locale);
        app.classroom.detail(self.0, caller.teacher().cloned(), locale).await
    }
}

#[derive(Debug)]
pub(crate) struct SavePlan {
    pub activity: ActivityId,
    /// The version that the edit began with.
    pub version: i64,
    pub edit: PlanEdit,
}

impl Handle for SavePlan {
    type Reply = ActivityDetail;

    fn access(&self) -> Access {
        Access::EditsActivity(self.activity)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<ActivityDetail> {
        let teacher = caller.teacher().map(|teacher| teacher.person.id.clone());
        let (edited, actor) = ((self.activity, self.version), caller.holder.actor());
        app.classroom.save_plan(edited, self.edit, teacher, actor).await?;
        GetActivityDetail(self.activity).handle(app, caller).await
    }
}

#[derive(Debug)]
pub(crate) struct TryActivity(pub ActivityId);

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Trial {
    /// The student's page for a new try-out. It holds a ticket, which works once.
    chat_url: String,
}

impl Handle for TryActivity {
    type Reply = Trial;

    fn access(&self) -> Access {
        Access::TriesActivity(self.0)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Trial> {
        let teacher = caller.teacher().ok_or_else(Error::internal)?;
        let activity = app.classroom.activity(self.0).await?;
        let create = CreateSession::of_activity(&activity, teacher.person.clone(), teacher.locale);
        let create = create.ok_or_else(|| Error::invalid(phrase!("activity-has-no-plan")))?;
        let trial = CreateSession { is_trial: true, ..create.session_id(Uuid::now_v7().into()) };
        Ok(Trial { chat_url: app.seat(trial, teacher.course.clone(), caller).await? })
    }
}

#[derive(Debug)]
pub(crate) struct GetSelectContentForm;

impl Handle for GetSelectContentForm {
    type Reply = SelectContentForm;

    fn access(&self) -> Access {
        Access::SelectsContent { writes: false }
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<SelectContentForm> {
        let (teacher, request) = caller.deep_link()?;
        app.classroom.select_content_form(teacher, request).await
    }
}

#[derive(Debug)]
pub(crate) struct SelectContent {
    pub title: String,
    pub edit: PlanEdit,
}

/// What the browser is to post to the platform.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct DeepLinkReply {
    #[schema(value_type = String)]
    url: Url,
    /// The value of the form's field `JWT`.
    jwt: String,
}

impl Handle for SelectContent {
    type Reply = DeepLinkReply;

    fn access(&self) -> Access {
        Access::SelectsContent { writes: true }
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<DeepLinkReply> {
        let ((teacher, request), title) = (caller.deep_link()?, self.title.trim());
        limits::check_not_blank("title", title)?;
        limits::check_id("title", Some(title))?;
        let draft = app.classroom.add_draft(teacher, title.into(), self.edit).await?;
        let issuer = &teacher.course.issuer;
        let jwt = lti::answer_deep_link(&app.tool_key, issuer, request, title, draft).await?;
        Ok(DeepLinkReply { url: request.return_url.clone(), jwt })
    }
}

impl Caller {
    fn deep_link(&self) -> Result<(&Teacher, &DeepLink)> {
        match self.teacher() {
            Some(teacher @ Teacher { task: Task::SelectContent(request), .. }) => {
                Ok((teacher, request))
            }
            _ => Err(Error::internal()),
        }
    }
}
