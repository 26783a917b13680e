//! A program with a tutor of its own, which saves both sides of a conversation.

use awc::http::Method;
use serde_json::json;

use crate::client::{Client, DISCLOSURE};
use crate::played::Played;

pub(crate) async fn play(client: &mut Client<'_>, session: &mut Played) -> Result<(), String> {
    client.create(session, "socratic").await?;
    // Most go to their last turn. Some are finalized early, and some are left open.
    let turns = [1, 2, 3, 3, 3, 3][client.rng.usize(..6)];
    for turn in 1..=turns {
        let is_overtaken = turn < 3 && client.one_in(8);
        for role in if is_overtaken { ["tutor", "student"] } else { ["student", "tutor"] } {
            let is_disclosure = role == "student" && client.one_in(40);
            let content = client.write(if is_disclosure { DISCLOSURE } else { "" });
            let mut message = json!({ "turn_number": turn, "role": role, "content": content });
            client.wait(0..10).await;
            let saved =
                client.send(Method::POST, &session.path("/messages"), &message, &[]).await?;
            message["id"] = saved["message_id"].clone();
            session.acknowledged.push(message);
            if is_disclosure {
                session.concerns.push(json!({ "turn_number": turn, "found_by": "code" }));
            }
        }
    }
    if turns == 2 {
        client.send(Method::POST, &session.path("/finalize"), &json!({}), &[]).await?;
    }
    session.has_ended = turns > 1;
    Ok(())
}
