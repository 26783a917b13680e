//! `organizer demo`: what it reads of the settings, and what it prints.

use std::io::{IsTerminal, stdout};
use std::time::Duration;

use log::LevelFilter;

use super::logger::limit_unless_verbose;
use super::output::{ProgressLine, print, strong, wrapped};
use super::serve::stop_signal;
use crate::admin::doctor;
use crate::app::Organizer;
use crate::config::{Config, ConfigSources, ModelSettings};
use crate::demo::{Demo, OpenDemo, new_run_folder};
use crate::domain::{Error, Phrase, Result, phrase};
use crate::export::folder::{files_of, whole_path};

/// The demo reads these and the model's, so it touches no real database, Moodle or channel.
const SETTINGS_READ: [&str; 4] = ["listen", "locale", "timezone", "allowed_origins"];

const LONGEST_START: Duration = Duration::from_mins(2);

pub(super) async fn run(sources: ConfigSources, serve: bool) -> Result<()> {
    let is_read = |key: &str| SETTINGS_READ.contains(&key) || key.starts_with("model.");
    let config = sources.retain(is_read).into_config()?;
    let (locale, serves) = (config.locale, serve || stdout().is_terminal());
    start(config, serves).await.map_err(|error| error.or_locale(locale))
}

async fn start(mut config: Config, serves: bool) -> Result<()> {
    let stop = stop_signal();
    limit_unless_verbose(LevelFilter::Warn);
    if !serves {
        // Nobody will talk to the model, so it is not tested either.
        config.model = ModelSettings::default();
    }
    config.data_dir = new_run_folder()?;
    let (demo, config) = Demo::prepare(config)?;
    let program = std::env::current_exe().map_err(Error::internal)?;
    let organizer = Organizer::builder(config).document_reader(program).start().await?;
    let result = tokio::select! {
        result = demonstrate(&demo, &organizer, serves) => result,
        () = stop => Ok(()),
    };
    organizer.shutdown().await;
    result
}

/// Where it `serves`, only a failure ends it.
async fn demonstrate(demo: &Demo, organizer: &Organizer, serves: bool) -> Result<()> {
    let config = organizer.config();
    let say = |phrase: Phrase| print(wrapped(&config.locale.say(&phrase), ""));
    // The sample's concern and its failed delivery would be logged as real trouble is.
    limit_unless_verbose(LevelFilter::Off);
    let opening = tokio::time::timeout(LONGEST_START, demo.open(organizer));
    let opened = ProgressLine::during(config.locale.say(&phrase!("demo-starting")), opening).await;
    let OpenDemo { address, delivered } =
        opened.map_err(|_| Error::invalid(phrase!("demo-too-slow")))??;
    limit_unless_verbose(LevelFilter::Warn);

    let [page, _] = files_of(&whole_path(&config.export_folder()), delivered);
    say(phrase!("demo-ready", folder = config.data_dir.display()));
    print(format_args!("  {}\n", page.display()));
    if !serves {
        say(phrase!("demo-not-serving"));
        return Ok(());
    }
    let model = config.model.chosen();
    say(model
        .as_ref()
        .map_or(phrase!("demo-no-model"), |it| phrase!("demo-model-note", model = it.name)));
    print("");
    say(phrase!("demo-open"));
    print(format_args!("  {}\n", strong(&address)));
    if let Some(model) = model
        && let Err(cause) = doctor::try_model(model).await
    {
        say(phrase!("demo-model-fails", cause = config.locale.say(&cause)));
    }
    std::future::pending().await
}
