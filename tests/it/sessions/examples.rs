//! The two examples do what they say.

#[path = "../../../examples/agent.rs"]
#[allow(dead_code, reason = "its `main` reads this machine's settings")]
mod agent;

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
