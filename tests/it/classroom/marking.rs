//! A teacher's own marks, and the marks for taking part that wait for one.

use std::time::{Duration, Instant};

use chrono::TimeDelta;
use serde_json::{Value, json};

use crate::support::platform::{Role, ScoreFault};
use crate::support::{Campus, Teacher, pick, until};

const IDK: [(&str, &str); 2] = [("idk", "no_attempt"); 2];

async fn gradebook_becomes(campus: &Campus, link: usize, wanted: &[(u64, f64)]) {
    let holds = async || (campus.platform.site().column(link).marks() == wanted).then_some(());
    until(&format!("the gradebook to hold {wanted:?}"), holds).await;
}

async fn is_confirmed(teacher: &Teacher, user: u64) {
    let probe =
        async || (teacher.row(user).await["mark"]["gradebook"] == "confirmed").then_some(());
    until("the mark to be confirmed", probe).await;
}

#[actix::test]
async fn a_teachers_mark_and_comment_reach_the_gradebook_and_the_student_and_can_be_changed_and_taken_back()
 {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "marking": "teacher", "max_mark": 10 })).await;
    let (pupil, teacher) =
        (campus.converse(5, link, &[("The light", "partial")]).await, campus.teacher(link).await);
    let delivered = campus.node.reaches(&pupil.id, "exported").await;
    assert_eq!(
        (pick(delivered["exports"].clone(), "destination"), &delivered["mark"]),
        (json!(["moodle"]), &Value::Null)
    );

    for (points, comment, of_100) in [
        (json!("7,5"), "=Good start", 75.0),
        (json!(7.5), "=Look at <b>x</b>", 75.0),
        (json!(0), "=None", 0.0),
    ] {
        let given =
            teacher.mark(&pupil.id, json!({ "points": points, "comment": comment })).await.ok();
        assert_eq!(
            given["mark"],
            json!({ "points": of_100 / 10.0, "max_mark": 10.0, "comment": comment })
        );
        assert_eq!(pupil.session().await["mark"], given["mark"]);
        is_confirmed(&teacher, 5).await;
        let mut site = campus.platform.site();
        assert_eq!(site.scores.last().unwrap()["comment"], comment);
        assert_eq!(site.column(link).marks(), [(5, of_100)]);
    }
    let csv = teacher.read("/report").await.text;
    assert!(csv.contains(r#""Finished",0,10,"'=None","Has a part","Has a part""#), "{csv}");
    teacher.mark(&pupil.id, json!({ "points": 0, "comment": "=None" })).await.ok();
    assert_eq!(teacher.row(5).await["mark"]["version"], 3);

    assert_eq!(teacher.mark(&pupil.id, json!({ "points": null })).await.ok()["mark"], Value::Null);
    gradebook_becomes(&campus, link, &[]).await;
    campus.score_reaches(&pupil.id, "delivered").await;
    assert_eq!(campus.teacher(link).await.row(5).await["mark"], Value::Null);
    campus.node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn the_last_of_many_quick_changes_is_the_one_in_the_gradebook() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "marking": "teacher" })).await;
    let (id, teacher) = (campus.finish(5, link).await, campus.teacher(link).await);
    for points in 1..=40 {
        teacher.mark(&id, json!({ "points": points })).await.ok();
    }
    is_confirmed(&teacher, 5).await;
    assert_eq!(campus.platform.site().column(link).marks(), [(5, 40.0)]);
    campus.node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_mark_that_is_taken_back_on_its_way_is_cleared_when_it_has_arrived() {
    let campus = Campus::open_with(|school| school.set("export.retry_delays", "20m")).await;
    let link = campus.add(json!({ "marking": "teacher" })).await;
    let (id, teacher) = (campus.finish(5, link).await, campus.teacher(link).await);
    let delay = Duration::from_mins(10);
    campus.platform.site().score_fault = Some(ScoreFault::StoreAfter(delay));
    teacher.mark(&id, json!({ "points": 80 })).await.ok();
    campus.score_reaches(&id, "failed").await;
    campus.platform.site().score_fault = None;

    // Neither this nor the comparison at the next launch may take the empty cell for the end of it.
    teacher.mark(&id, json!({ "points": null })).await.ok();
    campus.teacher(link).await;
    campus.platform.site().store_late_scores(Instant::now() + delay);
    assert_eq!(campus.platform.site().column(link).marks(), [(5, 80.0)]);
    campus.node.controls.shift(TimeDelta::minutes(25));
    campus.score_reaches(&id, "delivered").await;
    assert_eq!(campus.platform.site().column(link).marks(), []);
}

#[actix::test]
async fn a_late_score_is_cleared_also_where_a_later_attempts_mark_was_taken_back() {
    let campus = Campus::open_with(|school| school.set("export.retry_delays", "20m")).await;
    let link = campus.add(json!({ "marking": "teacher" })).await;
    let (first, teacher) = (campus.finish(5, link).await, campus.teacher(link).await);
    let delay = Duration::from_mins(10);
    campus.platform.site().score_fault = Some(ScoreFault::StoreAfter(delay));
    teacher.mark(&first, json!({ "points": 80 })).await.ok();
    campus.score_reaches(&first, "failed").await;
    campus.platform.site().score_fault = None;

    teacher.act_on(&first, "restart").await.ok();
    let second = campus.finish(5, link).await;
    let gradebook = || campus.platform.site().column(link).marks();
    teacher.mark(&second, json!({ "points": 60 })).await.ok();
    until("the second mark", async || (gradebook() == [(5, 60.0)]).then_some(())).await;
    teacher.mark(&second, json!({ "points": null })).await.ok();
    until("an empty cell", async || gradebook().is_empty().then_some(())).await;
    campus.score_reaches(&second, "delivered").await;
    campus.platform.site().store_late_scores(Instant::now() + delay);
    assert_eq!(gradebook(), [(5, 80.0)]);
    campus.node.controls.shift(TimeDelta::minutes(25));
    campus.score_reaches(&first, "delivered").await;
    assert_eq!(gradebook(), []);
}

#[actix::test]
async fn a_mark_that_cannot_be_given_is_refused_and_changes_nothing() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "marking": "teacher", "max_mark": 10 })).await;
    let (pupil, teacher) = (campus.student(5, link).await, campus.teacher(link).await);
    teacher.mark(&pupil.id, json!({ "points": 5 })).await.error(409, "SESSION_NOT_COMPLETED");
    pupil.say(1).await;
    teacher.mark(&pupil.id, json!({ "points": 5 })).await.ok();
    let long = json!({ "points": 6, "comment": "x".repeat(5001) });
    for wrong in [
        json!({ "points": 10.5 }),
        json!({ "points": -1 }),
        json!({ "points": "good" }),
        json!({ "comment": "Only this" }),
        json!({ "points": null, "comment": "See me" }),
        long,
    ] {
        teacher.mark(&pupil.id, wrong).await.error(400, "VALIDATION_ERROR");
    }
    let by = |api| Teacher { api, path: teacher.path.clone() };
    by(campus.student(5, link).await.api)
        .mark(&pupil.id, json!({ "points": 10 }))
        .await
        .error(403, "FORBIDDEN");
    let unlaunched = campus.node.finish(json!({})).await;
    by((*campus.node).clone())
        .mark(&unlaunched, json!({ "points": 1 }))
        .await
        .error(400, "VALIDATION_ERROR");
    teacher.edit(json!({ "marking": "none" })).await;
    teacher.mark(&pupil.id, json!({ "points": 6 })).await.error(400, "VALIDATION_ERROR");
    assert_eq!(pupil.session().await["mark"]["points"], 5.0);
}

#[actix::test]
async fn a_wrong_attempt_gets_full_marks_and_none_at_all_waits_for_the_teacher_but_is_delivered() {
    let campus = Campus::open().await;
    campus.platform.site().people.enrol(2, Role::Assistant, "7");
    campus.platform.site().people.enrol(6, Role::Student, "7");
    let link = campus.add(json!({ "max_turns": 2, "max_mark": 5 })).await;
    let wrong = campus.converse(5, link, &[IDK[0], ("Nearer", "Closer")]).await;
    assert_eq!(
        wrong.session().await["mark"],
        json!({ "points": 5.0, "max_mark": 5.0, "comment": null })
    );
    let mut idle = Vec::new();
    for user in 6..=9 {
        let id = campus.converse(user, link, &IDK).await.id;
        assert_eq!(campus.node.reaches(&id, "exported").await["mark"], Value::Null);
        idle.push(id);
    }
    let (teacher, assistant) = (campus.teacher(link).await, campus.staff(2, link).await);
    assert_eq!(
        pick(teacher.students().await, "mark_waits"),
        json!([false, true, true, true, true])
    );
    gradebook_becomes(&campus, link, &[(5, 100.0)]).await;

    assistant.mark(&idle[1], json!({ "points": 5 })).await.error(404, "SESSION_NOT_FOUND");
    assert_eq!(assistant.order("/marks/accept", json!({})).await.ok()["accepted"], 1);
    teacher.mark(&idle[1], json!({ "points": 1 })).await.ok();
    teacher.read_as((&idle[2], 1), json!({ "understanding": "partial" })).await.ok();
    assert_eq!(teacher.order("/marks/accept", json!({})).await.ok()["accepted"], 1);
    gradebook_becomes(&campus, link, &[(5, 100.0), (6, 100.0), (7, 20.0), (8, 100.0), (9, 100.0)])
        .await;
    assert_eq!(
        pick(teacher.students().await, "mark_waits"),
        json!([false, false, false, false, false])
    );
}

#[actix::test]
async fn no_mark_waits_on_the_word_of_a_model_that_is_not_trusted() {
    let campus = Campus::open_with(|school| school.set("model.diagnosis", "ignore")).await;
    let link = campus.add(json!({ "max_turns": 2 })).await;
    assert_eq!(campus.converse(5, link, &IDK).await.session().await["mark"]["points"], 100.0);
}

#[actix::test]
async fn a_later_attempt_lowers_no_mark_and_replaces_no_teachers_own() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let (ids, teacher) =
        ([campus.finish(5, link).await, campus.finish(6, link).await], campus.teacher(link).await);
    teacher.mark(&ids[1], json!({ "points": 60, "comment": "Try again." })).await.ok();
    for id in &ids {
        teacher.act_on(id, "restart").await.ok();
    }
    campus.converse(5, link, &IDK[..1]).await;
    let again = campus.converse(6, link, &[("The tilt", "correct")]).await;
    assert_eq!(again.view["earlier_mark"]["comment"], "Try again.");
    assert_eq!(pick(teacher.students().await, "mark_waits"), json!([false, false]));
    campus.node.reaches(&again.id, "exported").await;
    gradebook_becomes(&campus, link, &[(5, 100.0), (6, 60.0)]).await;

    teacher.mark(&again.id, json!({ "points": 90 })).await.ok();
    teacher.mark(&ids[0], json!({ "points": null })).await.ok();
    gradebook_becomes(&campus, link, &[(6, 90.0)]).await;
    assert_eq!(campus.teacher(link).await.row(5).await["mark"], Value::Null);
}

#[actix::test]
async fn a_grade_that_was_edited_in_the_gradebook_stays_and_is_no_failure() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "marking": "teacher" })).await;
    let (id, teacher) = (campus.finish(5, link).await, campus.teacher(link).await);
    teacher.mark(&id, json!({ "points": 80 })).await.ok();
    is_confirmed(&teacher, 5).await;
    // As after an edit of its feedback alone.
    campus.platform.site().column(link).grades.get_mut(&5).unwrap().is_overridden = true;
    for (points, state) in [(json!(60), json!("overridden")), (Value::Null, Value::Null)] {
        teacher.mark(&id, json!({ "points": points })).await.ok();
        assert_eq!(campus.score_reaches(&id, "delivered").await["retry_count"], 0);
        assert_eq!(teacher.row(5).await["mark"]["gradebook"], state);
        assert_eq!(campus.platform.site().column(link).marks(), [(5, 80.0)]);
    }
}

#[actix::test]
async fn a_teachers_mark_replaces_one_that_was_sent_and_that_a_restore_has_forgotten() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "marking": "teacher" })).await;
    let (id, teacher) = (campus.finish(5, link).await, campus.teacher(link).await);
    campus.platform.site().column(link).grades.entry(5).or_default().points = Some(80.0);
    teacher.mark(&id, json!({ "points": 75 })).await.ok();
    gradebook_becomes(&campus, link, &[(5, 75.0)]).await;
}
