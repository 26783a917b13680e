//! The `organizer` command: its arguments, what it prints, its logger and its signals.

mod arguments;
mod backup;
mod chat;
mod demo;
mod doctor;
mod erase;
mod eval;
mod key;
mod logger;
mod lti;
mod output;
mod prompts;
mod queue;
mod restore;
mod serve;
mod session;
mod show_config;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use log::LevelFilter;

use crate::admin;
use crate::app::{Organizer, OrganizerBuilder};
use crate::config::{Config, Sources};
use crate::domain::Result;

/// Holds and stores AI tutoring conversations, and delivers their transcripts to Moodle
#[derive(Parser)]
#[command(name = "organizer", version)]
struct Arguments {
    /// The settings file [default: organizer.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Also log each save, and each prompt and reply of the model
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
    #[command(flatten)]
    Operator(Operator),
}

// All but `restore` may run beside a server.
#[derive(Subcommand)]
enum Operator {
    /// Talk to the tutor or the research facilitator in the terminal, in a new session or a resumed one
    Chat(Box<chat::Arguments>),
    /// Play scripted students against the model, and report each check
    Eval(eval::Arguments),
    /// Write the built-in prompts to a folder, to change them there
    Prompts { folder: PathBuf },
    /// Try the database, each destination, the model and the alert channels, and name each remedy
    Doctor(doctor::Arguments),
    /// Print every setting with its value and meaning
    Config {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Create, list and revoke API keys
    #[command(subcommand)]
    Key(key::Command),
    /// Let a Moodle launch Organizer: invite, add, list and remove LTI platforms
    #[command(subcommand)]
    Lti(lti::Command),
    /// List and steer the export queue
    #[command(subcommand)]
    Queue(queue::Command),
    /// List, show, correct and report sessions
    #[command(subcommand)]
    Session(session::Command),
    /// Copy a live SQLite database to a new file
    Backup { file: PathBuf },
    /// Put a backup in place of the SQLite database, while no server runs
    Restore(restore::Arguments),
    /// Erase one student's data, and list the copies that were delivered elsewhere
    Erase(erase::Arguments),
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
        Command::Operator(command) => {
            let config = sources.into_config()?;
            let locale = config.locale;
            operate(command, config).await.map_err(|error| error.or_locale(locale))
        }
    }
}

async fn operate(command: Operator, config: Config) -> Result<()> {
    match command {
        Operator::Chat(arguments) => chat::run(config, *arguments).await,
        Operator::Eval(arguments) => eval::run(config, arguments).await,
        Operator::Prompts { folder } => prompts::run(&folder, config.locale),
        Operator::Doctor(arguments) => doctor::run(&config, arguments).await,
        Operator::Config { json } => {
            show_config::run(&config, json);
            Ok(())
        }
        Operator::Key(command @ key::Command::Create { .. }) => {
            setting_up(config, async |o| key::run(o, command).await).await
        }
        Operator::Lti(command @ (lti::Command::Invite | lti::Command::Add(_))) => {
            setting_up(config, async |o| lti::run(o, command).await).await
        }
        Operator::Key(command) => {
            beside_a_server(config, async |o| key::run(o, command).await).await
        }
        Operator::Lti(command) => {
            beside_a_server(config, async |o| lti::run(o, command).await).await
        }
        Operator::Queue(command) => {
            beside_a_server(config, async |o| queue::run(o, command).await).await
        }
        Operator::Session(command) => {
            beside_a_server(config, async |o| session::run(o, command).await).await
        }
        Operator::Backup { file } => {
            admin::check_backup(&config, &file)?;
            beside_a_server(config, async |o| backup::run(o, &file).await).await
        }
        Operator::Restore(arguments) => restore::run(&config, arguments).await,
        Operator::Erase(arguments) => {
            beside_a_server(config, async |o| erase::run(o, arguments).await).await
        }
        Operator::Verify { json } => {
            beside_a_server(config, async |o| verify::run(o, json).await).await
        }
    }
}

async fn beside_a_server(
    config: Config,
    work: impl AsyncFnOnce(&Organizer) -> Result<()>,
) -> Result<()> {
    run_on(Organizer::builder(config).beside_a_server(), work).await
}

/// The same, for a command that may come before the first start, and so creates the database.
async fn setting_up(
    config: Config,
    work: impl AsyncFnOnce(&Organizer) -> Result<()>,
) -> Result<()> {
    run_on(Organizer::builder(config).beside_a_server().creating(), work).await
}

async fn run_on(
    builder: OrganizerBuilder,
    work: impl AsyncFnOnce(&Organizer) -> Result<()>,
) -> Result<()> {
    let organizer = builder.start().await?;
    let result = work(&organizer).await;
    organizer.shutdown().await;
    result
}

/// Such a command says itself what fails, and a log would break into what it prints.
async fn start_conversing(config: Config) -> Result<Organizer> {
    logger::limit_unless_verbose(LevelFilter::Warn);
    let organizer =
        Organizer::builder(config).beside_a_server().creating().taking_turns().start().await;
    logger::limit_unless_verbose(LevelFilter::Off);
    organizer
}
