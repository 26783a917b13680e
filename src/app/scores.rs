//! Brings the scores of an activity's finished sessions in line with what its teacher has set.

use super::App;
use crate::domain::rules::Action;
use crate::domain::{Activity, ActivityId, Actor, Destination, ExportStatus, Result};
use crate::persistence::roster;

const SCORE: Destination = Destination::LtiScore;

impl App {
    /// After a save. With scores off, those that wait are cancelled. With them on, those that were
    /// given up are tried again.
    pub(super) async fn follow_score_switch(
        &self,
        activity: &Activity,
        was_on: bool,
        actor: Actor,
    ) -> Result<()> {
        let action = match activity.is_scored() {
            true => Action::Replay { destination: Some(SCORE), cancelled: !was_on },
            false => Action::Cancel(Some(SCORE)),
        };
        let is_open = |row: Option<_>| row.is_some_and(|status| status != ExportStatus::Delivered);
        self.change_scores(activity.id, is_open, actor.clone(), action).await?;
        self.queue_missing_scores(activity, actor).await
    }

    /// For those who finished before the activity gave scores. A session that has not ended is
    /// asked too, since another node may be ending it.
    pub(super) async fn queue_missing_scores(
        &self,
        activity: &Activity,
        actor: Actor,
    ) -> Result<()> {
        if !activity.is_scored() || activity.link.line_item.is_none() {
            return Ok(());
        }
        self.change_scores(activity.id, |row| row.is_none(), actor, Action::Backfill(SCORE)).await
    }

    /// Applies `action` to each session whose score row, or lack of one, is `wanted`.
    async fn change_scores(
        &self,
        id: ActivityId,
        wanted: fn(Option<ExportStatus>) -> bool,
        actor: Actor,
        action: Action,
    ) -> Result<()> {
        let mut entries = self.persistence.read(move |db| roster::load(db, id)).await?;
        entries.retain(|entry| {
            let row = entry.exports.iter().find(|row| row.destination == SCORE);
            let has_spoken = !entry.state.is_trial && entry.state.student_messages > 0;
            has_spoken && wanted(row.map(|row| row.status))
        });
        let sessions = entries.iter().map(|entry| entry.state.id).collect();
        self.sessions.execute_for_all(sessions, actor, action).await.map(drop)
    }
}
