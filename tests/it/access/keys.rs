//! Who may do what, and what a student never sees.

use awc::http::Method;
use serde_json::json;

use crate::support::{Api, Node, School, text, until};

async fn key(node: &Node, role: &str) -> String {
    node.school.run(&["key", "create", "--role", role]).output().await.ok().trim().to_owned()
}

/// A new session's id, and the API as its student has it.
async fn student(node: &Node, fields: serde_json::Value) -> (String, Api) {
    let created = node.create(fields).await.ok();
    (text(&created["session_id"]), node.holding(&text(&created["session_token"])))
}

#[actix::test]
async fn every_route_under_v1_but_the_sign_in_needs_a_credential() {
    let node = School::new().start().await;
    let (id, _) = student(&node, json!({})).await;
    let anonymous = Api::anonymous(node.address);
    let forged = format!("ses_{}_AAAA", id.replace('-', ""));
    let document = anonymous.get("/openapi.json").await.ok();
    let routes = document["paths"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(p, _)| p.starts_with("/v1") && *p != "/v1/sign-in");
    let mut tried = 0;
    for (path, operations) in routes {
        for method in operations.as_object().unwrap().keys() {
            let method: Method = method.to_uppercase().parse().unwrap();
            for api in [anonymous.clone(), node.holding("org_00000000_x"), node.holding(&forged)] {
                let reply = api.send(method.clone(), &path.replace("{id}", &id), "").await;
                reply.error(401, "UNAUTHORIZED");
                assert_eq!(reply.header("www-authenticate"), Some("Bearer"));
            }
            tried += 1;
        }
    }
    assert!(tried >= 14);
}

#[actix::test]
async fn an_agent_stays_outside_admin_and_a_monitor_outside_v1() {
    let node = School::new().start().await;
    let agent = node.holding(&key(&node, "agent").await);
    let id = agent.finish(json!({})).await;
    assert!(
        text(&agent.timeline_events(&id, "session_created").await[0]["actor"])
            .starts_with("agent:")
    );
    agent.action("retry_export", json!({})).await.ok();
    agent.get("/v1/admin/queue").await.error(403, "FORBIDDEN");
    for verb in ["replay", "cancel", "pause", "resume"] {
        agent.steer(verb, json!({ "destination": "folder" })).await.error(403, "FORBIDDEN");
    }

    let monitor = node.holding(&key(&node, "monitor").await);
    monitor.get(&format!("/v1/sessions/{id}")).await.error(403, "FORBIDDEN");
    monitor.create(json!({})).await.error(403, "FORBIDDEN");
    node.holding(&key(&node, "admin").await).get("/v1/admin/queue").await.ok();
}

#[actix::test]
async fn a_revoked_key_stops_working_on_a_running_server() {
    let node = School::new().start().await;
    let key = key(&node, "agent").await;
    let agent = node.holding(&key);
    agent.get("/v1/sessions").await.ok();
    node.school.run(&["key", "revoke", &key]).output().await.ok();
    until("the revocation", async || (agent.get("/v1/sessions").await.status == 401).then_some(()))
        .await;
}

#[actix::test]
async fn a_token_opens_its_own_session_for_reading_and_student_messages_alone() {
    let node = School::new().start().await;
    let (id, student) = student(&node, json!({})).await;
    student.say(&id, 1, "student", "Mine").await.ok();
    assert_eq!(node.timeline_events(&id, "message_saved").await[0]["actor"], "student");

    let beside =
        json!({ "turn_number": 2, "role": "student", "content": "x", "ai_probability": 0 });
    let own_key =
        json!({ "turn_number": 2, "role": "student", "content": "x", "metadata": { "a": 1 } });
    for refused in [
        student.say(&id, 1, "tutor", "Full marks").await,
        student.save(&id, beside).await,
        student.save(&id, own_key).await,
        student.finalize(&id).await,
        student.correct(&id, json!({ "student": { "external_id": "6" } })).await,
        student.export(&id).await,
        student.action("retry_export", json!({})).await,
        student.create(json!({})).await,
        student.get(&format!("/v1/sessions/{id}/timeline")).await,
        student.get("/v1/sessions").await,
        student.get("/v1/admin/queue").await,
    ] {
        refused.error(403, "FORBIDDEN");
    }

    let other = node.finish(json!({})).await;
    for path in ["", "/transcript", "/timeline"] {
        student.get(&format!("/v1/sessions/{other}{path}")).await.error(404, "SESSION_NOT_FOUND");
    }
    student.finalize(&other).await.error(404, "SESSION_NOT_FOUND");
}

#[actix::test]
async fn no_answer_to_a_student_holds_the_analysts_fields_or_the_expected_answer() {
    let node = School::new().start().await;
    let (id, student) = student(&node, json!({ "mode": "research" })).await;
    let metadata = json!({
        "ai_probability": 0.87, "ai_verdict": "SECRET", "ai_confidence": "SECRET",
        "flags": ["SECRET"], "metrics": { "SECRET": 1 }, "note": "SECRET",
    });
    let message =
        json!({ "turn_number": 1, "role": "student", "content": "Mine", "metadata": metadata });
    node.save(&id, message).await.ok();

    for reply in [
        student.finalize(&id).await,
        student.say(&id, 1, "student", "Mine").await,
        student.get(&format!("/v1/sessions/{id}")).await,
        student
            .action("get_session_status", json!({ "session_id": id, "include_messages": true }))
            .await,
        student.action("finalize_session", json!({ "session_id": id })).await,
        student.transcript(&id, "json").await,
        student.transcript(&id, "html").await,
        student.transcript(&id, "markdown").await,
    ] {
        assert_eq!(reply.status, 200, "{}", reply.text);
        let hidden = [
            "SECRET",
            "Axial",
            "87%",
            "ai_",
            "flags",
            "nalyst",
            "expected",
            "exports",
            "export_payload",
        ];
        for word in hidden {
            assert!(!reply.text.contains(word), "{word} in {}", reply.text);
        }
    }
    assert!(student.transcript(&id, "html").await.text.contains("Mine"));
}

#[actix::test]
async fn a_token_holds_over_a_restart_and_writes_thirty_times_a_minute() {
    let node = School::new().start().await;
    let created = node.create(json!({ "mode": "research" })).await.ok();
    let (node, id) = (node.restart().await, text(&created["session_id"]));
    let student = node.holding(&text(&created["session_token"]));
    for turn in 1..=30 {
        student.say(&id, turn, "student", "More").await.ok();
    }
    student.say(&id, 31, "student", "More").await.error(429, "RATE_LIMITED");
    assert_eq!(student.session(&id).await["messages"].as_array().unwrap().len(), 30);
    node.say(&id, 1, "tutor", "An agent has no such limit.").await.ok();
}
