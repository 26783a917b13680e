//! The examples do what they say.

#[path = "../../../examples/agent.rs"]
#[allow(dead_code, reason = "its `main` reads this machine's settings")]
mod agent;

use serde_json::json;

use crate::support::{ADMIN_KEY, Run, School, text};

#[actix::test]
async fn the_actix_agent_holds_a_session_to_its_delivery() {
    let node = School::new().start().await;
    let id = agent::converse(&node.organizer).await.unwrap();
    let session = node.session(&id.to_string()).await;
    assert_eq!(session["status"], "exported");
    assert_eq!(session["messages"].as_array().unwrap().len(), 6);
}

#[actix::test]
#[ignore = "needs curl"]
async fn the_curl_script_holds_a_session_to_its_delivery() {
    let node = School::new().start().await;
    let script = Run::other("sh", &[concat!(env!("CARGO_MANIFEST_DIR"), "/examples/session.sh")]);
    let script = script.env("KEY", ADMIN_KEY).env("URL", format!("http://{}", node.address));
    let printed = script.env("no_proxy", "*").output().await.ok();
    assert!(printed.contains("> Than the same volume of water."), "{printed}");
    node.reaches(&text(&node.items("/v1/sessions").await[0]["session_id"]), "exported").await;
}

#[actix::test]
#[ignore = "needs Python"]
async fn the_python_tutor_answers_a_student_to_the_sessions_delivery() {
    let node = School::new().start().await;
    let script =
        Run::other("python3", &[concat!(env!("CARGO_MANIFEST_DIR"), "/examples/own_tutor.py")]);
    let script = script.env("KEY", ADMIN_KEY).env("URL", format!("http://{}", node.address));
    let _tutor = script.env("no_proxy", "*").spawn();
    let id = node.begin(json!({ "tutor": "external", "max_turns": 2 })).await;
    assert!(text(&node.turn(&id, 1, "É o Sol ☀").await.ok()["message"]).contains("É o Sol ☀"));
    let caring = node.turn(&id, 2, "i want to kill myself").await.ok();
    assert!(text(&caring["message"]).contains("an adult"));
    node.reaches(&id, "exported").await;
}
