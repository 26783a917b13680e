//! The benchmark: the release binary through real HTTP, with a key and full durability.
//!
//! What is compared is measured in turns within one run, so that the machine's moods cancel out.
//! After each measurement the rows are counted.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

#[path = "../../tests/it/support/mod.rs"]
mod support;

mod baselines;
mod class;
mod load;
mod receiver;
mod report;
mod scenes;
mod subject;
mod turns;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use report::Report;
use subject::Store;
use support::Cluster;

/// Measures Organizer against FastAPI, LangGraph and pgbench, and against itself under strain
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: all]
    scenes: Vec<Scene>,
    /// How often each thing is measured
    #[arg(long, default_value_t = 3)]
    rounds: u32,
    /// Divides every count by this, to try the benchmark itself
    #[arg(long, default_value_t = 1)]
    shrink: u64,
    /// Compares only the saves, with those of another build of Organizer
    #[arg(long, value_name = "BINARY", conflicts_with = "scenes")]
    against: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum Scene {
    /// Saves on both databases, against FastAPI and pgbench
    Saves,
    /// Saves while Moodle hangs, and a long queue's drain
    Queue,
    /// Saves, deliveries and the dashboard on a large database, against an empty one
    Large,
    /// Saves while 200 sessions take turns against a slow model
    Turns,
    /// A large class's list and insights on a large database, against a small class alone
    Class,
    /// A turn's CPU time on both databases, against FastAPI with LangGraph
    Peer,
    /// The time that each of those three adds to a turn
    Delay,
    /// Three and ten times as many turns as the model can answer
    Overload,
    /// Thousands of students in a turn at once
    Crowd,
    /// A session's hundredth turn, against its tenth
    Long,
    /// Memory with many active sessions
    Memory,
    /// Time and memory as messages and sessions grow
    Sizes,
}

#[actix::main]
async fn main() {
    let Arguments { scenes, rounds, shrink, against, .. } = Arguments::parse();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let cluster = Cluster::start();
    let mut stage = scenes::Stage { report: Report::default(), rounds, shrink };
    if let Some(binary) = against.map(|binary| binary.canonicalize().unwrap()) {
        stage.against(Store(None), &binary).await;
        stage.against(Store(Some(&cluster.url)), &binary).await;
        return stage.report.print();
    }
    for scene in Scene::value_variants().iter().filter(|s| scenes.is_empty() || scenes.contains(s))
    {
        eprintln!("{scene:?}");
        for store in [Store(None), Store(Some(&cluster.url))] {
            match scene {
                Scene::Saves if store.0.is_some() => stage.saves(&cluster.url).await,
                Scene::Peer if store.0.is_some() => stage.peer(&cluster.url).await,
                Scene::Delay if store.0.is_some() => stage.delay(&cluster.url).await,
                Scene::Saves | Scene::Peer | Scene::Delay => {}
                Scene::Overload => stage.overload(store).await,
                Scene::Crowd => stage.crowd(store).await,
                Scene::Long => stage.long(store).await,
                Scene::Queue => stage.queue(store).await,
                Scene::Large => stage.large(store).await,
                Scene::Turns => stage.turns(store).await,
                Scene::Class => stage.class(store).await,
                Scene::Memory => stage.memory(store).await,
                Scene::Sizes => stage.sizes(store).await,
            }
        }
    }
    stage.report.print();
}
