//! A teacher's work on the activity itself: writing it, editing it and trying it.

use serde::Serialize;
use url::Url;
use uuid::Uuid;

use super::create_session::turns;
use super::{Access, App, Caller, CreateSession, Handle};
use crate::config::Config;
use crate::domain::{
    Activity, ActivityId, Authored, DeepLink, Error, Locale, Mode, Pass, Plan, Result, Task,
    is_same_site, limits, phrase,
};
use crate::lti::{self, NewLink};
use crate::persistence::activities::{self, Draft};

#[derive(Debug, actix::Message)]
#[rtype(result = "Result<ActivityForm>")]
pub(crate) struct GetActivityForm;

/// The form's values, and what a teacher should know of the set-up.
#[derive(Debug, Default, Serialize)]
pub(crate) struct ActivityForm {
    language: Option<Locale>,
    /// It is being added by deep linking, so it has no class yet.
    is_new: bool,
    title: Option<String>,
    course_title: Option<String>,
    plan: Option<Plan>,
    usual_turns: u32,
    /// There is an expected answer, which this teacher is not shown.
    hides_answer: bool,
    /// Whether the platform has a place for its scores.
    takes_scores: bool,
    sends_notes: bool,
    has_model: bool,
}

impl Handle for GetActivityForm {
    type Reply = ActivityForm;

    fn access(&self) -> Access {
        Access::Teacher
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<ActivityForm> {
        let (pass, moodle) = (caller.pass()?, &app.config.moodle);
        let is_home = moodle.url.as_ref().is_some_and(|site| is_same_site(&pass.issuer, site));
        let form = ActivityForm {
            language: pass.locale,
            usual_turns: app.config.sessions.max_turns,
            sends_notes: is_home && moodle.function.is_none(),
            has_model: app.config.model.chosen().is_some(),
            ..ActivityForm::default()
        };
        if let Task::Add(request) = &pass.task {
            return Ok(ActivityForm { is_new: true, takes_scores: request.takes_scores, ..form });
        }
        let activity = app.activity(caller.activity()?).await?;
        let hides_answer =
            activity.authored.iter().any(|it| it.hides_answer_from(&pass.teacher.id));
        let shown = |plan: Plan| Plan {
            expected_answer: plan.expected_answer.filter(|_| !hides_answer),
            ..plan
        };
        Ok(ActivityForm {
            plan: activity.plan().map(shown),
            title: activity.link.title,
            course_title: activity.link.course_title,
            takes_scores: activity.link.line_item.is_some(),
            hides_answer,
            ..form
        })
    }
}

/// Sessions that have begun keep the plan that they began with, but for the score.
#[derive(Debug, actix::Message)]
#[rtype(result = "Result<Saved>")]
pub(crate) struct SavePlan {
    /// For a new activity. Afterwards the title is the platform's.
    pub title: Option<String>,
    pub plan: Plan,
}

#[derive(Debug, Serialize)]
pub(crate) struct Saved {
    /// For a new activity, what the browser is to post to the platform.
    reply: Option<DeepLinkReply>,
}

#[derive(Debug, Serialize)]
struct DeepLinkReply {
    url: Url,
    jwt: String,
}

impl Handle for SavePlan {
    type Reply = Saved;

    fn access(&self) -> Access {
        Access::Teacher
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Saved> {
        let (pass, plan) = (caller.pass()?, checked(self.plan, &app.config)?);
        let reply = match &pass.task {
            Task::Add(request) => Some(app.draft(pass, request, self.title, plan).await?),
            Task::Teach(id) => app.edit(caller, *id, plan).await.map(|()| None)?,
        };
        Ok(Saved { reply })
    }
}

fn checked(mut plan: Plan, config: &Config) -> Result<Plan> {
    for (field, text) in [
        ("question", &mut plan.question),
        ("chapter_text", &mut plan.chapter_text),
        ("expected_answer", &mut plan.expected_answer),
    ] {
        text.take_if(|text| text.trim().is_empty());
        limits::check_size(field, text.as_ref().map_or(0, String::len), limits::LARGEST_MESSAGE)?;
    }
    plan.max_turns = Some(turns(plan.max_turns, config)?.into());
    if plan.mode == Mode::Socratic {
        limits::check_not_blank("question", plan.question.as_deref().unwrap_or_default())?;
    }
    Ok(plan)
}

/// Answers with the address of a new trial.
#[derive(Debug, actix::Message)]
#[rtype(result = "Result<String>")]
pub(crate) struct TryActivity;

impl Handle for TryActivity {
    type Reply = String;

    fn access(&self) -> Access {
        Access::Teacher
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<String> {
        let (pass, activity) = (caller.pass()?, app.activity(caller.activity()?).await?);
        let create = CreateSession::of_activity(&activity, pass.teacher.clone(), pass.locale);
        let create = create.ok_or_else(|| Error::invalid(phrase!("activity-has-no-plan")))?;
        let trial = CreateSession { is_trial: true, ..create.session_id(Uuid::now_v7().into()) };
        Ok(trial.handle(app, caller).await?.chat_url)
    }
}

impl Caller {
    /// The one activity that a teacher's pass is for.
    pub(super) fn activity(&self) -> Result<ActivityId> {
        match self.pass()?.task {
            Task::Teach(id) => Ok(id),
            Task::Add(_) => Err(Error::forbidden(phrase!("pass-may-not"))),
        }
    }
}

impl App {
    async fn activity(&self, id: ActivityId) -> Result<Activity> {
        self.persistence.read(move |db| activities::find(db, id)).await
    }

    async fn draft(
        &self,
        pass: &Pass,
        request: &DeepLink,
        title: Option<String>,
        plan: Plan,
    ) -> Result<DeepLinkReply> {
        let title = title.as_deref().unwrap_or_default().trim();
        limits::check_not_blank("title", title)?;
        limits::check_id("title", Some(title))?;
        let link = NewLink { title, draft: Uuid::now_v7().into(), is_scored: plan.is_scored };
        let draft = Draft {
            id: link.draft,
            issuer: pass.issuer.clone(),
            course_id: pass.course_id.clone(),
            author: pass.teacher.id.clone(),
            plan,
        };
        self.persistence.write(|db| activities::add_draft(db, draft)).await?;
        let jwt = lti::answer_deep_link(&self.tool_key, &pass.issuer, request, link).await?;
        Ok(DeepLinkReply { url: request.return_url.clone(), jwt })
    }

    async fn edit(&self, caller: &Caller, id: ActivityId, plan: Plan) -> Result<()> {
        let (teacher, actor) = (caller.pass()?.teacher.id.clone(), caller.holder.actor());
        let save = self.persistence.write(move |db| {
            let earlier = activities::find(db, id)?.authored;
            let was_scored = earlier.as_ref().is_some_and(|it| it.plan.is_scored);
            activities::set_plan(db, id, Authored::edited(earlier, plan, &teacher))?;
            Ok((was_scored, activities::find(db, id)?))
        });
        let (was_scored, activity) = save.await?;
        log::info!(activity:% = id, actor = actor.as_str(); "activity_edited");

        self.follow_score_switch(&activity, was_scored, actor).await
    }
}
