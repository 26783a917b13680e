//! After a commit: an event for the subscribers, a line for the log, and the counters. None holds
//! a student's words.

use std::sync::Arc;

use log::Level;
use log::kv::Value;
use serde_json::json;
use tokio::sync::broadcast;

use crate::domain::TimelineEvent::*;
use crate::domain::rules::SessionBatch;
use crate::domain::{Event, Locale, SessionId, TimelineEvent};
use crate::metrics::Metrics;

/// None of these holds anything that a person wrote.
#[rustfmt::skip]
const LOGGED_FIELDS: &[&str] = &[
    "turn_number", "role", "message_id", "backstage", "next_step", "agent", "kind", "version", "code",
    "mode", "from", "to", "reason", "destination", "due_at", "retry_count", "next_retry_at", "concern_id",
];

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

    /// The line's action is the event's type, and its data are the event's [`LOGGED_FIELDS`].
    fn log(&self, session_id: SessionId, what: &TimelineEvent) {
        let level = match what {
            MessageSaved { .. } | AnalysisAdded { .. } => Level::Debug,
            AnalystAsked { .. } | AnalystAnswered { .. } => Level::Debug,
            ExportFailed { next_retry_at: None, .. } => Level::Error,
            ExportFailed { retry_count, .. } if *retry_count >= self.alert_after => Level::Error,
            ExportFailed { .. } | AnalystFailed { .. } | ConcernRaised { .. } => Level::Warn,
            _ => Level::Info,
        };
        if !log::log_enabled!(level) {
            return;
        }
        let (action, mut data) = what.type_and_data();
        let take = |&name| Some((name, data.get_mut(name)?.take()));
        let mut fields: Vec<(&str, _)> = LOGGED_FIELDS.iter().filter_map(take).collect();
        fields.push(("session_id", json!(session_id)));
        if let ExportFailed { error, .. } | AnalystFailed { error, .. } = what {
            let cause = Locale::En.say(&error.phrase.without("said"));
            fields.extend([("code", json!(error.code)), ("cause", json!(cause))]);
        } else if let SessionCorrected { changes } = what {
            fields.push(("fields", json!(Vec::from_iter(changes.keys()))));
        }
        let fields = Vec::from_iter(fields.iter().map(|(name, it)| (*name, Value::from_serde(it))));
        let mut line = log::Record::builder();
        line.level(level).target(module_path!()).key_values(&fields);
        log::logger().log(&line.args(format_args!("{action}")).build());
    }
}
