//! The messages that tell an adult of a concern. None has a student's name or words, since chat
//! tools and mailboxes keep what they are sent.

use std::time::Duration;

use serde_json::{Value, json};

use crate::config::Config;
use crate::domain::{AlertChannel, Concern, phrase};
use crate::persistence::monitoring::alerts;
use crate::persistence::{Connection, DbResult, safeguarding};

/// Queues each message that is due, in the transaction that schedules its reminder.
pub(super) fn queue_due(
    db: &mut Connection,
    config: &Config,
    channels: &[AlertChannel],
) -> DbResult<()> {
    if !alerts::take_turn(db)? {
        return Ok(());
    }
    for concern in safeguarding::due(db)? {
        let Some(due) = concern.next_notification else { continue };
        let message = message(&concern, due.earlier > 0, config);
        for &channel in channels {
            alerts::queue_notice(db, channel, &message, Duration::ZERO)?;
        }
        safeguarding::notified(db, concern.session_id, due)?;
    }
    Ok(())
}

fn message(concern: &Concern, is_reminder: bool, config: &Config) -> Value {
    let say = |words| config.locale.say(&words);
    let url = format!("{}/concerns#{}", config.root_url(None), concern.id);
    let headline =
        say(if is_reminder { phrase!("concern-reminder") } else { phrase!("concern-headline") });
    let body = say(phrase!("concern-message", kind = say(concern.kind.in_words())));
    json!({
        "type": "concern_raised",
        "concern_id": concern.id,
        "session_id": concern.session_id,
        "kind": concern.kind,
        "text": format!("{headline}\n{body}\n{url}"),
        "url": url,
    })
}
