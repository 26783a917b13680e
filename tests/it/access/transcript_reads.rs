//! The timeline's record of who read a transcript.

use chrono::TimeDelta;
use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Api, Campus, School, pick, text};

async fn reads(api: &Api, id: &str) -> Vec<Value> {
    api.timeline_events(id, "transcript_read").await
}

#[actix::test]
async fn a_reader_is_recorded_once_in_each_of_the_schools_days_also_on_two_nodes_at_once() {
    let node = School::new().set("timezone", "America/Sao_Paulo").start().await;
    node.controls.freeze("2041-03-02T23:30:00Z".parse().unwrap());
    let other = node.school.start_with(node.controls.clone()).await;
    let id = node.begin(json!({})).await;
    node.say(&id, 1, "student", "The tilt.").await.ok();
    let before = (node.session(&id).await, node.transcript(&id, "json").await.ok());
    let tabs = [node.at_dashboard().await, other.at_dashboard().await];
    let read_everywhere = async || {
        let at_once = tabs.iter().cycle().take(12).map(|tab| tab.transcript(&id, "json"));
        assert!(join_all(at_once).await.iter().all(|reply| reply.status == 200));
        reads(&node, &id).await.len()
    };
    assert_eq!(read_everywhere().await, 1);
    // Midnight passes in UTC, and then in São Paulo.
    node.controls.shift(TimeDelta::hours(1));
    assert_eq!(read_everywhere().await, 1);
    assert_eq!(node.session(&id).await, before.0);
    node.controls.shift(TimeDelta::hours(3));
    assert_eq!(read_everywhere().await, 2);
    assert_eq!(node.session(&id).await["last_activity_at"], before.0["last_activity_at"]);
    assert_eq!(node.transcript(&id, "json").await.ok()["conversation"], before.1["conversation"]);
    node.school.run(&["verify"]).output().await.ok();

    // A first read of the day that cannot be written is not refused.
    node.school.database.refuse_inserts("session_events", "NEW.type = 'transcript_read'");
    node.controls.shift(TimeDelta::days(1));
    assert_eq!(read_everywhere().await, 2);
}

#[actix::test]
async fn every_route_that_gives_a_teacher_the_work_records_them() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "max_turns": 3 })).await;
    let teacher = campus.teacher(link).await;
    for (user, route) in
        (5..).zip(["", "/transcript?format=html", "/artifacts", "action", "finalize", "diagnosis"])
    {
        let pupil = campus.converse(user, link, &[("The light", "partial")]).await;
        let id = &pupil.id;
        teacher.class().await;
        teacher.action("get_session_status", json!({ "session_id": id })).await.ok();
        assert_eq!(reads(&campus.node, id).await, [] as [Value; 0]);
        let whole = json!({ "session_id": id, "include_messages": true });
        let reply = match route {
            "action" => teacher.action("get_session_status", whole).await,
            "finalize" => teacher.act_on(id, route).await,
            "diagnosis" => teacher.read_as((id, 1), json!({ "understanding": "correct" })).await,
            _ => teacher.get(&format!("/v1/sessions/{id}{route}")).await,
        };
        assert_eq!(reply.status, 200);
        let recorded = reads(&campus.node, id).await;
        assert_eq!(pick(recorded.clone(), "actor"), json!(["teacher:3"]), "{route}");
        assert_eq!(recorded[0]["data"], json!({ "name": "Teacher 3" }));
        assert!(!pupil.api.get("/chat/view").await.text.contains("Teacher 3"));
        pupil.api.get(&format!("/v1/sessions/{id}/timeline")).await.error(403, "FORBIDDEN");
    }
}

#[actix::test]
async fn the_safeguarding_page_and_a_command_are_recorded_and_a_student_or_a_program_is_not() {
    let node = School::new().start().await;
    let created = node.create(json!({})).await.ok();
    let (id, student) =
        (text(&created["session_id"]), node.holding(&text(&created["session_token"])));
    student.say(&id, 1, "student", "i dont want to be alive anymore").await.ok();
    let key = async |role| {
        let create = node.school.run(&["key", "create", "--role", role, "--name", role]);
        node.holding(create.output().await.ok().trim())
    };
    let (agent, lead) = (key("agent").await, key("safeguarding").await);
    for reader in [&student, &agent, &*node, &lead, &agent.with("x-requested-with", "concerns")] {
        reader.session(&id).await;
    }
    for user in ["first", "second", "first"] {
        node.school.run(&["session", "show", &id]).env("USER", user).output().await.ok();
    }
    let name = |read: &Value| text(&read["data"]["name"]).split(' ').next().unwrap().to_owned();
    let names: Vec<_> = reads(&node, &id).await.iter().map(name).collect();
    assert_eq!(names, ["safeguarding", "agent", "first", "second"]);
}
