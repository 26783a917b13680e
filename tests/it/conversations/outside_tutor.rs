//! Turns that a school's own agent answers, and its work list.

use std::collections::HashSet;

use chrono::TimeDelta;
use futures_util::future::{join, join_all};
use futures_util::{StreamExt, stream::FuturesUnordered};
use serde_json::{Value, json};

use crate::support::{Api, Campus, Inbox, Model, School, pick, postgres_school, text, until};

const DISCLOSURE: &str = "my stepdad hits me when i get it wrong";

fn outside(school: School) -> School {
    school.set("orchestrator.tutor", "external")
}

async fn waiting(api: &Api) -> Vec<Value> {
    api.items("/v1/turns/waiting").await
}

/// Answers the next waiting turn, as an agent would.
async fn answer(agent: &Api, reply: &str) -> Value {
    let list = async || agent.items("/v1/turns/waiting?wait=30s").await.into_iter().next();
    let turn = until("a waiting turn", list).await;
    let number = turn["turn_number"].as_i64().unwrap();
    agent.say(&text(&turn["session_id"]), number, "tutor", reply).await.ok();
    turn
}

#[actix::test]
async fn a_turn_gets_the_agents_reply_with_no_model_and_the_last_one_is_delivered() {
    let node = School::new().start().await;
    let created = node.create(json!({ "tutor": "external", "max_turns": 2 })).await.ok();
    let (id, student) =
        (text(&created["session_id"]), node.holding(&text(&created["session_token"])));
    assert_eq!(created["tutor"], "external");
    student.get("/v1/turns/waiting").await.error(403, "FORBIDDEN");

    let said = "It is <b>nearer</b> \0 🌍";
    let (taken, listed) = join(student.turn(&id, 1, said), answer(&node, "Is it?")).await;
    let stored = node.session(&id).await["messages"][0]["created_at"].clone();
    let expected = json!({ "session_id": id, "turn_number": 1, "content": said, "created_at": stored, "has_concern": false });
    assert_eq!(listed, expected);
    let taken = taken.ok();
    assert_eq!(
        (&taken["message"], &taken["interactions_remaining"]),
        (&json!("Is it?"), &json!(1))
    );
    assert_eq!(student.turn(&id, 1, said).await.ok(), taken);

    let streams =
        [student.follow(&id, 2, "The tilt").await, student.follow(&id, 2, "The tilt").await];
    student.turn(&id, 2, "Other words").await.error(409, "DUPLICATE_MESSAGE");
    student.turn(&id, 3, "Too early").await.error(409, "TURN_IN_PROGRESS");
    assert_eq!(waiting(&node).await.len(), 1);
    answer(&node, "Yes.").await;
    for stream in streams {
        let events = stream.rest().await;
        let names: Vec<_> = events.iter().map(|(name, _)| name.as_str()).collect();
        assert_eq!(names, ["waiting", "delta", "done"]);
        assert_eq!([&events[1].1["text"], &events[2].1["message"]], ["Yes."; 2]);
    }
    assert_eq!(node.reaches(&id, "exported").await["messages"].as_array().unwrap().len(), 4);
    assert!(waiting(&node).await.is_empty());
}

#[actix::test]
async fn the_setting_is_the_default_and_a_builtin_session_is_never_listed() {
    let model = Model::up();
    let node = outside(School::new().taught_by(&model)).start().await;
    let (own, builtin) =
        (node.begin(json!({})).await, node.begin(json!({ "tutor": "builtin" })).await);
    node.create(json!({ "tutor": "mine" })).await.error(400, "VALIDATION_ERROR");
    node.say(&builtin, 1, "student", "For the model").await.ok();
    let _turn = node.follow(&own, 1, "For the agent").await;
    assert_eq!(pick(waiting(&node).await, "session_id"), json!([own]));
    node.turn(&builtin, 1, "For the model").await.ok();
    assert_eq!(model.calls().len(), 1);
}

#[actix::test]
async fn an_agent_that_was_down_misses_nothing_and_the_alert_names_it() {
    let inbox = Inbox::up();
    let node = outside(School::new()).telling(&inbox).set("model.timeout", "1s").start().await;
    let id = node.begin(json!({})).await;
    let late = node.turn(&id, 1, "Anybody?").await;
    late.error(504, "TUTOR_UNAVAILABLE");
    assert_eq!(late.json["error"]["retryable"], true);
    let alert = inbox.hears("raised model_unavailable").await;
    assert!(text(&alert["message"]).contains("outside tutor"), "{alert}");

    let node = node.restart().await;
    assert_eq!(answer(&node, "Here.").await["content"], "Anybody?");
    assert_eq!(node.turn(&id, 1, "Anybody?").await.ok()["message"], "Here.");
    inbox.hears("resolved model_unavailable").await;
}

#[actix::test]
async fn the_list_is_oldest_first_in_pages_and_has_only_what_can_be_answered() {
    let node = outside(School::new()).start().await;
    let mut ids = Vec::new();
    for student in 0..5 {
        let id = node.begin(json!({ "student": { "id": student } })).await;
        node.say(&id, 1, "student", "Saved by an agent").await.ok();
        ids.push(id);
    }
    let first = node.get("/v1/turns/waiting?limit=3").await.ok();
    assert_eq!(pick(first["items"].clone(), "session_id"), json!(ids[..3]));
    let rest = format!("/v1/turns/waiting?cursor={}", text(&first["next_cursor"]));
    assert_eq!(pick(node.items(&rest).await, "session_id"), json!(ids[3..]));

    let stream = node.follow(&ids[0], 1, "Saved by an agent").await;
    node.finalize(&ids[0]).await.ok();
    assert_eq!(stream.rest().await.pop().unwrap().1["error"]["code"], "SESSION_NOT_ACTIVE");
    node.say(&ids[1], 2, "tutor", "Ahead of its student").await.ok();
    node.say(&ids[1], 2, "student", "Already answered").await.ok();
    let replies = join_all(["One", "Two"].map(|it| node.say(&ids[1], 1, "tutor", it))).await;
    assert_eq!(replies.iter().map(|it| it.status / 100).collect::<HashSet<_>>(), [2, 4].into());
    node.school.run(&["erase", "--student", "2", "--yes"]).output().await.ok();
    assert_eq!(pick(waiting(&node).await, "session_id"), json!(ids[3..]));
}

#[actix::test]
async fn a_session_with_no_room_for_a_reply_is_left_out() {
    let node = outside(School::new()).start().await;
    let id = node.begin(json!({ "mode": "research" })).await;
    for turn in 1..=32 {
        let listed = node.items("/v1/turns/waiting?limit=1").await;
        assert_eq!(listed.is_empty(), turn == 1);
        node.say(&id, turn, "student", &"a".repeat(256 << 10)).await.ok();
    }
    assert!(waiting(&node).await.is_empty());
}

#[actix::test]
async fn a_student_who_comes_back_to_an_abandoned_session_is_listed_again() {
    let node = outside(School::new()).set("sessions.abandon_after", "1h").start().await;
    let id = node.begin(json!({})).await;
    node.say(&id, 1, "student", "Anybody?").await.ok();
    node.controls.shift(TimeDelta::hours(2));
    let node = node.restart().await;
    node.reaches(&id, "abandoned").await;
    assert!(waiting(&node).await.is_empty());
    let (taken, _) = join(node.turn(&id, 1, "Anybody?"), answer(&node, "Here.")).await;
    assert_eq!(taken.ok()["message"], "Here.");
}

#[actix::test]
async fn a_disclosure_gets_caring_words_at_once_and_leaves_the_agent_its_slot() {
    let inbox = Inbox::up();
    let school = outside(School::new()).telling(&inbox).set("safeguarding.contact", "Room 12");
    let node = school.start().await;
    let id = node.begin(json!({})).await;
    let mut stream = node.follow(&id, 1, DISCLOSURE).await;
    let _comment = stream.next().await;
    assert!(text(&stream.next().await.unwrap().1["support"]).contains("Room 12"));
    until("the concern", async || inbox.posts().pop()).await;
    assert_eq!(answer(&node, "I hear you.").await["has_concern"], true);
    let (_, done) = stream.rest().await.pop().unwrap();
    assert_eq!((&done["message"], &done["notice"]), (&json!("I hear you."), &json!(false)));

    // Out of turn it is refused, but an adult is still told.
    let other = node.begin(json!({ "student": { "id": "s-2" } })).await;
    let _waiting = node.follow(&other, 1, "The distance").await;
    node.turn(&other, 2, DISCLOSURE).await.error(400, "INVALID_TURN");
    assert_eq!(node.items(&format!("/v1/concerns?session_id={other}")).await.len(), 1);
    assert_eq!(pick(waiting(&node).await, "has_concern"), json!([false]));
}

#[actix::test]
async fn launches_marks_and_closing_work_with_an_outside_tutor() {
    let campus = Campus::open_with(outside).await;
    let link = campus.add(json!({ "max_turns": 1 })).await;
    let (quick, slow) = (campus.student(5, link).await, campus.student(6, link).await);
    assert_eq!(quick.view["session"]["tutor"], "external");
    let (taken, _) =
        join(quick.api.turn(&quick.id, 1, "The tilt"), answer(&campus.node, "Yes.")).await;
    assert_eq!(taken.ok()["message"], "Yes.");

    let teacher = campus.teacher(link).await;
    let url = text(&teacher.try_it().await.ok()["chat_url"]);
    let trial = campus.seated(url.split_once('#').unwrap().1).await.id;
    campus.node.say(&trial, 1, "student", DISCLOSURE).await.ok();
    assert_eq!(answer(&campus.node, "I hear you.").await["has_concern"], true);

    let stream = slow.api.follow(&slow.id, 1, "The distance").await;
    teacher.order("/close", json!({})).await.ok();
    assert_eq!(stream.rest().await.pop().unwrap().1["error"]["code"], "SESSION_NOT_ACTIVE");
    for pupil in [&quick, &slow] {
        campus.node.reaches(&pupil.id, "exported").await;
    }
    assert_eq!(campus.platform.site().column(link).marks(), [(5, 100.0), (6, 100.0)]);
    assert!(waiting(&campus.node).await.is_empty() && campus.model.calls().is_empty());
}

#[actix::test]
async fn the_requests_that_wait_are_bounded_and_a_shutdown_ends_them() {
    let node = outside(School::new()).start().await;
    for wait in ["61s", "soon", "-1"] {
        let refusal = node.get(&format!("/v1/turns/waiting?wait={wait}")).await;
        assert!(refusal.error(400, "VALIDATION_ERROR").contains("a minute"));
    }
    assert!(node.items("/v1/turns/waiting?wait=10ms").await.is_empty());

    let api: Api = (*node).clone();
    let mut lists: FuturesUnordered<_> =
        (0..65).map(|_| api.get("/v1/turns/waiting?wait=50")).collect();
    lists.next().await.unwrap().error(503, "OVERLOADED");
    let (_, ended) = join(node.organizer.shutdown(), lists.collect::<Vec<_>>()).await;
    assert!(ended.into_iter().all(|reply| reply.ok()["items"] == json!([])));
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn the_agent_and_the_student_may_be_on_different_nodes() {
    let school = outside(postgres_school());
    let (first, second) = (school.start().await, school.start().await);
    let id = first.begin(json!({})).await;
    let (taken, _) = join(first.turn(&id, 1, "The tilt"), answer(&second, "From afar.")).await;
    assert_eq!(taken.ok()["message"], "From afar.");
}
