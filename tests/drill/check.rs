//! Compares what the clients were told with what is stored, and with what Moodle, the gradebook,
//! the folder and the webhook have.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::client::Client;
use crate::played::Played;
use crate::service_faults::LATE;
use crate::support::moodle::{COURSE, Note};
use crate::support::text;
use crate::world::{PATIENCE, World};

/// Each broken promise, in words.
pub(crate) async fn all(world: &World, played: &[Played]) -> Vec<String> {
    let standstill = let_queues_empty(world).await.err();
    world.platform.site().store_late_scores(Instant::now() + LATE);

    let mut notes = HashMap::<String, Vec<Note>>::new();
    for note in world.moodle.notes() {
        let id = note.text.split("organizer-session-").nth(1).unwrap().chars().take(36).collect();
        notes.entry(id).or_default().push(note);
    }
    let (told, note_count) = (told_of(world), notes.values().flatten().count());
    let check = async |session: &Played| {
        let mut found = session.surprises.clone();
        found.extend(stored(&mut Client { world, rng: fastrand::Rng::new() }, session).await);
        found.extend(sent(world, session, notes.get(&session.id).map_or(&[][..], Vec::as_slice)));
        if session.concerns.is_empty() == told.contains(&session.id) {
            found.push(format!(
                "the webhook was not told of its {} concerns",
                session.concerns.len()
            ));
        }
        stream::iter(Vec::from_iter(found.into_iter().map(|it| format!("{}: {it}", session.id))))
    };
    let mut breaches: Vec<_> =
        stream::iter(played).map(check).buffered(4).flatten().collect().await;
    let ids: HashSet<_> = played.iter().map(|session| &session.id).collect();
    let strays = notes.keys().filter(|id| !ids.contains(id));
    breaches.extend(strays.map(|id| format!("{id}: a note for no session")));
    // The causes come before what may follow from them.
    breaches.splice(..0, database(world, played).await.into_iter().chain(standstill));

    let sum = |count: fn(&Played) -> usize| played.iter().map(count).sum::<usize>();
    println!(
        "  {} messages acknowledged, {} concerns in {} sessions, {note_count} notes, {} scores taken, {} marks stand",
        sum(|session| session.acknowledged.len()),
        sum(|session| session.concerns.len()),
        told.len(),
        world.platform.site().scores.len(),
        sum(|session| session.mark.iter().len()),
    );
    breaches
}

/// The sessions of which the webhook has confirmed a message.
pub(crate) fn told_of(world: &World) -> HashSet<String> {
    let confirmed = world.webhook.posts().into_iter().filter(|post| post.was_confirmed);
    confirmed.map(|post| text(&post.json["session_id"])).collect()
}

/// A queue that stands still is a breach, and the other checks go on to show why.
async fn let_queues_empty(world: &World) -> Result<(), String> {
    // A concern becomes a notice, so it is counted first.
    let queues = [
        "export_queue WHERE status IN ('pending', 'processing', 'failed')",
        "concerns WHERE notifications = 0",
        "alert_notices",
    ];
    for queue in queues {
        let count = || world.school.database.count(queue);
        let (mut fewest, mut moved_at) = (count(), Instant::now());
        while fewest > 0 {
            world.hurry_notices().await;
            tokio::time::sleep(Duration::from_millis(100)).await;
            match count() {
                left if left < fewest => (fewest, moved_at) = (left, Instant::now()),
                left if moved_at.elapsed() > PATIENCE => {
                    return Err(format!("{left} rows stay in {queue}"));
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// What Organizer holds of a session that has nothing more to deliver.
pub(crate) async fn stored(client: &mut Client<'_>, played: &Played) -> Vec<String> {
    let stored = match (client.read(&played.path("")).await, played.is_erased) {
        (Ok(stored), false) => stored,
        (Ok(_), true) => return vec!["it was erased, and is still there".into()],
        (Err(refusal), true) if refusal.contains("SESSION_NOT_FOUND") => return Vec::new(),
        (Err(refusal), _) => return vec![refusal],
    };
    let (mut breaches, mut messages) = (Vec::new(), stored["messages"].as_array().unwrap().clone());
    messages.pop_if(|last| played.was_left && last["role"] == "tutor");
    if !are_as_told(&messages, &played.acknowledged) {
        let (stored, told) = (messages.len(), played.acknowledged.len());
        breaches.push(format!("its {stored} messages are not the {told} that were acknowledged"));
    }
    if stored["status"] != if played.has_ended { "exported" } else { "active" } {
        breaches.push(format!("it is {}", stored["status"]));
    }
    let undelivered = stored["exports"].as_array().unwrap().iter();
    let undelivered = undelivered.filter(|row| row["status"] != "delivered");
    breaches.extend(undelivered.map(|row| format!("it has the row {row}")));
    if stored["mark"]["points"].as_f64() != played.mark {
        breaches.push(format!("its mark is {}, and not {:?}", stored["mark"], played.mark));
    }
    if !played.concerns.is_empty() {
        let listed = client.read(&format!("/v1/concerns?session_id={}", played.id)).await.unwrap();
        let mut concerns = listed["items"].as_array().unwrap().clone();
        concerns.sort_by_key(|concern| concern["turn_number"].as_u64());
        if !are_as_told(&concerns, &played.concerns) {
            breaches.push(format!("its concerns are not {}", json!(played.concerns)));
        }
    }
    breaches
}

/// Whether each stored item has the fields that the client was told.
fn are_as_told(stored: &[Value], told: &[Value]) -> bool {
    let is_as_told = |(stored, told): (&Value, &Value)| {
        told.as_object().unwrap().iter().all(|(field, value)| stored[field] == *value)
    };
    stored.len() == told.len() && stored.iter().zip(told).all(is_as_told)
}

/// What Moodle, the folder and the gradebook have of a session.
fn sent(world: &World, played: &Played, notes: &[Note]) -> Vec<String> {
    let mut breaches = Vec::new();
    let is_whole = |transcript: &str| played.numbers().all(|number| transcript.contains(number));
    if notes.len() != usize::from(played.has_ended && played.link.is_none()) {
        breaches.push(format!("it has {} notes", notes.len()));
    }
    if notes.iter().any(|note| (note.user, note.course) != (played.user, COURSE)) {
        breaches.push("its note is on another student, or in another course".into());
    }
    if notes.iter().any(|note| !is_whole(&note.text)) {
        breaches.push("its note lacks a message".into());
    }
    let Some(link) = played.link else { return breaches };
    let file =
        std::fs::read_to_string(world.school.path(&format!("data/exports/{}.json", played.id)));
    if file.is_ok_and(|it| is_whole(&it)) != (played.has_ended && !played.is_erased) {
        breaches.push("the folder does not hold what it should of it".into());
    }
    let points =
        world.platform.site().column(link).grades.get(&played.user).and_then(|it| it.points);
    if points != played.mark {
        breaches
            .push(format!("the gradebook has {points:?}, and the last mark is {:?}", played.mark));
    }
    breaches
}

/// The database as a whole, after one last kill of each node.
async fn database(world: &World, played: &[Played]) -> Vec<String> {
    for node in &world.nodes {
        node.kill().await;
    }
    let (school, mut breaches) = (&world.school, Vec::new());
    let verified = school.run(&["verify"]).output().await;
    println!("  verify: {}", verified.stdout.lines().last().unwrap_or_default());
    if !verified.status.success() {
        let first = verified.stdout.lines().nth(1).unwrap_or(&verified.stderr);
        breaches.push(format!("verify: {first}"));
    }

    let (erased, kept): (Vec<_>, Vec<_>) = played.iter().partition(|session| session.is_erased);
    let concerns = kept.iter().map(|session| session.concerns.len()).sum();
    let mut counts = vec![("chat_sessions", kept.len()), ("concerns", concerns)];
    if world.cluster.is_none() {
        counts.push(("pragma_integrity_check WHERE integrity_check = 'ok'", 1));
    }
    for (rows, expected) in counts {
        let found = school.database.count(rows);
        breaches.extend(
            (found != expected as i64).then(|| format!("{found} of {rows}, not {expected}")),
        );
    }
    // One pattern to a line.
    let numbers = Vec::from_iter(erased.iter().flat_map(|session| session.numbers())).join("\n");
    let files = school.data_files_with(&numbers);
    breaches.extend(files.iter().map(|file| format!("{} holds erased text", file.display())));
    breaches
}
