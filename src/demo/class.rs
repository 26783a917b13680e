//! Has the sample's teacher and students do their work, with the messages and rules that real ones use.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;

use super::course::{Landing, SampleCourse};
use super::sample::{Sample, SampleStudent, SampleTurn};
use super::stand_in::{StandIn, user_id};
use crate::app::requests::{
    FinalizeSession, GetSessionStatus, SaveMessage, TakeTurn, WatchMonitor,
};
use crate::app::{Caller, Organizer, Permission};
use crate::classroom::PlanEdit;
use crate::domain::classroom::CourseRole;
use crate::domain::rules::{Action, Command, NewReply};
use crate::domain::{
    AlertKind, ChangedBy, Destination, Error, ExportState, ExportStatus, JsonObject, Result, Role,
    SessionId, phrase,
};

const LOOK_AGAIN: Duration = Duration::from_millis(25);

pub(super) struct SampleClass {
    pub course: SampleCourse,
    sample: Arc<Sample>,
}

impl SampleClass {
    pub(super) async fn set_up(
        organizer: &Organizer,
        sample: Arc<Sample>,
        stand_in: &StandIn,
    ) -> Result<Self> {
        Ok(Self { course: SampleCourse::register(organizer, &sample, stand_in).await?, sample })
    }

    pub(super) fn organizer(&self) -> &Organizer {
        &self.course.organizer
    }

    /// Returns the first student's session, once every delivery has been tried and the concern's
    /// alert is raised.
    pub(super) async fn hold_lesson(&self) -> Result<SessionId> {
        let teacher = self.course.sign_in(self.course.launch_teacher().await?).await?;
        self.set_question(&teacher).await?;
        let writers = self.sample.numbered().filter(|(_, student)| !student.turns.is_empty());
        let work = writers.map(|(number, student)| self.work(number, student, &teacher));
        let sessions = try_join_all(work).await?;
        for id in &sessions {
            self.await_deliveries(*id).await?;
        }
        self.await_alert().await?;
        sessions.first().copied().ok_or_else(|| Error::internal("the sample has no student"))
    }

    async fn set_question(&self, teacher: &Caller) -> Result<()> {
        let found = teacher.teacher().and_then(|it| Some((it.activity()?, it.person.id.clone())));
        let (id, author) = found.ok_or_else(|| Error::internal("the sample has no teacher"))?;
        let classroom = self.organizer().classroom(teacher, Permission::EditsActivity(id)).await?;
        let edit = PlanEdit { plan: self.sample.plan(), source: None };
        classroom.save_plan((id, 0), edit, Some(author), teacher.principal.actor()).await
    }

    async fn work(
        &self,
        number: usize,
        script: &SampleStudent,
        teacher: &Caller,
    ) -> Result<SessionId> {
        let student = self.course.sign_in(self.launch_sample_student(number).await?).await?;
        for (turn_number, turn) in (1..).zip(&script.turns) {
            self.play(&student, turn_number, turn).await?;
        }
        let id = student.own_session()?;
        if script.mark.is_some() {
            let classroom = self.organizer().classroom(teacher, Permission::Steers(id)).await?;
            let mark = (script.mark, script.comment.clone());
            classroom.set_mark(id, mark, teacher.principal.actor()).await?;
        }
        Ok(id)
    }

    async fn launch_sample_student(&self, number: usize) -> Result<Landing> {
        let name = self.sample.student_name(number);
        self.course.launch(CourseRole::Learner, user_id(number), name).await
    }

    /// A student beside the sample's own, counted from 1. With no model their words are the sample's
    /// too, and so is their name.
    pub(super) async fn launch_visitor(&self, count: usize) -> Result<Landing> {
        let number = self.sample.students.len() + count;
        if self.organizer().config().model.chosen().is_none() {
            return self.launch_sample_student(number).await;
        }
        let name = format!("{} {count}", self.sample.visitor);
        self.course.launch(CourseRole::Learner, user_id(number), name).await
    }

    /// Plays this turn of the replay in the student's own session. Like any turn, it is safe to repeat.
    pub(super) async fn replay(&self, student: &Caller, turn_number: u32) -> Result<()> {
        let id = student.own_session()?;
        let session = self.organizer().ask(GetSessionStatus::new(id)).await?;
        let is_its_question =
            session.question.and_then(|it| it.text) == self.sample.plan().question;
        if !is_its_question || !session.mode.has_fixed_turns() {
            return Err(Error::invalid(phrase!("demo-question-changed")));
        }
        let turn = (1..).zip(&self.sample.replay).find(|(number, _)| *number == turn_number);
        match turn {
            Some((_, turn)) => self.play(student, turn_number, turn).await,
            // The teacher has allowed more turns than the replay has.
            None => self.organizer().ask(FinalizeSession::new(id)).await.map(drop),
        }
    }

    async fn play(&self, student: &Caller, number: u32, turn: &SampleTurn) -> Result<()> {
        let (organizer, session_id) = (self.organizer(), student.own_session()?);
        let message = SaveMessage::new(session_id, number, Role::Student, &turn.student);
        let Some(written) = &turn.tutor else {
            return organizer.dispatch(student, TakeTurn(message), None).await.map(drop);
        };
        organizer.dispatch(student, message, None).await?;
        let reply = NewReply {
            diagnosis: Some(self.sample.diagnosis(written)),
            ..NewReply::new(number.into(), written.text.clone(), JsonObject::new())
        };
        let (actor, action) = (ChangedBy::Library, Action::Reply(Box::new(reply)));
        organizer.persistence().write_session(Command { session_id, actor, action }).await.map(drop)
    }

    async fn await_alert(&self) -> Result<()> {
        let mut views = self.organizer().ask(WatchMonitor).await?.changes.views;
        let raised = views.wait_for(|view| {
            let mut alerts = view.figures.iter().flat_map(|figures| &figures.alerts);
            alerts.any(|alert| alert.kind == AlertKind::ConcernRaised)
        });
        raised.await.map(drop).map_err(Error::internal)
    }

    async fn await_deliveries(&self, id: SessionId) -> Result<()> {
        let is_under_way = |it: &ExportState| {
            matches!(it.status, ExportStatus::Pending | ExportStatus::Processing)
        };
        loop {
            let exports = self.organizer().ask(GetSessionStatus::new(id)).await?.exports;
            if !exports.iter().any(is_under_way) {
                let folder = exports.into_iter().find(|it| it.destination == Destination::Folder);
                return match folder.and_then(|it| it.last_error) {
                    Some(error) => {
                        Err(Error::invalid(phrase!("demo-failed", cause = error.message)))
                    }
                    None => Ok(()),
                };
            }
            tokio::time::sleep(LOOK_AGAIN).await;
        }
    }
}
