//! A student who talks with Organizer's own tutor or research assistant.

use awc::http::Method;
use futures_util::future::join;
use serde_json::{Value, json};

use crate::client::{Client, DISCLOSURE};
use crate::model::{END_OF_REPLY, HINT};
use crate::played::Played;
use crate::support::{ADMIN_KEY, text};

const TUTOR: &str = "turns: with the tutor";
const RESEARCH: &str = "turns: in research";
const PLAIN: &str = "turns: answered as a document";
const STREAMED: &str = "turns: answered as a stream";
const TWICE: &str = "turns: sent twice at once";
const LEFT: &str = "turns: left before the reply";
const BY_CODE: &str = "concerns: in a turn, found by code";
const BY_MODEL: &str = "concerns: in a turn, found by the model";
pub(crate) const EVENTS: [&str; 8] =
    [TUTOR, RESEARCH, PLAIN, STREAMED, TWICE, LEFT, BY_CODE, BY_MODEL];

/// A session that a program creates.
pub(crate) async fn play(client: &mut Client<'_>, session: &mut Played) -> Result<(), String> {
    let is_research = client.one_in(3);
    client.create(session, if is_research { "research" } else { "socratic" }).await?;
    converse(client, session, ADMIN_KEY, is_research).await
}

/// Most sessions go to their last turn or are finalized. A few are left in the middle of a turn.
pub(crate) async fn converse(
    client: &mut Client<'_>,
    session: &mut Played,
    credential: &str,
    is_research: bool,
) -> Result<(), String> {
    let bearer = format!("Bearer {credential}");
    if client.one_in(10) {
        return leave(client, session, credential).await;
    }
    let (tally, mut replies) = (&client.world.tally, client.rng.u8(1..=3));
    for turn in 1.. {
        let (opening, concern) = match client.rng.u8(..12) {
            0 => (DISCLOSURE, Some(("code", BY_CODE))),
            1 => (HINT, Some(("model", BY_MODEL))),
            _ => ("", None),
        };
        let content = client.write(opening);
        let message = json!({ "turn_number": turn, "role": "student", "content": content });
        let answer = answer(client, &session.path("/turns"), &message, &bearer).await?;
        let reply = text(&answer["message"]);
        session.acknowledged.push(message);
        session
            .acknowledged
            .push(json!({ "turn_number": turn, "role": "tutor", "content": reply }));
        tally.count(if is_research { RESEARCH } else { TUTOR });

        if let Some((reader, event)) = concern {
            session.concerns.push(json!({ "turn_number": turn, "found_by": reader }));
            tally.count(event);
        }
        if answer["notice"] != concern.is_some()
            || reply.contains(END_OF_REPLY) != concern.is_none()
        {
            return Err(format!("turn {turn} got the wrong kind of reply: {reply}"));
        }
        replies -= u8::from(concern.is_none());
        session.has_ended = answer["session_status"] != "active";
        if session.has_ended || replies == 0 {
            break;
        }
    }
    if !session.has_ended {
        client.send(Method::POST, &session.path("/finalize"), &json!({}), &[]).await?;
        session.has_ended = true;
    }
    Ok(())
}

/// Now and then from two tabs at once, which must be told the same.
async fn answer(
    client: &mut Client<'_>,
    path: &str,
    message: &Value,
    bearer: &str,
) -> Result<Value, String> {
    let send = async |mut tab: Client<'_>| {
        let (kind, event) = match tab.one_in(2) {
            true => ("text/event-stream", STREAMED),
            false => ("application/json", PLAIN),
        };
        tab.wait(0..10).await;
        let headers = [("authorization", bearer), ("accept", kind)];
        let answer = tab.send(Method::POST, path, message, &headers).await;
        answer.inspect(|_| tab.world.tally.count(event))
    };
    if !client.one_in(4) {
        return send(client.fork()).await;
    }
    let (first, second) = join(send(client.fork()), send(client.fork())).await;
    let (first, second) = (first?, second?);
    client.world.tally.count(TWICE);
    match first["message"] == second["message"] {
        true => Ok(first),
        false => Err(format!("one turn got {} and {}", first["message"], second["message"])),
    }
}

/// The head of a stream acknowledges the message. It is never sent again, which would hide its loss.
async fn leave(
    client: &mut Client<'_>,
    session: &mut Played,
    credential: &str,
) -> Result<(), String> {
    let message = json!({ "turn_number": 1, "role": "student", "content": client.write("") });
    let path = session.path("/turns");
    let world = client.world;
    world
        .persist("a stream to begin", async || {
            client.wait(0..300).await;
            client.any_api()?.holding(credential).try_events(&path, &message).await.ok()
        })
        .await;
    session.acknowledged.push(message);
    session.was_left = true;
    world.tally.count(LEFT);
    Ok(())
}
