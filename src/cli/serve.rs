//! `organizer serve`

use std::net::SocketAddr;

use futures_util::future::LocalBoxFuture;

use super::output::print_table;
use crate::app::Organizer;
use crate::app::requests::GetSnapshot;
use crate::config::Config;
use crate::domain::{Error, Result, Tutor, phrase};
use crate::files;
use crate::monitor::Flow;

pub(super) async fn run(config: Config) -> Result<()> {
    let stop = stop_signal();
    // Each connection is an open file, and the usual soft limit is 1,024.
    if let Err(cause) = rlimit::increase_nofile_limit(u64::MAX) {
        log::warn!(cause:%; "open_files_limit_not_raised");
    }
    let program = std::env::current_exe().map_err(Error::internal)?;
    let organizer = Organizer::builder(config).document_reader(program).start().await?;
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

/// Prints the address, the database, the destinations, the model and the dashboard.
async fn describe(organizer: &Organizer, address: SocketAddr) -> Result<()> {
    let config = organizer.config();
    let say = |phrase| config.locale.say(&phrase);
    let mut rows = vec![
        [say(phrase!("serve-address")), format!("http://{address}")],
        [say(phrase!("serve-database")), config.database_name()],
    ];
    for of in organizer.ask(GetSnapshot).await?.destinations {
        let mut place = of.address.unwrap_or_default();
        match of.state {
            Flow::NotConfigured if of.queue.open() == 0 => continue,
            Flow::NotConfigured => {
                place = say(phrase!("advice-not-configured", place = of.destination))
            }
            Flow::Paused => place = say(phrase!("serve-paused", place = place)),
            _ if !config.routing().destinations().contains(&of.destination) => continue,
            Flow::Held => place = say(phrase!("serve-held", place = place)),
            Flow::Retrying | Flow::Ok => {}
        }
        rows.push([say(phrase!("serve-destination")), format!("{}, {place}", of.destination)]);
    }
    let is_outside = config.orchestrator.tutor == Tutor::External;
    if is_outside {
        rows.push([say(phrase!("serve-tutor")), say(phrase!("serve-outside-tutor"))]);
    }
    let none = if is_outside { phrase!("serve-needs-no-model") } else { phrase!("serve-no-model") };
    let model = config.model.chosen().map_or_else(|| say(none), |it| it.to_string());
    rows.push([say(phrase!("serve-model")), model]);
    rows.push([
        say(phrase!("serve-dashboard")),
        config.dashboard_url().unwrap_or(format!("http://{address}/admin")),
    ]);
    let key_file = config.admin_key_file();
    if config.admin_key.is_none() && key_file.exists() {
        let key = files::read_text(&key_file).unwrap_or_default();
        let place = match organizer.authenticator().identify(key.trim()).await {
            Ok(_) => key_file.display().to_string(),
            Err(_) => say(phrase!("serve-admin-key-refused", file = key_file.display())),
        };
        rows.push([say(phrase!("serve-admin-key")), place]);
    }
    print_table(&rows);
    Ok(())
}
