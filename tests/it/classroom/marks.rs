//! Marks: that each reaches the gradebook, stays there, and replaces no teacher's entry.

use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

use crate::support::moodle::STUDENT;
use crate::support::platform::{Grade, Role, TEACHER};
use crate::support::{Campus, Inbox, Teacher, pick, text, until};

/// An activity with marks, and the sessions of users 5 and 6, whose marks are delivered.
async fn marked_class() -> (Campus, usize, [String; 2]) {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let ids = [campus.finish(5, link).await, campus.finish(6, link).await];
    for id in &ids {
        campus.node.reaches(id, "exported").await;
    }
    (campus, link, ids)
}

const BOTH_FULL: [(u64, f64); 2] = [(5, 100.0), (6, 100.0)];

/// Waits until the class list says this of each student's mark.
async fn marks_become(teacher: &Teacher, wanted: [&str; 2]) {
    let states = async || pick(pick(teacher.students().await, "mark"), "gradebook");
    until(&format!("marks to be {wanted:?}"), async || {
        (states().await == json!(wanted)).then_some(())
    })
    .await;
}

fn cause(row: &Value) -> String {
    text(&row["last_error"]["message"])
}

#[actix::test]
async fn a_finished_session_gets_full_marks_and_one_token_serves_until_it_is_refused() {
    let campus =
        Campus::open_with(|school| school.set("moodle.url", "").set("moodle.token", "")).await;
    let link = campus.add(json!({})).await;
    campus.student(STUDENT, link).await;
    campus.platform.site().access_tokens.clear();
    let session = campus.node.reaches(&campus.finish(STUDENT, link).await, "exported").await;
    assert_eq!(pick(session["exports"].clone(), "destination"), json!(["folder", "lti_score"]));
    let mut score = campus.platform.site().scores[0].clone();
    assert!(text(&score["timestamp"].take()).ends_with(".000Z"));
    let expected = json!({ "userId": "5", "timestamp": null, "scoreGiven": 100, "scoreMaximum": 100,
        "activityProgress": "Completed", "gradingProgress": "FullyGraded",
        "comment": "Full marks for taking part. What you said was not graded." });
    assert_eq!(score, expected);

    campus.node.reaches(&campus.finish(6, link).await, "exported").await;
    assert_eq!(campus.platform.site().access_tokens.drain().count(), 1);
    let renewed = campus.node.reaches(&campus.finish(7, link).await, "exported").await;
    assert_eq!((&renewed["retry_count"], campus.platform.site().scores.len()), (&json!(0), 3));
}

#[actix::test]
async fn selecting_content_again_keeps_the_marks_and_the_description_and_offers_the_plan() {
    let (campus, link, _) = marked_class().await;
    campus.platform.site().links[link].description = "<p>Read page 4 first.</p>".into();
    campus.platform.site().editing = Some(link);
    let form = campus.selecting(TEACHER).await.get("/v1/select-content").await.ok();
    assert_eq!(form["title"], "Seasons");
    assert_eq!(pick(form["existing"].clone(), "question"), json!(["Why is summer warm?"]));

    campus.add(json!({ "marking": "none" })).await;
    let mut site = campus.platform.site();
    assert_eq!(site.links[link].description, "<p>Read page 4 first.</p>");
    assert_eq!(site.column(link).marks(), BOTH_FULL);
}

#[actix::test]
async fn a_column_that_is_new_or_empty_gets_every_mark_again_when_a_teacher_comes() {
    let (campus, link, _) = marked_class().await;
    let is_filled =
        async || (campus.platform.site().column(link).marks() == BOTH_FULL).then_some(());
    // Emptied in the very second of the sending, so the next needs a later one.
    campus.platform.site().column(link).grades.values_mut().for_each(|it| it.points = None);
    let teacher = campus.teacher(link).await;
    until("the emptied column to be filled", is_filled).await;
    marks_become(&teacher, ["confirmed", "confirmed"]).await;
    campus.node.shows(|it| it["queue"]["processing"] == 0).await;

    campus.platform.site().links[link].column = None;
    let teacher = campus.teacher(link).await;
    marks_become(&teacher, ["unconfirmed", "unconfirmed"]).await;
    assert_eq!(teacher.activity().await["platform"]["has_gradebook_column"], false);

    campus.platform.site().renew_column(link).is_unnamed = true;
    campus.teacher(link).await;
    until("the new column to be filled", is_filled).await;
    // A student's launch, which names no column, does not make Organizer forget it.
    campus.score_reaches(&campus.finish(7, link).await, "delivered").await;
    campus.node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_single_cleared_mark_is_shown_and_sent_only_at_a_teachers_word() {
    let (campus, link, [first, _]) = marked_class().await;
    campus.platform.site().column(link).enter(5, None);
    campus.node.controls.shift(TimeDelta::minutes(1));
    let teacher = campus.teacher(link).await;
    marks_become(&teacher, ["missing", "confirmed"]).await;
    assert!(campus.node.timeline_events(&first, "export_requeued").await.is_empty());

    // While the blank is an override, Moodle takes the mark and keeps the blank.
    teacher.act_on(&first, "mark/send").await.ok();
    campus.score_reaches(&first, "delivered").await;
    marks_become(&teacher, ["missing", "confirmed"]).await;
    campus.platform.site().column(link).grades.get_mut(&5).unwrap().is_overridden = false;
    teacher.act_on(&first, "mark/send").await.ok();
    marks_become(&teacher, ["confirmed", "confirmed"]).await;
    assert_eq!(campus.platform.site().column(link).marks(), BOTH_FULL);
    let unmarked = campus.student(7, link).await;
    assert!(
        teacher
            .act_on(&unmarked.id, "mark/send")
            .await
            .error(400, "VALIDATION_ERROR")
            .contains("no mark")
    );
}

#[actix::test]
async fn the_marks_of_students_who_have_left_are_missing_and_no_failure() {
    let (campus, link, ids) = marked_class().await;
    campus.platform.site().column(link).grades.clear();
    for user in [5, 6] {
        campus.platform.site().people.enrol(user, Role::Unenrolled, "");
    }
    marks_become(&campus.teacher(link).await, ["missing", "missing"]).await;
    for id in &ids {
        campus.score_reaches(id, "delivered").await;
        assert!(campus.node.timeline_events(id, "export_failed").await.is_empty());
    }
}

#[actix::test]
async fn a_teachers_own_entry_stays_whether_it_came_before_the_mark_or_after() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    campus.platform.site().column(link).enter(5, 40.0);
    campus.node.controls.shift(TimeDelta::minutes(1));
    let (first, second) = (campus.finish(5, link).await, campus.finish(6, link).await);
    campus.node.reaches(&first, "exported").await;
    let delivered = campus.node.timeline_events(&first, "export_delivered").await;
    let score = delivered.iter().find(|entry| entry["data"]["destination"] == "lti_score").unwrap();
    assert_eq!(score["data"]["receipt"]["superseded"], true);

    campus.node.reaches(&second, "exported").await;
    campus.platform.site().column(link).enter(6, 70.0);
    let teacher = campus.teacher(link).await;
    marks_become(&teacher, ["overridden", "overridden"]).await;
    assert_eq!(teacher.students().await[1]["mark"]["gradebook_entry"]["points"], 70.0);
    teacher.act_on(&second, "mark/send").await.ok();
    marks_become(&teacher, ["overridden", "overridden"]).await;
    assert_eq!(campus.platform.site().column(link).marks(), [(5, 40.0), (6, 70.0)]);

    campus.platform.site().column(link).grades.remove(&5);
    marks_become(&campus.teacher(link).await, ["confirmed", "overridden"]).await;
}

#[actix::test]
async fn a_mark_that_the_gradebook_does_not_show_is_not_delivered_and_says_what_to_mend() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    campus.platform.site().column(link).shows_nothing = true;
    let hidden = campus.finish(5, link).await;
    assert!(cause(&campus.score_reaches(&hidden, "failed").await).contains("type to Point"));

    let lock = Grade { is_locked: true, ..Grade::default() };
    campus.platform.site().column(link).grades.insert(6, lock);
    let locked = campus.finish(6, link).await;
    assert!(cause(&campus.score_reaches(&locked, "failed").await).contains("Unlock"));

    campus.platform.site().column(link).shows_nothing = false;
    campus.platform.site().column(link).grades.remove(&6);
    marks_become(&campus.teacher(link).await, ["confirmed", "confirmed"]).await;
    assert_eq!(campus.platform.site().column(link).marks(), BOTH_FULL);
}

#[actix::test]
async fn locked_grades_hold_up_no_other_students_mark() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    for user in 5..13 {
        let lock = Grade { is_locked: true, ..Grade::default() };
        campus.platform.site().column(link).grades.insert(user, lock);
        campus.score_reaches(&campus.finish(user, link).await, "failed").await;
    }
    campus.score_reaches(&campus.finish(13, link).await, "delivered").await;
}

#[actix::test]
async fn a_score_that_is_refused_as_too_old_is_sent_again_with_a_later_time() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let cleared = Grade { changed_at: Utc::now().timestamp() + 600, ..Grade::default() };
    campus.platform.site().column(link).grades.insert(STUDENT, cleared);
    let id = campus.finish(STUDENT, link).await;
    assert!(cause(&campus.score_reaches(&id, "failed").await).contains("clocks"));
    campus.node.controls.shift(TimeDelta::hours(1));
    campus.score_reaches(&id, "delivered").await;
    assert_eq!(campus.platform.site().column(link).marks(), [(STUDENT, 100.0)]);
}

#[actix::test]
async fn a_second_attempt_is_the_next_version_of_the_one_mark() {
    let (campus, link, [first, _]) = marked_class().await;
    let teacher = campus.teacher(link).await;
    teacher.act_on(&first, "restart").await.ok();
    let again = campus.finish(5, link).await;
    campus.score_reaches(&again, "delivered").await;
    let mark = teacher.students().await[0]["mark"].take();
    assert_eq!([&mark["version"], &mark["session_id"]], [&json!(2), &json!(again)]);
    assert_eq!(campus.platform.site().scores.len(), 2);
}

#[actix::test]
async fn marks_turned_on_later_reach_those_who_finished_once_the_gradebook_has_a_column() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "marking": "none" })).await;
    campus.platform.site().links[link].column = None;
    let before = campus.finish(5, link).await;
    let session = campus.node.reaches(&before, "exported").await;
    assert_eq!(pick(session["exports"].clone(), "destination"), json!(["moodle"]));

    let begun = campus.student(6, link).await;
    campus.teacher(link).await.edit(json!({})).await;
    begun.say(1).await;
    let session = campus.node.reaches(&begun.id, "exported").await;
    assert_eq!(pick(session["exports"].clone(), "destination"), json!(["moodle"]));
    assert_eq!(begun.session().await["mark"]["points"], 100.0);

    campus.platform.site().renew_column(link);
    marks_become(&campus.teacher(link).await, ["confirmed", "confirmed"]).await;
    let outsider = campus.score_reaches(&campus.finish(2, link).await, "dead").await;
    assert!(cause(&outsider).contains("not a student"));
    campus.node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_night_without_the_gradebook_is_one_alert_and_no_dead_score() {
    let inbox = Inbox::up();
    let campus = Campus::open_with(|school| school.telling(&inbox)).await;
    let link = campus.add(json!({})).await;
    campus.platform.site().outage = Some(503);
    let mut ids = Vec::new();
    for user in 5..9 {
        ids.push(campus.finish(user, link).await);
    }
    let alert = inbox.hears("raised destination_held").await;
    assert!(alert["destination"] == "lti_score" && text(&alert["text"]).contains("takes no marks"));

    campus.node.shows(|s| s["queue"]["processing"] == 0 && s["queue"]["delivered"] == 4).await;
    campus.node.controls.shift(TimeDelta::hours(10));
    campus.platform.site().outage = None;
    let is_back = async || {
        campus.node.controls.shift(TimeDelta::seconds(2));
        (campus.platform.site().scores.len() == ids.len()).then_some(())
    };
    until("the scores", is_back).await;
    inbox.hears("resolved destination_held").await;
    assert_eq!(inbox.notices().len(), 2);
}

#[actix::test]
async fn scores_that_wait_follow_the_teachers_switch_and_a_save_tries_a_dead_one_again() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let teacher = campus.teacher(link).await;
    let switch = async |marking| teacher.edit(json!({ "marking": marking })).await;
    campus.student(6, link).await;
    campus.platform.site().outage = Some(503);
    campus.platform.site().hangs = true;
    let running = campus.finish(6, link).await;
    campus.score_reaches(&running, "processing").await;
    campus.node.steer("pause", json!({ "destination": "lti_score" })).await.ok();
    let id = campus.finish(STUDENT, link).await;
    switch("none").await;
    campus.score_reaches(&id, "cancelled").await;
    campus.platform.site().hangs = false;
    campus.score_reaches(&running, "cancelled").await;
    campus.platform.site().outage = None;

    let column = campus.platform.site().links[link].column.take();
    campus.node.steer("resume", json!({})).await.ok();
    switch("participation").await;
    let dead = campus.score_reaches(&id, "dead").await;
    assert!(cause(&dead).contains("allow Organizer to add grades"));
    campus.platform.site().links[link].column = column;
    switch("participation").await;
    campus.score_reaches(&id, "delivered").await;
    campus.node.school.run(&["verify"]).output().await.ok();
}
