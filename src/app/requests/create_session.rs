//! `create_session`

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{App, Caller, HandleRequest, Permission, Request};
use crate::config::Config;
use crate::domain::classroom::Activity;
use crate::domain::rules::{Action, CommandOutcome, Effect, NewSession};
use crate::domain::{
    ActivityId, Chapter, ChapterHash, Error, Locale, Mode, Person, Persona, Question, Result,
    Session, SessionDetails, SessionId, Student, Tutor, limits,
};
use crate::moodle;

/// Begins a session, or returns the one that it would duplicate.
///
/// That is the session with the same [`session_id`](Self::session_id); or, where none is given and
/// the question has an id, the student's unfinished session of that mode, chapter and question.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<CreatedSession, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct CreateSession {
    pub(crate) student: Student,
    pub(crate) chapter: Chapter,
    /// In place of `chapter.content`, for a text that is stored.
    pub(crate) chapter_hash: Option<ChapterHash>,
    pub(crate) question: Question,
    pub(crate) session_id: Option<SessionId>,
    pub(crate) mode: Mode,
    pub(crate) tutor: Option<Tutor>,
    pub(crate) max_turns: Option<i64>,
    pub(crate) locale: Option<Locale>,
    pub(crate) persona: Persona,
    pub(crate) is_trial: bool,
    pub(crate) activity: Option<ActivityId>,
}

impl CreateSession {
    /// A Socratic session for `student`, with the settings' tutor, turns and language.
    pub fn new(student: Student) -> Self {
        Self {
            student,
            chapter: Chapter::default(),
            chapter_hash: None,
            question: Question::default(),
            session_id: None,
            mode: Mode::default(),
            tutor: None,
            max_turns: None,
            locale: None,
            persona: Persona::default(),
            is_trial: false,
            activity: None,
        }
    }

    /// Says what the class is studying.
    pub fn chapter(self, chapter: Chapter) -> Self {
        Self { chapter, ..self }
    }

    /// Sets the opening question.
    pub fn question(self, question: Question) -> Self {
        Self { question, ..self }
    }

    /// Chooses the session's id, which makes this message safe to send again.
    pub fn session_id(mut self, id: SessionId) -> Self {
        self.session_id = Some(id);
        self
    }

    /// Chooses the kind of conversation.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Chooses who answers its turns.
    pub fn tutor(mut self, tutor: Tutor) -> Self {
        self.tutor = Some(tutor);
        self
    }

    /// Sets the number of turns, from 1 to 100. A research session has no limit, and ignores it.
    pub fn max_turns(mut self, turns: u32) -> Self {
        self.max_turns = Some(turns.into());
        self
    }

    /// Chooses the language of the transcript.
    pub fn locale(mut self, locale: Locale) -> Self {
        self.locale = Some(locale);
        self
    }

    /// Chooses the manner that the session asks of its tutor.
    pub fn persona(self, persona: Persona) -> Self {
        Self { persona, ..self }
    }

    /// This person's session in an activity. `None` while that has no plan.
    pub(crate) fn of_activity(
        activity: &Activity,
        student: Person,
        locale: Option<Locale>,
    ) -> Option<Self> {
        let (plan, link) = (activity.plan()?, &activity.link);
        Some(Self {
            chapter: Chapter {
                id: Some(activity.id.to_string()),
                title: link.title.clone(),
                course_id: Some(link.course.id.clone()),
                content: None,
            },
            chapter_hash: plan.chapter_hash,
            question: Question {
                id: None,
                text: plan.question,
                expected_answer: plan.expected_answer,
                guidance: plan.guidance,
                misconceptions: plan.misconceptions,
            },
            mode: plan.mode,
            max_turns: plan.max_turns,
            persona: plan.persona,
            activity: Some(activity.id),
            locale,
            ..Self::new(student.into())
        })
    }

    pub(in crate::app) async fn execute(
        self,
        app: &App,
        caller: &Caller,
    ) -> Result<CommandOutcome> {
        let id = self.session_id.unwrap_or_else(|| Uuid::now_v7().into());
        let new = self.into_new_session(&app.config)?;
        let command = caller.command(id, Action::Create(Box::new(new)));
        limits::check_size("request", command.size(), limits::LARGEST_REQUEST)?;
        app.sessions.execute(command).await
    }

    fn into_new_session(self, config: &Config) -> Result<NewSession> {
        let Self { mut student, mut chapter, mut question, .. } = self;
        for text in [
            &mut student.external_id,
            &mut student.name,
            &mut student.email,
            &mut chapter.id,
            &mut chapter.title,
            &mut chapter.course_id,
            &mut chapter.content,
            &mut question.id,
            &mut question.text,
            &mut question.expected_answer,
        ] {
            text.take_if(|text| text.is_empty());
        }
        limits::check_not_blank("student.id", &student.id)?;
        limits::check_id("student.id", Some(&student.id))?;
        limits::check_person(
            student.external_id.as_deref(),
            student.name.as_deref(),
            student.email.as_deref(),
        )?;
        limits::check_chapter(&chapter)?;
        limits::check_id("question.id", question.id.as_deref())?;
        limits::tidy_guidance("question.", &mut question.guidance, &mut question.misconceptions)?;

        let chapter_hash = chapter.content.as_deref().map(ChapterHash::of).or(self.chapter_hash);
        let turns = config.turns(self.max_turns)?;
        Ok(NewSession {
            mode: self.mode,
            tutor: self.tutor.unwrap_or(config.orchestrator.tutor),
            max_turns: self.mode.has_fixed_turns().then_some(turns),
            locale: self.locale.unwrap_or(config.locale),
            is_trial: self.is_trial,
            activity: self.activity,
            may_resume: self.session_id.is_none()
                && (question.id.is_some() || self.activity.is_some()),
            details: SessionDetails {
                student,
                chapter,
                chapter_hash,
                question,
                persona: self.persona,
            },
        })
    }
}

/// The answer to [`CreateSession`].
#[derive(Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct CreatedSession {
    /// The session.
    #[serde(flatten)]
    pub session: Session,
    /// The credential for the student's browser. It opens this session and no other.
    pub session_token: String,
    /// The student's page for this session. It holds the token, so give it to that student alone.
    pub chat_url: String,
    /// False where the session existed.
    pub created: bool,
    /// What a configured destination will miss, such as the Moodle user.
    pub warnings: Vec<String>,
}

/// Leaves out the token, and the address that holds it.
impl std::fmt::Debug for CreatedSession {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CreatedSession")
            .field("session", &self.session)
            .field("created", &self.created)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}

impl Request for CreateSession {}

impl HandleRequest for CreateSession {
    type Reply = CreatedSession;

    fn access(&self) -> Permission {
        Permission::Agent
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<CreatedSession> {
        let outcome = self.execute(app, caller).await?;
        let session = caller.view(app.read_session(outcome.state.id, false, true).await?);
        let course = session.chapter.as_ref().and_then(|c| c.course_id.as_deref());
        let mut gaps = moodle::gaps(&app.config.moodle, &session.student, course);
        gaps.retain(|_| !session.trial && outcome.state.activity.is_none());
        let locale = caller.language_or(session.locale);
        let session_token = app.authenticator.session_token(session.session_id);
        Ok(CreatedSession {
            // The token stands in the fragment, which a browser sends to no server.
            chat_url: format!("{}/chat#{session_token}", app.root()),
            session_token,
            created: outcome.effect == Effect::Created,
            warnings: gaps.iter().map(|gap| locale.say(gap)).collect(),
            session,
        })
    }
}
