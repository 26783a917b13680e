//! `chat_url`, and what the student's page is told.

use serde_json::json;

use crate::support::research::Lab;
use crate::support::{Api, School, pick, text};

#[actix::test]
async fn chat_url_holds_the_token_in_its_fragment_under_the_public_address() {
    let node = School::new().start().await;
    let created = node.create(json!({})).await.ok();
    let token = text(&created["session_token"]);
    assert_eq!(created["chat_url"], format!("http://{}/chat#{token}", node.address));
    let page = Api::anonymous(node.address).get("/chat").await;
    assert!(
        page.status == 200
            && !page.header("content-security-policy").unwrap().contains("frame-ancestors")
    );

    let view = node.holding(&token).get("/chat/view").await;
    assert!(!view.text.contains("Axial") && view.json["has_model"] == false);
    node.get("/chat/view").await.error(403, "FORBIDDEN");

    let node = node.stop().await.set("public_url", "https://tutor.example.edu/").start().await;
    let again = node.create(json!({ "session_id": created["session_id"] })).await.ok();
    assert_eq!(again["chat_url"], format!("https://tutor.example.edu/chat#{token}"));
}

#[actix::test]
async fn a_research_page_gets_every_version_and_each_turns_backstage() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    study.ask("structurer").await;
    study.ask("structurer").await;
    study.observed().await;
    let view = node.holding(&study.token).get("/chat/view").await;
    assert_eq!(pick(view.json["artifacts"].clone(), "version"), json!([1, 2]));
    let agents = pick(view.json["turns"][1]["backstage"].clone(), "agent");
    assert_eq!(agents, json!(["decision", "structurer", "communicator"]));
    assert!(!view.text.contains("cognitive_model"));
}

#[actix::test]
async fn a_student_gets_plain_words_and_the_log_gets_the_operators() {
    let school = School::new();
    let server = school.run(&[]).serve().await;
    let created = server.create(json!({})).await.ok();
    let (id, student) =
        (text(&created["session_id"]), server.holding(&text(&created["session_token"])));
    let told = student.turn(&id, 1, "Hello").await.error(503, "MODEL_NOT_CONFIGURED");
    assert_eq!(told, "The AI is not set up yet, so it cannot answer. Let your teacher know.");
    let told = student.turn(&id, 1, &"a".repeat(300_000)).await.error(413, "PAYLOAD_TOO_LARGE");
    assert!(told.starts_with("That message is too long"), "{told}");
    assert!(server.turn(&id, 1, "Hello").await.text.contains("model.provider"));
    let log = server.terminate().await.stderr;
    assert!(
        log.contains("Set model.provider") && log.contains("content takes at most 256 KiB"),
        "{log}"
    );
}
