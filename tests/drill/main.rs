//! The crash drill. Clients play sessions against the real binary and record what it acknowledged,
//! while servers are killed and the database and every service around them fail. Then all of it
//! must be there, once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

#[path = "../it/support/mod.rs"]
mod support;

mod check;
mod classroom;
mod client;
mod erasure;
mod havoc;
mod model;
mod played;
mod saves;
mod service_faults;
mod tally;
mod turns;
mod world;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use fastrand::Rng;
use futures_util::future::{join_all, join3};

use classroom::Classroom;
use client::Client;
use world::World;

const SAVING_CLIENTS: usize = 6;
const TALKING_CLIENTS: usize = 6;
const LAUNCHED_CLIENTS: usize = 20;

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
    let world = World::new(set_up, rng.fork()).await;
    let classroom = Classroom::open(&mut Client { world: &world, rng: rng.fork() }).await;
    world.tally.require(turns::EVENTS.into_iter().chain(classroom::EVENTS).chain(erasure::EVENTS));

    let clients = (0..SAVING_CLIENTS + TALKING_CLIENTS + LAUNCHED_CLIENTS)
        .map(|number| play(Client { world: &world, rng: rng.fork() }, number, &classroom));
    let clients = join_all(clients);
    let erasures = erasure::now_and_then(Client { world: &world, rng: rng.fork() });
    let (_, erased, ()) = join3(clients, erasures, havoc::wreak(&world, kills, rng)).await;
    print!("{}", world.tally);

    let played: Vec<_> = world.played.take().into_iter().chain(erased).collect();
    let breaches = check::all(&world, &played).await;
    for breach in breaches.iter().take(10) {
        println!("  {breach}");
    }
    match breaches.len() {
        0 => println!(
            "  PASSED: nothing lost, nothing repeated, every concern sent, every mark right"
        ),
        count => println!("  FAILED: {count} breaches"),
    }
    breaches.is_empty()
}

async fn play(mut client: Client<'_>, number: usize, classroom: &Classroom) {
    while !client.world.is_calm.get() {
        let mut session = played::Played::default();
        let outcome = match number {
            _ if number < SAVING_CLIENTS => saves::play(&mut client, &mut session).await,
            _ if number < SAVING_CLIENTS + TALKING_CLIENTS => {
                turns::play(&mut client, &mut session).await
            }
            _ => classroom.play(&mut client, &mut session).await,
        };
        session.surprises.extend(outcome.err());
        session.acknowledged.sort_by_key(|m| (m["turn_number"].as_u64(), m["role"] == "tutor"));
        client.world.played.borrow_mut().push_back(session);
    }
}
