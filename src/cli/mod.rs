//! The `organizer` command: its arguments, what it prints, its logger and its signals.

mod demo;
mod key;
mod logger;
mod output;
mod serve;
mod show_config;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::app::Organizer;
use crate::config::Sources;
use crate::domain::Result;

/// Stores AI tutoring conversations and delivers their transcripts to Moodle
#[derive(Parser)]
#[command(name = "organizer", version)]
struct Arguments {
    /// The settings file [default: organizer.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Also log each save
    #[arg(long, short, global = true)]
    verbose: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Migrate the database and serve the API (the default)
    Serve,
    /// Play a sample conversation through the API, in organizer-demo/
    Demo,
    /// Print every setting with its value and meaning
    Config {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Create, list and revoke API keys
    #[command(subcommand)]
    Key(key::Command),
    /// Check the stored data against the rules, and list each breach
    Verify {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    logger::install(arguments.verbose);
    match actix::System::new().block_on(run(arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("organizer: {error}"));
            ExitCode::FAILURE
        }
    }
}

async fn run(arguments: Arguments) -> Result<()> {
    let sources = Sources::gather(arguments.config.as_deref())?;
    match arguments.command.unwrap_or(Command::Serve) {
        Command::Serve => serve::run(sources.into_config()?).await,
        Command::Demo => demo::run(sources).await,
        Command::Config { json } => {
            show_config::run(&sources.into_config()?, json);
            Ok(())
        }
        Command::Key(command) => {
            beside_a_server(sources, async |o| key::run(o, command).await).await
        }
        Command::Verify { json } => {
            beside_a_server(sources, async |o| verify::run(o, json).await).await
        }
    }
}

async fn beside_a_server(
    sources: Sources,
    work: impl AsyncFnOnce(&Organizer) -> Result<()>,
) -> Result<()> {
    let organizer = Organizer::builder(sources.into_config()?).beside_a_server().start().await?;
    let result = work(&organizer).await;
    organizer.shutdown().await;
    result.map_err(|error| error.or_locale(organizer.config().locale))
}
