//! After a commit: an event for the subscribers, a line for the log, and the counters. None holds
//! a student's words.

use std::sync::Arc;

use log::Level;
use tokio::sync::broadcast;

use crate::domain::rules::SessionBatch;
use crate::domain::{Event, Locale, SessionId, TimelineEvent};
use crate::metrics::Metrics;

#[derive(Clone)]
pub(in crate::persistence) struct Announcer {
    pub events: broadcast::Sender<Event>,
    pub metrics: Arc<Metrics>,
    /// From this many failed attempts on, a row's failure is logged as an error.
    pub alert_after: u32,
}

impl Announcer {
    pub(in crate::persistence) fn announce(&self, session_batch: &SessionBatch, writes: usize) {
        self.metrics.count_batch(writes);
        for record in session_batch.changed() {
            for entry in &record.unsaved.timeline {
                self.log(record.state.id, &entry.what);
                if let Some((destination, result)) = entry.what.attempt() {
                    self.metrics.count_attempt(destination, result);
                }
                if let Some(event) = entry.what.event(record.state.id) {
                    // It fails only where nobody listens.
                    let _ = self.events.send(event);
                }
            }
        }
    }

    fn log(&self, session_id: SessionId, what: &TimelineEvent) {
        match what {
            TimelineEvent::MessageSaved { turn_number, role, .. } => {
                log::debug!(session_id:%, turn_number, role:%; "message_saved");
            }
            TimelineEvent::AnalysisAdded { message_id } => {
                log::debug!(session_id:%, message_id:%; "analysis_added");
            }
            TimelineEvent::AnalystAsked { turn_number } => {
                log::debug!(session_id:%, turn_number; "analyst_asked");
            }
            TimelineEvent::AnalystAnswered { turn_number } => {
                log::debug!(session_id:%, turn_number; "analyst_answered");
            }
            TimelineEvent::AnalystFailed { turn_number, error } => {
                let cause = Locale::En.say(&error.phrase);
                log::warn!(session_id:%, turn_number, cause; "analyst_failed");
            }
            TimelineEvent::TurnAnswered { turn_number, backstage } => {
                log::info!(session_id:%, turn_number, backstage:serde; "turn_answered");
            }
            TimelineEvent::DecisionMade { turn_number, next_step, agent, .. } => {
                log::info!(session_id:%, turn_number, next_step:%, agent:serde; "decision_made");
            }
            TimelineEvent::ArtifactAdded { turn_number, kind, version } => {
                log::info!(session_id:%, turn_number, kind = kind.as_str(), version; "artifact_added");
            }
            TimelineEvent::TurnObserved { turn_number, backstage } => {
                log::info!(session_id:%, turn_number, backstage:serde; "turn_observed");
            }
            TimelineEvent::MessageRefused { turn_number, role, code, .. } => {
                log::info!(session_id:%, turn_number, role:%, code:%; "message_refused");
            }
            TimelineEvent::SessionCreated { mode, .. } => {
                log::info!(session_id:%, mode:%; "session_created");
            }
            TimelineEvent::MarkGiven(_) => log::info!(session_id:%; "mark_given"),
            TimelineEvent::SessionSetAside {} => log::info!(session_id:%; "session_set_aside"),
            TimelineEvent::SessionCorrected { changes } => {
                let fields: Vec<_> = changes.keys().collect();
                log::info!(session_id:%, fields:serde; "session_corrected");
            }
            TimelineEvent::StatusChanged { from, to, reason } => {
                log::info!(session_id:%, from:%, to:%, reason; "status_changed");
            }
            TimelineEvent::ExportQueued { destination, due_at } => {
                log::info!(session_id:%, destination:%, due_at:serde; "export_queued");
            }
            TimelineEvent::ExportRequeued { destination, due_at, reason } => {
                log::info!(session_id:%, destination:%, due_at:serde, reason:serde; "export_requeued");
            }
            TimelineEvent::ExportDelivered { destination, .. } => {
                log::info!(session_id:%, destination:%; "export_delivered");
            }
            TimelineEvent::ExportCancelled { destination } => {
                log::info!(session_id:%, destination:%; "export_cancelled");
            }
            TimelineEvent::ExportFailed {
                destination, error, retry_count, next_retry_at, ..
            } => {
                let needs_help = *retry_count >= self.alert_after || next_retry_at.is_none();
                let level = if needs_help { Level::Error } else { Level::Warn };
                let (code, cause) = (error.code, Locale::En.say(&error.phrase.without("said")));
                log::log!(
                    level, session_id:%, destination:%, retry_count, next_retry_at:serde, code:%, cause;
                    "export_failed"
                );
            }
        }
    }
}
