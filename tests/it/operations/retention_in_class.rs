//! What retention does to a class: its marks, its attempts and its members.

use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

use super::retention::{LONG_AGO, doctor_says, goes, is_kept};
use crate::support::{Campus, School, until};

/// The server first looked at the present time, and looks again only an hour from then.
const LATER: TimeDelta = TimeDelta::days(LONG_AGO.num_days() + 1);

async fn open_long_ago(settings: &[&'static str]) -> (Campus, School) {
    let set = |school: School| settings.iter().fold(school, |school, key| school.set(key, "400d"));
    let campus = Campus::open_with(set).await;
    campus.node.controls.shift(-LONG_AGO);
    let school = campus.node.school.clone();
    (campus, school)
}

async fn all_is_delivered(school: &School) {
    let open = || school.database.count("export_queue WHERE status <> 'delivered'");
    until("every delivery", async || (open() == 0).then_some(())).await;
}

#[actix::test]
async fn work_stays_while_its_mark_is_awaited_or_another_attempt_stays() {
    let (campus, school) = open_long_ago(&["retention.erase_after"]).await;
    let marked = campus.add(json!({ "marking": "teacher" })).await;
    let (teacher, awaiting) = (campus.teacher(marked).await, campus.finish(5, marked).await);
    let first = campus.finish(6, marked).await;
    teacher.mark(&first, json!({ "points": 40 })).await.ok();
    teacher.act_on(&first, "restart").await.ok();
    let second = campus.finish(6, marked).await;

    let taking_part = campus.add(json!({})).await;
    let held = campus.converse(7, taking_part, &[("idk", "no_attempt")]).await.id;
    let with_no_column = campus.add(json!({})).await;
    campus.platform.site().links[with_no_column].column = None;
    let unsent = campus.finish(8, with_no_column).await;
    // The student was let start again, and left after one message.
    let done = campus.finish(9, taking_part).await;
    campus.teacher(taking_part).await.act_on(&done, "restart").await.ok();
    let again = campus.student(9, taking_part).await;
    campus.node.say(&again.id, 1, "student", "The light").await.ok();
    all_is_delivered(&school).await;

    let counts = ["now: 1. Old enough, but spared: 6.", "marks off: 3.", "gradebook: 1."];
    doctor_says(&school, &[&counts[..], &["is not set: 1.", "is kept: 1."]].concat()).await;
    campus.node.controls.shift(LATER);
    goes(&school, &done).await;
    assert!([&awaiting, &first, &second, &held, &unsent].iter().all(|id| is_kept(&school, id)));

    campus.teacher(marked).await.mark(&second, json!({ "points": 60 })).await.ok();
    all_is_delivered(&school).await;
    campus.node.controls.shift(LATER);
    goes(&school, &second).await;
    assert!(!is_kept(&school, &first) && is_kept(&school, &awaiting));
    assert_eq!(campus.platform.site().column(marked).marks(), [(6, 60.0)]);
    school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_mark_that_once_arrived_spares_nothing_when_its_column_is_deleted() {
    let (campus, school) = open_long_ago(&["retention.erase_after"]).await;
    let link = campus.add(json!({})).await;
    let id = campus.finish(5, link).await;
    campus.score_reaches(&id, "delivered").await;
    all_is_delivered(&school).await;
    campus.platform.site().links[link].column = None;
    campus.teacher(link).await.class().await;
    let unconfirmed =
        || school.database.count("marks WHERE CAST(gradebook AS text) LIKE '%unconfirmed%'");
    until("the gradebook to be read", async || (unconfirmed() == 1).then_some(())).await;
    campus.node.controls.shift(LATER);
    goes(&school, &id).await;
}

#[actix::test]
async fn the_class_forgets_the_student_and_a_new_attempt_leaves_their_mark_in_the_gradebook() {
    let (campus, school) = open_long_ago(&["retention.erase_after"]).await;
    let link = campus.add(json!({})).await;
    let (id, teacher) = (campus.finish(5, link).await, campus.teacher(link).await);
    teacher.mark(&id, json!({ "points": 40 })).await.ok();
    teacher.order("/close", json!({})).await.ok();
    teacher.act_on(&id, "restart").await.ok();
    all_is_delivered(&school).await;
    let rows = || ["marks", "late_attempts", "lti_members"].map(|it| school.database.count(it));
    assert_eq!(rows(), [2, 1, 2]);

    campus.node.controls.shift(LATER);
    goes(&school, &id).await;
    assert_eq!(rows(), [0, 0, 1]);
    let teacher = campus.teacher(link).await;
    let row = teacher.row(5).await;
    assert_eq!((&row["status"], &row["mark"]), (&json!("not_started"), &Value::Null));
    teacher.edit(json!({})).await;
    campus.score_reaches(&campus.finish(5, link).await, "delivered").await;
    assert_eq!(teacher.row(5).await["mark"]["gradebook"], "overridden");
    assert_eq!(campus.platform.site().column(link).marks(), [(5, 40.0)]);
}

#[actix::test]
async fn unfinished_work_stays_for_its_closing_time_and_while_its_student_is_signed_in() {
    let settings = ["retention.erase_unfinished_after", "sessions.abandon_after"];
    let (campus, school) = open_long_ago(&settings).await;
    let closes_at = (Utc::now() + TimeDelta::days(7)).to_rfc3339();
    let closing = campus.add(json!({ "max_turns": 3, "closes_at": closes_at })).await;
    let open = campus.add(json!({ "max_turns": 3 })).await;
    let mut ids = Vec::new();
    for (user, link) in [(5, closing), (6, open), (7, open)] {
        ids.push(campus.converse(user, link, &[("The light", "partial")]).await.id);
    }
    campus.node.controls.shift(TimeDelta::days(400) - TimeDelta::minutes(10));
    campus.student(6, open).await;
    campus.node.controls.shift(TimeDelta::minutes(20));
    // A start runs it at once, where the next hour would outlast the student's token.
    let _node = campus.node.restart().await;
    goes(&school, &ids[2]).await;
    assert!(is_kept(&school, &ids[0]) && is_kept(&school, &ids[1]));
}
