//! Who may read and acknowledge a concern.

use serde_json::json;

use super::DISCLOSURE;
use crate::support::model::TEXT;
use crate::support::platform::Role;
use crate::support::{Campus, Move, School, pick, text};

#[actix::test]
async fn a_safeguarding_key_reads_concerns_and_their_sessions_and_nothing_else() {
    let node = School::new().start().await;
    let key = async |role| {
        node.holding(node.school.run(&["key", "create", "--role", role]).output().await.ok().trim())
    };
    let (lead, monitor) = (key("safeguarding").await, key("monitor").await);
    let (created, other) = (node.create(json!({})).await.ok(), node.begin(json!({})).await);
    let (id, student) =
        (text(&created["session_id"]), node.holding(&text(&created["session_token"])));
    student.say(&id, 1, "student", DISCLOSURE).await.ok();

    let listed = lead.get("/v1/concerns?open=true").await;
    assert!(listed.text.contains("Student One") && !listed.text.contains("alive"));
    let path = format!("/v1/concerns/{}/acknowledge", text(&listed.ok()["items"][0]["id"]));
    assert_eq!(lead.session(&id).await["messages"][0]["content"], DISCLOSURE);
    lead.transcript(&other, "json").await.error(404, "SESSION_NOT_FOUND");
    for path in
        ["/v1/sessions", "/metrics", "/v1/admin/snapshot", "/v1/admin/queue", "/v1/activities"]
    {
        lead.get(path).await.error(403, "FORBIDDEN");
    }
    for refused in [
        lead.finalize(&id).await,
        lead.say(&id, 1, "tutor", "Hm").await,
        lead.post("/v1/admin/sign-in", json!({})).await,
    ] {
        refused.error(403, "FORBIDDEN");
    }
    for outsider in [&student, &monitor] {
        outsider.get("/v1/concerns").await.error(403, "FORBIDDEN");
        outsider.post(&path, json!({})).await.error(403, "FORBIDDEN");
    }

    lead.post("/v1/concerns/none/acknowledge", json!({})).await.error(404, "NOT_FOUND");
    lead.post(&path, json!({ "note": "x".repeat(9000) })).await.error(413, "PAYLOAD_TOO_LARGE");
    let first = lead.post(&path, json!({ "note": "Spoke to them." })).await.ok();
    assert!(
        text(&first["acknowledged_by"]).starts_with("safeguarding:")
            && first["note"] == "Spoke to them."
    );
    assert_eq!(node.post(&path, json!({ "note": "Again" })).await.ok(), first);
    assert_eq!(
        (
            lead.items("/v1/concerns?open=true").await.len(),
            lead.items("/v1/concerns?open=false").await.len()
        ),
        (0, 1)
    );
}

#[actix::test]
async fn a_teacher_has_the_concerns_of_their_own_students_and_is_shown_a_filtered_message() {
    let campus = Campus::open().await;
    for (user, role, groups) in
        [(2, Role::Assistant, "7"), (5, Role::Student, "7"), (6, Role::Student, "8")]
    {
        campus.platform.site().people.enrol(user, role, groups);
    }
    let (link, elsewhere) = (campus.add(json!({})).await, campus.add(json!({})).await);
    for (user, link) in [(5, link), (6, link), (5, elsewhere)] {
        let pupil = campus.student(user, link).await;
        pupil.api.turn(&pupil.id, 1, DISCLOSURE).await.ok();
    }
    let (teacher, assistant) = (campus.teacher(link).await, campus.staff(2, link).await);
    let whose = |concerns| pick(pick(concerns, "student"), "external_id");
    let all = teacher.items("/v1/concerns").await;
    assert_eq!(
        (whose(all.clone()), whose(assistant.items("/v1/concerns").await)),
        (json!(["6", "5"]), json!(["5"]))
    );
    let path = format!("/v1/concerns/{}/acknowledge", text(&all[0]["id"]));
    assistant.post(&path, json!({})).await.error(404, "NOT_FOUND");
    assert!(
        text(&teacher.post(&path, json!({})).await.ok()["acknowledged_by"]).starts_with("teacher:")
    );
    assert!(
        !teacher.read("/report").await.text.contains("alive")
            && !teacher.read("/students").await.text.contains("alive")
    );

    campus.model.will(TEXT, [Move::Decline]);
    campus.student(5, link).await.say(2).await;
    assert_eq!(pick(teacher.students().await, "filtered_messages"), json!([1, 0]));
}
