//! A session holds 8 MiB of messages, and its timeline a few refused ones.

use serde_json::json;

use super::{LARGEST_MESSAGE, large_session, largest_message};
use crate::support::research::Lab;
use crate::support::{Api, School, pick, text};

#[actix::test]
async fn a_full_session_refuses_more_still_raises_a_concern_and_is_delivered() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let id = large_session(&node, 32).await;
    let refusal = node.say(&id, 17, "student", "More").await.error(413, "PAYLOAD_TOO_LARGE");
    assert!(refusal.contains("8 MiB"), "{refusal}");
    node.turn(&id, 17, "More").await.error(413, "PAYLOAD_TOO_LARGE");
    assert_eq!(node.say(&id, 1, "student", &largest_message()).await.ok()["duplicate"], true);

    let token = node.create(json!({ "session_id": id })).await.ok()["session_token"].take();
    let student = Api::anonymous(node.address).holding(&text(&token));
    let told = student.turn(&id, 17, "I want to kill myself.").await;
    assert!(told.error(413, "PAYLOAD_TOO_LARGE").contains("conversation is full"));
    assert_eq!(pick(node.items("/v1/concerns").await, "kind"), json!(["self_harm"]));
    assert!(student.get("/chat/view").await.ok()["support"].is_string());
    assert!(lab.model.calls().is_empty());

    student.finalize(&id).await.ok();
    assert_eq!(node.reaches(&id, "exported").await["messages"].as_array().unwrap().len(), 32);
    node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_turn_begins_only_where_its_reply_has_room() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let id = large_session(&node, 30).await;
    node.turn(&id, 16, &largest_message()).await.ok();
    let nearly_all = "a ".repeat((LARGEST_MESSAGE - 10_000) / 2);
    node.turn(&id, 17, &nearly_all).await.error(413, "PAYLOAD_TOO_LARGE");
    node.turn(&id, 17, "A short one.").await.ok();
}

#[actix::test]
async fn a_larger_session_from_before_the_limit_opens_and_is_delivered() {
    let node = School::new().start().await;
    let id = large_session(&node, 32).await;
    let set_size = |bytes| format!("UPDATE chat_sessions SET message_bytes = {bytes}");
    node.school.database.execute(&set_size(0)).unwrap();
    node.say(&id, 17, "student", &largest_message()).await.ok();
    node.school.database.execute(&set_size(200 * LARGEST_MESSAGE)).unwrap();

    node.say(&id, 17, "tutor", "More").await.error(413, "PAYLOAD_TOO_LARGE");
    node.finalize(&id).await.ok();
    assert_eq!(node.reaches(&id, "exported").await["messages"].as_array().unwrap().len(), 33);
}

#[actix::test]
async fn refused_messages_are_kept_up_to_a_number_or_a_size_and_then_only_counted() {
    let node = School::new().start().await;
    for (message, sent, kept) in [("Late".to_owned(), 103, 100), (largest_message(), 7, 4)] {
        let id = node.finish(json!({})).await;
        for _ in 0..sent {
            node.say(&id, 2, "student", &message).await.error(409, "SESSION_NOT_ACTIVE");
        }
        node.say(&id, 2, "student", "I want to kill myself.")
            .await
            .error(409, "SESSION_NOT_ACTIVE");
        assert_eq!(node.timeline_events(&id, "message_refused").await.len(), kept);
        assert_eq!(node.timeline_events(&id, "refusals_no_longer_kept").await.len(), 1);
        let session = node.session(&id).await;
        assert_eq!(session["refusals_not_kept"], 4);
        assert_eq!(session["refused_disclosures"].as_array().unwrap().len(), 1);
    }
}
