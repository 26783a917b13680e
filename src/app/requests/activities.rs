//! The two things in the classroom that also need a new session or the tool's key.

use serde::Serialize;
use url::Url;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{App, Caller, CreateSession, HandleRequest, Permission};
use crate::classroom::PlanEdit;
use crate::domain::{ActivityId, Error, Result, limits, phrase};
use crate::lti;

#[derive(Debug)]
pub(crate) struct TryActivity(pub ActivityId);

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Trial {
    /// The student's page for a new try-out. It holds a ticket, which works once.
    chat_url: String,
}

impl HandleRequest for TryActivity {
    type Reply = Trial;

    fn access(&self) -> Permission {
        Permission::TriesActivity(self.0)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Trial> {
        let teacher =
            caller.teacher().ok_or_else(|| Error::internal("a try-out has no teacher"))?;
        let activity = app.classroom.activity(self.0).await?;
        let create = CreateSession::of_activity(&activity, teacher.person.clone(), teacher.locale);
        let create = create.ok_or_else(|| Error::invalid(phrase!("activity-has-no-plan")))?;
        let trial = CreateSession { is_trial: true, ..create.session_id(Uuid::now_v7().into()) };
        Ok(Trial { chat_url: app.seat(trial, teacher.course.clone(), caller).await? })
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

impl HandleRequest for SelectContent {
    type Reply = DeepLinkReply;

    fn access(&self) -> Permission {
        Permission::SelectsContent { writes: true }
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<DeepLinkReply> {
        let ((teacher, request), title) = (caller.deep_link()?, self.title.trim());
        limits::check_not_blank("title", title)?;
        limits::check_id("title", Some(title))?;
        let max_mark = self.edit.plan.max_mark;
        let draft = app.classroom.add_draft(teacher, title.into(), self.edit).await?;
        let issuer = &teacher.course.issuer;
        let jwt =
            lti::answer_deep_link(&app.tool_key, issuer, request, (title, max_mark), draft).await?;
        Ok(DeepLinkReply { url: request.return_url.clone(), jwt })
    }
}
