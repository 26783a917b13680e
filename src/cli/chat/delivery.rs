//! What became of an ended session. A chat delivers nothing itself.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::screen::Screen;
use crate::app::Organizer;
use crate::app::requests::GetSessionStatus;
use crate::cli::output::{print, wrapped};
use crate::domain::{ExportStatus, Result, SessionId, phrase};

/// A running server looks for due rows at least once a second.
const SERVERS_TIME: Duration = Duration::from_millis(1500);
const POLL: Duration = Duration::from_millis(100);

pub(super) async fn report(organizer: &Organizer, id: SessionId, screen: Screen) -> Result<()> {
    let deadline = Instant::now() + SERVERS_TIME;
    let is_open = |status| matches!(status, ExportStatus::Pending | ExportStatus::Processing);
    let session = loop {
        let session = organizer.ask(GetSessionStatus::new(id)).await?;
        if Instant::now() >= deadline || !session.exports.iter().any(|row| is_open(row.status)) {
            break session;
        }
        sleep(POLL).await;
    };
    screen.note(&if session.trial { phrase!("chat-ended-trial") } else { phrase!("chat-ended") });
    for row in session.exports {
        let address = organizer.config().address_of(row.destination).unwrap_or_default();
        let place = format!("{} ({address})", row.destination);
        let words = match (row.status, row.last_error) {
            (ExportStatus::Delivered, _) => phrase!("chat-delivered", place = place),
            (status, None) if is_open(status) => phrase!("chat-delivery-waits", place = place),
            (status, error) => {
                let cause = error.map_or_else(|| status.to_string(), |error| error.message);
                phrase!("chat-not-delivered", place = place, cause = cause)
            }
        };
        print(wrapped(&screen.say(&words), ""));
    }
    Ok(())
}
