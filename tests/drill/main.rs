//! The crash drill. Clients play sessions against the real binary and record what it acknowledged,
//! while servers are killed and the database and Moodle fail. Then all of it must be there, once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

#[path = "../it/support/mod.rs"]
mod support;

mod check;
mod clients;
mod havoc;
mod world;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use fastrand::Rng;
use futures_util::future::{join, join_all};

use world::World;

const CLIENTS: usize = 16;

/// Kills Organizer again and again under load, and checks that nothing is lost or repeated
#[derive(Parser)]
struct Arguments {
    /// How many times a server gets SIGKILL, on each set-up
    #[arg(long, default_value_t = 200)]
    kills: u32,
    /// Chooses the conversations and the order of the faults, though not their exact timing
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Run one set-up, not both
    #[arg(long)]
    only: Option<SetUp>,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum SetUp {
    /// One node
    Sqlite,
    /// Three nodes, on a server that the drill starts
    Postgres,
}

#[actix::main]
async fn main() -> ExitCode {
    let Arguments { kills, seed, only } = Arguments::parse();
    let mut has_passed = true;
    for &set_up in SetUp::value_variants() {
        if only.is_none_or(|only| only == set_up) {
            println!("{set_up:?}, seed {seed}:");
            has_passed &= drill(set_up, kills, Rng::with_seed(seed)).await;
        }
    }
    ExitCode::from(u8::from(!has_passed))
}

async fn drill(set_up: SetUp, kills: u32, mut rng: Rng) -> bool {
    let world = World::new(set_up).await;
    let clients = join_all((0..CLIENTS).map(|_| clients::play(&world, rng.fork())));
    let (played, faults) = join(clients, havoc::wreak(&world, kills, rng)).await;
    let played: Vec<_> = played.into_iter().flatten().collect();
    println!("  faults: {faults:?}");

    let breaches = check::all(&world, &played).await;
    for breach in breaches.iter().take(10) {
        println!("  {breach}");
    }
    match breaches.len() {
        0 => println!("  PASSED: no message lost, no note repeated"),
        count => println!("  FAILED: {count} breaches"),
    }
    breaches.is_empty()
}
