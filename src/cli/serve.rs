//! `organizer serve`

use std::net::SocketAddr;

use futures_util::future::LocalBoxFuture;

use super::output::print_table;
use crate::app::Organizer;
use crate::app::requests::ListPaused;
use crate::config::Config;
use crate::domain::{Destination, Result, phrase};

pub(super) async fn run(config: Config) -> Result<()> {
    let stop = stop_signal();
    let organizer = Organizer::builder(config).start().await?;
    let served = async {
        describe(&organizer, organizer.serve_http()?).await?;
        stop.await;
        log::info!("shutting_down");
        Ok(())
    };
    let result = served.await;
    organizer.shutdown().await;
    result
}

/// Resolves at SIGTERM or Ctrl-C. It listens from the call on, so a signal during the start waits.
#[cfg(unix)]
pub(super) fn stop_signal() -> LocalBoxFuture<'static, ()> {
    use tokio::signal::unix::{SignalKind, signal};
    let signals = (signal(SignalKind::terminate()), signal(SignalKind::interrupt()));
    Box::pin(async move {
        let (Ok(mut terminate), Ok(mut interrupt)) = signals else {
            return std::future::pending().await;
        };
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(super) fn stop_signal() -> LocalBoxFuture<'static, ()> {
    Box::pin(async { drop(tokio::signal::ctrl_c().await) })
}

/// Prints the address, the database and the destinations.
pub(super) async fn describe(organizer: &Organizer, address: SocketAddr) -> Result<()> {
    let config = organizer.config();
    let say = |phrase| config.locale.say(&phrase);
    let mut rows = vec![
        [say(phrase!("serve-address")), format!("http://{address}")],
        [say(phrase!("serve-database")), config.database_name()],
    ];
    let paused = organizer.ask(ListPaused).await?.paused;
    for destination in config.routing().destinations() {
        let mut place = match (destination, &config.moodle.url, &config.moodle.function) {
            (Destination::Moodle, Some(site), Some(function)) => format!("{site} ({function})"),
            (Destination::Moodle, Some(site), None) => site.to_string(),
            _ => config.export_folder().display().to_string(),
        };
        if paused.contains(&destination) {
            place = say(phrase!("serve-paused", place = place));
        }
        rows.push([say(phrase!("serve-destination")), format!("{destination}, {place}")]);
    }
    if config.admin_key.is_none() && config.admin_key_file().exists() {
        rows.push([say(phrase!("serve-admin-key")), config.admin_key_file().display().to_string()]);
    }
    print_table(&rows);
    Ok(())
}
