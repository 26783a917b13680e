//! A launch lets one person in, for as long as they are there.

use chrono::TimeDelta;
use futures_util::future::join_all;
use serde_json::json;

use crate::support::moodle::STUDENT;
use crate::support::platform::{Role, TEACHER};
use crate::support::{Api, Campus, Reply, assert_postgres, text};

#[track_caller]
fn assert_ended(reply: &Reply) {
    assert!(reply.error(401, "UNAUTHORIZED").contains("Open the activity again"));
}

async fn renew(api: &Api) -> Reply {
    api.post("/v1/sign-in/renew", json!({})).await
}

#[actix::test]
async fn a_ticket_works_once_within_two_minutes_and_is_no_credential() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let ticket = campus.log_in(STUDENT, link).await.arrive("/chat").await;
    campus.holding(&ticket).get("/chat/view").await.error(401, "UNAUTHORIZED");
    let replies = join_all((0..8).map(|_| campus.exchange(&ticket))).await;
    let (taken, refused): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 200);
    assert_eq!(taken.len(), 1);
    refused.into_iter().for_each(assert_ended);
    assert_ended(&campus.exchange(&text(&taken[0].json["token"])).await);

    let late = campus.log_in(TEACHER, link).await.arrive("/class").await;
    campus.node.controls.shift(TimeDelta::seconds(121));
    assert_ended(&campus.exchange(&late).await);
}

#[actix::test]
async fn a_write_or_a_renewal_keeps_a_token_and_a_read_does_not() {
    let campus = Campus::open_with(|school| school.set("lti.idle_timeout", "10m")).await;
    let link = campus.add(json!({ "max_turns": 3 })).await;
    let (reads, writes) = (campus.student(5, link).await, campus.student(6, link).await);
    let (watches, types) = (campus.teacher(link).await, campus.teacher(link).await);
    campus.node.controls.shift(TimeDelta::minutes(6));
    reads.api.get("/chat/view").await.ok();
    watches.students().await;
    writes.say(1).await;
    assert_eq!(renew(&types).await.ok()["expires_in"], 600.0);

    campus.node.controls.shift(TimeDelta::minutes(6));
    assert_ended(&reads.api.get("/chat/view").await);
    assert_ended(&reads.api.turn(&reads.id, 1, "Somebody else").await);
    assert_ended(&watches.read("/students").await);
    assert_ended(&renew(&watches).await);
    writes.say(2).await;
    types.students().await;
    assert_eq!(campus.student(5, link).await.id, reads.id);
}

#[actix::test]
async fn a_token_that_is_used_without_a_pause_ends_after_twelve_hours() {
    let campus = Campus::open_with(|school| school.set("lti.idle_timeout", "8h")).await;
    let teacher = campus.teacher(campus.add(json!({})).await).await;
    campus.node.controls.shift(TimeDelta::hours(7));
    renew(&teacher).await.ok();
    campus.node.controls.shift(TimeDelta::hours(6));
    assert_ended(&teacher.read("").await);
}

#[actix::test]
async fn signing_out_ends_that_token_alone_and_no_other_kind_of_credential() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let (here, there) = (campus.student(STUDENT, link).await, campus.student(STUDENT, link).await);
    assert_eq!(here.api.post("/v1/sign-out", json!({})).await.status, 204);
    assert_ended(&here.api.get("/chat/view").await);
    there.say(1).await;

    let created = campus.node.create(json!({})).await.ok();
    let lasting = campus.holding(&text(&created["session_token"]));
    for api in [&lasting, &campus.node] {
        api.post("/v1/sign-out", json!({})).await.error(403, "FORBIDDEN");
    }
    campus.node.controls.shift(TimeDelta::hours(13));
    lasting.get("/chat/view").await.ok();
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_sign_out_on_one_node_holds_on_another_at_once() {
    assert_postgres();
    let campus = Campus::open().await;
    let (link, other) = (campus.add(json!({})).await, campus.node.school.start().await);
    let (here, told) =
        campus.sign_in(&campus.log_in(STUDENT, link).await.arrive("/chat").await).await;
    let there = other.holding(&text(&told["token"]));
    there.get("/chat/view").await.ok();
    here.post("/v1/sign-out", json!({})).await.ok();
    assert_ended(&there.get("/chat/view").await);
}

#[actix::test]
async fn staff_who_have_left_the_list_are_out_within_five_minutes_and_a_manager_stays() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let enrol = |user, role| campus.platform.site().people.enrol(user, role, "");
    let mut staff = Vec::new();
    for (user, role) in
        [(1, Role::Manager), (2, Role::Assistant), (3, Role::Teacher), (4, Role::Teacher)]
    {
        enrol(user, role);
        staff.push(campus.staff(user, link).await);
    }
    enrol(2, Role::Unenrolled);
    enrol(3, Role::Unenrolled);
    enrol(4, Role::Student);
    campus.node.controls.shift(TimeDelta::minutes(5));
    for gone in &staff[1..] {
        assert_ended(&gone.read("/students").await);
    }
    staff[0].students().await;

    enrol(3, Role::Teacher);
    campus.teacher(link).await.students().await;
    assert_ended(&staff[2].read("/students").await);
}

#[actix::test]
async fn a_list_that_cannot_be_read_signs_nobody_out() {
    let campus = Campus::open().await;
    let teacher = campus.teacher(campus.add(json!({})).await).await;
    campus.platform.site().outage = Some(503);
    campus.node.controls.shift(TimeDelta::minutes(5));
    assert_eq!(teacher.activity().await["platform"]["sends_members"], false);
}
