//! `organizer queue`

use serde_json::json;

use super::arguments::{ListOptions, named, time};
use super::output::{self, ProgressLine, print, print_json, print_listing};
use crate::admin::export_files;
use crate::app::Organizer;
use crate::app::requests::{
    CancelExports, ListQueue, Obstacle, QueueItem, ReplayExports, SetPaused,
};
use crate::config::Config;
use crate::domain::{Destination, ExportStatus, Result, SessionId, Time, phrase};
use crate::persistence::delivery::queue::QueueFilter;

#[derive(clap::Subcommand)]
pub(super) enum QueueCommand {
    /// List the rows, each with the cause and the remedy of its last failure
    List {
        /// Only rows in these states
        #[arg(long, ignore_case = true, value_delimiter = ',', value_parser = named::<ExportStatus>())]
        status: Vec<ExportStatus>,
        #[command(flatten)]
        place: DestinationFlag,
        #[command(flatten)]
        listing: ListOptions,
    },
    /// Start dead rows afresh; with a session, its cancelled rows too
    Replay {
        #[command(flatten)]
        rows: RowSelection,
        /// Only sessions that ended at this time or later (in UTC, unless it has an offset)
        #[arg(long, value_parser = time)]
        since: Option<Time>,
        /// Also queue the ended sessions that have no row for the destination
        #[arg(long, requires = "destination")]
        backfill: bool,
    },
    /// Cancel the waiting and dead rows of a session, a destination, or both
    Cancel(RowSelection),
    /// Start no more attempts, on any node, until a resume
    Pause(DestinationFlag),
    /// End a pause
    Resume(DestinationFlag),
    /// Write the files again that were delivered to the export folder, and are not there
    RewriteFiles {
        /// Only sessions that ended at this time or later (in UTC, unless it has an offset)
        #[arg(long, value_parser = time)]
        since: Option<Time>,
    },
}

#[derive(clap::Args)]
pub(super) struct DestinationFlag {
    /// Only this destination
    #[arg(long, ignore_case = true, value_parser = named::<Destination>())]
    destination: Option<Destination>,
}

#[derive(clap::Args)]
pub(super) struct RowSelection {
    /// Only this session
    #[arg(long, value_name = "ID", visible_alias = "session-id")]
    session: Option<String>,
    #[command(flatten)]
    place: DestinationFlag,
}

impl RowSelection {
    fn read(self) -> Result<(Option<SessionId>, Option<Destination>)> {
        Ok((self.session.map(|id| id.parse()).transpose()?, self.place.destination))
    }
}

pub(super) async fn run(organizer: &Organizer, command: QueueCommand) -> Result<()> {
    let config = organizer.config();
    let say = |phrase| config.locale.say(&phrase);
    match command {
        QueueCommand::List { status, place, listing } => {
            let filter =
                QueueFilter { statuses: status, destination: place.destination, since: None };
            let with_payloads = listing.json;
            let ask = async |page| {
                organizer.ask(ListQueue { filter: filter.clone(), page, with_payloads }).await
            };
            let items = listing.gather(config.locale, ask).await?;
            if listing.json { print_json(&json!(items)) } else { list(items, config) }
        }
        QueueCommand::Replay { rows, since, backfill } => {
            let (session_id, destination) = rows.read()?;
            let replay = organizer.ask(ReplayExports { session_id, destination, since, backfill });
            let done = ProgressLine::during(say(phrase!("queue-replaying")), replay).await?;
            print(say(phrase!("queue-replayed", count = done.requeued)));
        }
        QueueCommand::Cancel(rows) => {
            let (session_id, destination) = rows.read()?;
            let cancel = organizer.ask(CancelExports { session_id, destination });
            let done = ProgressLine::during(say(phrase!("queue-cancelling")), cancel).await?;
            print(say(phrase!("queue-cancelled", count = done.cancelled)));
        }
        QueueCommand::Pause(place) => set_paused(organizer, place, true).await?,
        QueueCommand::Resume(place) => set_paused(organizer, place, false).await?,
        QueueCommand::RewriteFiles { since } => {
            let mut progress = ProgressLine::new(say(phrase!("rewrite-progress")));
            let show = move |done, total| progress.show(done, total);
            let count = export_files::rewrite_missing(organizer, since, show).await?;
            let folder = config.export_folder();
            print(say(phrase!("rewrite-done", count = count, folder = folder.display())));
        }
    }
    Ok(())
}

async fn set_paused(
    organizer: &Organizer,
    DestinationFlag { destination }: DestinationFlag,
    paused: bool,
) -> Result<()> {
    let paused = organizer.ask(SetPaused { destination, paused }).await?.paused;
    let names: Vec<_> = paused.iter().map(ToString::to_string).collect();
    print(organizer.config().locale.say(&match names.is_empty() {
        true => phrase!("queue-none-paused"),
        false => phrase!("queue-paused", names = names.join(", ")),
    }));
    Ok(())
}

fn list(items: Vec<QueueItem>, config: &Config) {
    let heading = [
        phrase!("column-session"),
        phrase!("column-student"),
        phrase!("column-destination"),
        phrase!("column-status"),
        phrase!("column-failures"),
        phrase!("column-next-attempt"),
        phrase!("column-last-error"),
    ];
    let row = |QueueItem { session_id, student_id, state, waiting_for, .. }| {
        let obstacle = waiting_for.map(|obstacle| match obstacle {
            Obstacle::Settings => phrase!("queue-waits-for-settings"),
            Obstacle::Resume => phrase!("queue-waits-for-resume"),
            Obstacle::Recovery => phrase!("queue-waits-for-recovery"),
        });
        [
            session_id.to_string(),
            student_id,
            state.destination.to_string(),
            state.status.to_string(),
            state.retry_count.to_string(),
            obstacle.map_or(output::time(state.next_retry_at, config), |words| {
                config.locale.say(&words)
            }),
            state.last_error.map(|error| error.message).unwrap_or_default(),
        ]
    };
    print_listing(config.locale, heading, items.into_iter().map(row));
}
