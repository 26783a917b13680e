//! The `organizer` command: its arguments, what it prints, its logger and its signals.

mod arguments;
mod backup;
mod chat;
mod copy;
mod demo;
mod doctor;
mod erase;
mod eval;
mod export;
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
mod usage;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use log::LevelFilter;

use crate::admin;
use crate::app::{Organizer, OrganizerBuilder};
use crate::classroom::documents;
use crate::config::{Config, ConfigSources};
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
    command: Option<TopLevelCommand>,
}

#[derive(Subcommand)]
enum TopLevelCommand {
    /// Migrate the database and serve the API (the default)
    Serve,
    /// Show the whole product with a sample class, in organizer-demo/
    Demo {
        /// Keep serving until stopped, as on a terminal
        #[arg(long)]
        serve: bool,
    },
    #[command(flatten)]
    Operator(OperatorCommand),
}

// All but `restore` may run beside a server.
#[derive(Subcommand)]
enum OperatorCommand {
    /// Talk to the tutor or the research facilitator in the terminal, in a new session or a resumed one
    Chat(Box<chat::Arguments>),
    /// Play scripted students against the model, and report each check
    Eval(eval::EvalArguments),
    /// Write the built-in prompts to a folder, to change them there
    Prompts { folder: PathBuf },
    /// Try the database, each destination, the model and the alert channels, and name each remedy
    Doctor(doctor::DoctorArguments),
    /// Print every setting with its value and meaning
    Config {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Create, list and revoke API keys
    #[command(subcommand)]
    Key(key::KeyCommand),
    /// Let a Moodle launch Organizer: invite, add, list and remove LTI platforms
    #[command(subcommand)]
    Lti(lti::LtiCommand),
    /// List and steer the export queue
    #[command(subcommand)]
    Queue(queue::QueueCommand),
    /// List, show, correct and report sessions
    #[command(subcommand)]
    Session(session::SessionSubcommand),
    /// Show the model's tokens by day, course and model, and what they cost
    Usage(usage::UsageArguments),
    /// Copy a live SQLite database to a new file
    Backup { file: PathBuf },
    /// Put a backup in place of the SQLite database, while no server runs
    Restore(restore::RestoreArguments),
    /// Copy the SQLite database into an empty PostgreSQL database, while no server runs
    Copy {
        /// Such as postgres://organizer@db.example.edu/organizer
        #[arg(long, value_name = "URL")]
        to: String,
    },
    /// Write all that is stored of one student or teacher to standard output, as JSON
    Export {
        /// Their id, as sessions have it in student.id
        #[arg(long, value_name = "ID")]
        student: String,
    },
    /// Erase one student's data, and list the copies that were delivered elsewhere
    Erase(erase::EraseArguments),
    /// Check the stored data against the rules, and list each breach
    Verify {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

/// Runs the command line.
pub fn main() -> ExitCode {
    // The server's own child needs no settings, no logger and no runtime.
    if std::env::args_os().nth(1).is_some_and(|first| first == documents::CHILD_ARGUMENT) {
        return documents::run_as_child().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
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
    let sources = ConfigSources::gather(arguments.config.as_deref())?;
    match arguments.command.unwrap_or(TopLevelCommand::Serve) {
        TopLevelCommand::Serve => serve::run(sources.into_config()?).await,
        TopLevelCommand::Demo { serve } => demo::run(sources, serve).await,
        TopLevelCommand::Operator(command) => {
            let config = sources.into_config()?;
            let locale = config.locale;
            operate(command, config).await.map_err(|error| error.or_locale(locale))
        }
    }
}

async fn operate(command: OperatorCommand, config: crate::Config) -> Result<()> {
    use OperatorCommand::*;
    let existing = Organizer::builder(config.clone()).beside_a_server();
    match command {
        Chat(arguments) => chat::run(config, *arguments).await,
        Eval(arguments) => eval::run(config, arguments).await,
        Prompts { folder } => prompts::run(&folder, config.locale),
        Doctor(arguments) => doctor::run(&config, arguments).await,
        Config { json } => {
            show_config::run(&config, json);
            Ok(())
        }
        // These may come before the first start, and so create the database.
        Key(command @ key::KeyCommand::Create { .. }) => {
            run_on(existing.creating(), key::run, command).await
        }
        Lti(command @ (lti::LtiCommand::Invite | lti::LtiCommand::Add(_))) => {
            run_on(existing.creating(), lti::run, command).await
        }
        Key(command) => run_on(existing, key::run, command).await,
        Lti(command) => run_on(existing, lti::run, command).await,
        Queue(command) => run_on(existing, queue::run, command).await,
        Session(command) => run_on(existing, session::run, command).await,
        Usage(arguments) => run_on(existing, usage::run, arguments).await,
        Backup { file } => {
            admin::check_backup(&config, &file)?;
            run_on(existing, backup::run, file.as_path()).await
        }
        Restore(arguments) => restore::run(&config, arguments).await,
        Copy { to } => copy::run(&config, &to).await,
        Export { student } => run_on(existing, export::run, student).await,
        Erase(arguments) => run_on(existing, erase::run, arguments).await,
        Verify { json } => run_on(existing, verify::run, json).await,
    }
}

async fn run_on<A>(
    builder: OrganizerBuilder,
    run: impl AsyncFnOnce(&Organizer, A) -> Result<()>,
    arguments: A,
) -> Result<()> {
    let organizer = builder.start().await?;
    let result = run(&organizer, arguments).await;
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
