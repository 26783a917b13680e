//! An activity's closing time.

use chrono::{SecondsFormat, TimeDelta, Utc};
use organizer::test_support::Controls;
use serde_json::{Value, json};

use crate::support::platform::Role;
use crate::support::{Campus, pick, text, until};

fn in_minutes(minutes: i64) -> Value {
    json!((Utc::now() + TimeDelta::minutes(minutes)).to_rfc3339_opts(SecondsFormat::Secs, true))
}

#[actix::test]
async fn closing_hands_in_what_was_written_and_takes_nothing_more() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "max_turns": 3 })).await;
    let writer = campus.converse(5, link, &[("The light", "partial")]).await;
    let (silent, teacher) = (campus.student(6, link).await, campus.teacher(link).await);
    assert_eq!(teacher.order("/close", json!({})).await.ok()["is_closed"], true);

    assert_eq!(teacher.row(5).await["ended_by"], "closing_time");
    campus.node.reaches(&writer.id, "exported").await;
    assert_eq!(campus.platform.site().column(link).marks(), [(5, 100.0)]);
    let late = campus.student(7, link).await;
    assert_eq!(late.view["is_closed"], true);
    for (pupil, turn) in [(&writer, 2), (&silent, 1), (&late, 1)] {
        let refusal =
            pupil.api.turn(&pupil.id, turn, "Too late").await.error(409, "SESSION_NOT_ACTIVE");
        assert!(refusal.contains("has closed"), "{refusal}");
    }
    campus.node.say(&silent.id, 1, "student", "By a key").await.error(409, "SESSION_NOT_ACTIVE");
    for user in [6, 7] {
        let row = teacher.row(user).await;
        assert_eq!((&row["status"], &row["session_id"]), (&json!("not_started"), &Value::Null));
    }
    assert_eq!(teacher.read("/insights").await.ok()["not_started"], 25);
    let address = text(&teacher.try_it().await.ok()["chat_url"]);
    campus.seated(address.split_once('#').unwrap().1).await.say(1).await;

    teacher.edit(json!({ "max_turns": 3, "closes_at": in_minutes(60) })).await;
    silent.say(1).await;
    writer.api.turn(&writer.id, 2, "Again").await.error(409, "SESSION_NOT_ACTIVE");
    campus.node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn work_is_handed_in_when_the_time_comes_and_when_it_came_while_no_server_ran() {
    let campus = Campus::open().await;
    let mut ids = Vec::new();
    for minutes in [10, 30] {
        let link = campus.add(json!({ "max_turns": 3, "closes_at": in_minutes(minutes) })).await;
        let pupil = campus.converse(5, link, &[("The light", "partial")]).await;
        assert_eq!(
            (pupil.view["closes_at"].is_string(), &pupil.view["is_closed"]),
            (true, &json!(false))
        );
        ids.push(pupil.id);
    }
    let (school, controls) = (campus.node.stop().await, Controls::new());
    controls.shift(TimeDelta::minutes(20));
    let node = school.start_with(controls.clone()).await;
    let handed_in = async |id: &str| {
        let probe = async || node.timeline_events(id, "status_changed").await.into_iter().next();
        until("the hand-in", probe).await
    };
    assert!(handed_in(&ids[0]).await.to_string().contains("closed"));
    assert_eq!(node.session(&ids[1]).await["status"], "active");
    controls.shift(TimeDelta::minutes(40));
    assert!(handed_in(&ids[1]).await.to_string().contains("closed"));
}

#[actix::test]
async fn one_student_can_be_given_an_attempt_past_it_whether_or_not_they_had_begun() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "max_turns": 3 })).await;
    let first = campus.converse(5, link, &[("The light", "partial")]).await;
    let teacher = campus.teacher(link).await;
    let absent = json!({ "student_id": teacher.row(6).await["student"]["id"] });
    teacher.order("/late-attempts", absent.clone()).await.error(400, "VALIDATION_ERROR");
    teacher.order("/close", json!({})).await.ok();
    teacher
        .order("/late-attempts", json!({ "student_id": "nobody" }))
        .await
        .error(404, "NOT_FOUND");

    teacher.act_on(&first.id, "restart").await.ok();
    assert_eq!(teacher.order("/late-attempts", absent).await.status, 204);
    let mut late = Vec::new();
    for user in [5, 6] {
        assert_eq!(teacher.row(user).await["has_late_attempt"], true);
        let pupil = campus.converse(user, link, &[("The tilt", "correct")]).await;
        assert_eq!(
            (&pupil.view["closes_at"], &pupil.view["is_closed"]),
            (&Value::Null, &json!(false))
        );
        late.push(pupil);
    }
    assert_ne!(late[0].id, first.id);
    assert_eq!(pick(teacher.students().await, "status"), json!(["active", "active"]));
    let other = campus.student(7, link).await;
    other.api.turn(&other.id, 1, "Me too").await.error(409, "SESSION_NOT_ACTIVE");

    teacher.order("/close", json!({})).await.ok();
    assert_eq!(pick(teacher.students().await, "ended_by"), json!(["closing_time", "closing_time"]));
}

#[actix::test]
async fn the_late_attempt_of_somebody_who_never_comes_is_forgotten_after_thirty_days() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let teacher = campus.teacher(link).await;
    teacher.order("/close", json!({})).await.ok();
    campus.student(10, link).await;
    for user in [10, 11] {
        let student = json!({ "student_id": teacher.row(user).await["student"]["id"] });
        assert_eq!(teacher.order("/late-attempts", student).await.status, 204);
    }
    let (school, controls) = (campus.node.stop().await, Controls::new());
    assert_eq!(school.database.count("late_attempts"), 2);
    controls.shift(TimeDelta::days(31));
    let _node = school.start_with(controls).await;
    let kept = async || (school.database.count("late_attempts") == 1).then_some(());
    until("one to be forgotten", kept).await;
    assert_eq!(school.database.count("late_attempts WHERE student_id LIKE '%#10'"), 1);
}

#[actix::test]
async fn an_assistant_closes_nothing_and_gives_attempts_only_in_their_groups() {
    let campus = Campus::open().await;
    campus.platform.site().people.enrol(2, Role::Assistant, "7");
    campus.platform.site().people.enrol(5, Role::Student, "7");
    let link = campus.add(json!({})).await;
    campus.student(5, link).await;
    let (teacher, assistant) = (campus.teacher(link).await, campus.staff(2, link).await);
    assistant.order("/close", json!({})).await.error(403, "FORBIDDEN");
    teacher.order("/close", json!({})).await.ok();
    for (user, status) in [(5, 204), (6, 404)] {
        let student = json!({ "student_id": teacher.row(user).await["student"]["id"] });
        assert_eq!(assistant.order("/late-attempts", student).await.status, status);
    }
    assert_eq!(assistant.class().await.len(), 1);
}

#[actix::test]
async fn a_copy_has_no_closing_time_and_a_moved_time_gives_it_nothing_to_choose() {
    let campus = Campus::open().await;
    let closes_at = in_minutes(60);
    let link = campus.add(json!({ "closes_at": closes_at })).await;
    let copy = |course, title| campus.platform.site().copy(link, course, title);
    let has_none = async |link| {
        let activity = campus.teacher(link).await.activity().await;
        assert_eq!(activity["plan"]["question"], "Why is summer warm?", "{activity}");
        assert_eq!(
            (&activity["plan"]["closes_at"], &activity["is_closed"]),
            (&Value::Null, &json!(false))
        );
    };
    let course = campus.platform.site().links[link].course;
    has_none(copy(course, "Seasons (copy)")).await;
    has_none(copy(course + 1, "Seasons")).await;
    let original = campus.teacher(link).await;
    assert_eq!(original.activity().await["plan"]["closes_at"], closes_at);
    original.order("/close", json!({})).await.ok();
    has_none(copy(course, "Seasons, again")).await;

    original.edit(json!({ "question": "Why is winter cold?", "closes_at": closes_at })).await;
    let choices = campus.teacher(copy(course, "Winter")).await.activity().await["choices"].take();
    assert_eq!(pick(choices, "closes_at"), json!([null, null]));
}

#[actix::test]
async fn a_plan_takes_a_time_in_any_zone_and_refuses_what_is_no_time_or_no_maximum() {
    let campus = Campus::open().await;
    let teacher = campus.teacher(campus.add(json!({})).await).await;
    for (sent, kept) in [
        (json!("2099-03-02T14:30:00-03:00"), json!("2099-03-02T17:30:00Z")),
        (json!(""), Value::Null),
    ] {
        assert_eq!(teacher.edit(json!({ "closes_at": sent })).await["plan"]["closes_at"], kept);
    }
    for wrong in
        [json!({ "closes_at": "Friday" }), json!({ "max_mark": 0 }), json!({ "reveal": "soon" })]
    {
        teacher.save(Campus::plan(wrong)).await.error(400, "VALIDATION_ERROR");
    }
    let chapter = |bytes| Campus::plan(json!({ "chapter_text": "x".repeat(bytes) }));
    teacher.save(chapter((1536 << 10) + 1)).await.error(413, "PAYLOAD_TOO_LARGE");
    teacher.save(chapter(1536 << 10)).await.ok();
}
