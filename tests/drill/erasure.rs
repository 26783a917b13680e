//! An admin who erases finished students while the nodes write. On SQLite each erasure zeroes the
//! free space in the live file.

use std::time::Instant;

use serde_json::Value;

use crate::check;
use crate::client::Client;
use crate::played::Played;
use crate::support::text;

const ERASED: &str = "erase: students erased";
const KILLED: &str = "erase: killed, and run again";
pub(crate) const EVENTS: [&str; 2] = [ERASED, KILLED];

/// Returns the sessions that it has erased.
pub(crate) async fn now_and_then(mut client: Client<'_>) -> Vec<Played> {
    let (world, mut erased) = (client.world, Vec::new());
    // How long the latest whole erasure took, in milliseconds. A kill may come at any point of that.
    let mut usual = 50;
    while !world.is_calm.get() {
        client.wait(0..300).await;
        let Some(mut session) = world.played.borrow_mut().pop_front() else { continue };
        let Some(stored) = once_delivered(&mut client, &session).await else {
            world.played.borrow_mut().push_back(session);
            continue;
        };
        let breaches = check::stored(&mut client, &session).await;
        session.surprises.extend(breaches);

        let student = text(&stored["student"]["id"]);
        let erase = || world.school.run(&["erase", "--student", &student, "--yes"]);
        if erased.len() % 2 == 0 {
            let process = erase().spawn();
            client.wait(0..usual).await;
            if process.kill().await.status.code().is_none() {
                world.tally.count(KILLED);
            }
        }
        usual = world
            .persist("an erasure", async || {
                let began = Instant::now();
                let output = erase().output().await;
                assert!(!output.stderr.contains("panicked"), "{output:?}");
                output.status.success().then(|| began.elapsed().as_millis() as u64 + 1)
            })
            .await;
        world.tally.count(ERASED);
        session.is_erased = true;
        erased.push(session);
        client.wait(0..2000).await;
    }
    erased
}

/// The stored session, if nothing of it is still to be sent. An erasure would rightly stop that.
async fn once_delivered(client: &mut Client<'_>, session: &Played) -> Option<Value> {
    let stored = client.read(&session.path("")).await.ok()?;
    let is_delivered = stored["exports"].as_array()?.iter().all(|row| row["status"] == "delivered");
    let is_told = session.concerns.is_empty() || check::told_of(client.world).contains(&session.id);
    (session.has_ended && is_delivered && is_told).then_some(stored)
}
