//! Compares what the clients were told with what is stored and what Moodle has.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::clients::Played;
use crate::support::moodle::{COURSE, Note};
use crate::support::{Api, until};
use crate::world::World;

/// Each broken promise, in words.
pub(crate) async fn all(world: &World, played: &[Played]) -> Vec<String> {
    let (api, database) = (world.nodes[0].api().unwrap(), &world.school.database);
    let waiting =
        || database.count("export_queue WHERE status IN ('pending', 'processing', 'failed')");
    let mut left = waiting();
    while left > 0 {
        left = until("the queue to move", async || Some(waiting()).filter(|now| *now < left)).await;
    }

    let mut notes = HashMap::<String, Vec<Note>>::new();
    for note in world.moodle.notes() {
        let id = note.text.split("organizer-session-").nth(1).unwrap().chars().take(36).collect();
        notes.entry(id).or_default().push(note);
    }
    let mut breaches = Vec::new();
    for session in played {
        let found = check(&api, session, &notes.remove(&session.id).unwrap_or_default()).await;
        breaches.extend(found.into_iter().map(|breach| format!("{}: {breach}", session.id)));
    }
    breaches.extend(notes.keys().map(|id| format!("{id}: a note for no session")));
    let verified = world.school.run(&["verify"]).output().await;
    if !verified.status.success() {
        breaches.push(format!(
            "verify: {}",
            verified.stdout.lines().nth(1).unwrap_or(&verified.stderr)
        ));
    }

    let messages: usize = played.iter().map(|session| session.acknowledged.len()).sum();
    let ended = played.iter().filter(|session| session.has_ended).count();
    let failures = database.count("session_events WHERE type = 'export_failed'");
    println!(
        "  {messages} messages acknowledged, {ended} sessions ended, {failures} attempts failed"
    );
    println!("  verify: {}", verified.stdout.lines().last().unwrap_or_default());
    breaches.extend((ended == 0).then(|| "no session ended, so nothing was shown".to_owned()));
    breaches
}

async fn check(api: &Api, played: &Played, notes: &[Note]) -> Vec<String> {
    let path = format!("/v1/sessions/{}", played.id);
    let read = async || Some(api.get(&path).await).filter(|reply| reply.status < 500);
    let stored = until("a session to be read", read).await.json;
    let essence = |m: &Value| json!({ "id": m["id"], "turn_number": m["turn_number"], "role": m["role"], "content": m["content"] });
    let messages: Vec<_> =
        stored["messages"].as_array().into_iter().flatten().map(essence).collect();

    let mut breaches = Vec::from_iter(played.surprise.clone());
    if messages != played.acknowledged {
        let (stored, told) = (messages.len(), played.acknowledged.len());
        breaches.push(format!("its {stored} messages are not the {told} that were acknowledged"));
    }
    if stored["status"] != if played.has_ended { "exported" } else { "active" } {
        breaches.push(format!("it is {}", stored["status"]));
    }
    if notes.len() != usize::from(played.has_ended) {
        breaches.push(format!("it has {} notes", notes.len()));
    }
    if notes.iter().any(|note| (note.user, note.course) != (played.student, COURSE)) {
        breaches.push("its note is on another student, or in another course".into());
    }
    // Each message ends in a number of its own, which escaping leaves as it is.
    let endings = played
        .acknowledged
        .iter()
        .filter_map(|m| m["content"].as_str()?.rsplit(|c: char| !c.is_ascii_digit()).next());
    if notes.iter().any(|note| !endings.clone().all(|ending| note.text.contains(ending))) {
        breaches.push("its note lacks a message".into());
    }
    breaches
}
