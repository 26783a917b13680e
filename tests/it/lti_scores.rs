//! The `lti_score` destination.

use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

use crate::support::moodle::STUDENT;
use crate::support::{Campus, Inbox, pick, text, until};

/// The session's score row, once it is in `status`.
async fn score_reaches(campus: &Campus, id: &str, status: &str) -> Value {
    let probe = async || {
        let rows = campus.node.session(id).await["exports"].as_array().unwrap().clone();
        rows.into_iter().find(|row| row["destination"] == "lti_score" && row["status"] == status)
    };
    until(&format!("a score to be {status}"), probe).await
}

#[actix::test]
async fn a_finished_session_gets_full_marks_and_one_token_serves_until_it_is_refused() {
    let campus =
        Campus::open_with(|school| school.set("moodle.url", "").set("moodle.token", "")).await;
    let link = campus.add(json!({})).await;
    campus.platform.site().access_tokens.clear();
    let session = campus.node.reaches(&campus.finish(STUDENT, link).await, "exported").await;
    assert_eq!(pick(session["exports"].clone(), "destination"), json!(["folder", "lti_score"]));
    let mut score = campus.platform.site().scores[0].clone();
    assert!(
        text(&session["completed_at"])
            .starts_with(text(&score["timestamp"].take()).trim_end_matches('Z'))
    );
    let expected = json!({ "userId": "5", "timestamp": null, "scoreGiven": 100, "scoreMaximum": 100,
        "activityProgress": "Completed", "gradingProgress": "FullyGraded",
        "comment": "Full marks for taking part. What you said was not graded." });
    assert_eq!(score, expected);

    campus.node.reaches(&campus.finish(6, link).await, "exported").await;
    assert_eq!(campus.platform.site().access_tokens.drain(..).count(), 1);
    let renewed = campus.node.reaches(&campus.finish(7, link).await, "exported").await;
    assert_eq!((&renewed["retry_count"], campus.platform.site().scores.len()), (&json!(0), 3));
}

#[actix::test]
async fn a_score_that_the_gradebook_has_a_later_one_for_is_recorded_as_superseded() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    campus.platform.site().graded_at.insert((link, "5".into()), Utc::now().timestamp() + 3600);
    let id = campus.finish(STUDENT, link).await;
    campus.node.reaches(&id, "exported").await;
    let delivered = campus.node.happenings(&id, "export_delivered").await;
    let score = delivered.iter().find(|entry| entry["data"]["destination"] == "lti_score").unwrap();
    assert_eq!(score["data"]["receipt"]["superseded"], true);
    assert!(campus.platform.site().scores.is_empty());
}

#[actix::test]
async fn scores_turned_on_later_reach_those_who_finished_once_the_gradebook_has_a_place() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "is_scored": false })).await;
    let before = campus.finish(5, link).await;
    let session = campus.node.reaches(&before, "exported").await;
    assert_eq!(pick(session["exports"].clone(), "destination"), json!(["moodle"]));

    let begun = campus.student(6, link).await;
    campus.teacher(link).await.post("/class/activity", Campus::form(json!({}))).await.ok();
    begun.say(1).await;
    assert_eq!(
        campus.node.reaches(&begun.id, "exported").await["exports"].as_array().unwrap().len(),
        1
    );
    assert_eq!(begun.api.get("/chat/view").await.ok()["is_scored"], false);

    campus.platform.site().links[link].has_line_item = true;
    campus.teacher(link).await;
    for id in [&before, &begun.id] {
        score_reaches(&campus, id, "delivered").await;
    }
    let outsider = score_reaches(&campus, &campus.finish(2, link).await, "dead").await;
    assert!(text(&outsider["last_error"]["message"]).contains("not a student"));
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
    assert!(
        alert["destination"] == "lti_score" && text(&alert["text"]).contains("takes no scores")
    );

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
    let switch = async |is_scored| {
        teacher.post("/class/activity", Campus::form(json!({ "is_scored": is_scored }))).await.ok()
    };
    campus.platform.site().outage = Some(503);
    campus.platform.site().hangs = true;
    let running = campus.finish(6, link).await;
    score_reaches(&campus, &running, "processing").await;
    campus.node.steer("pause", json!({ "destination": "lti_score" })).await.ok();
    let id = campus.finish(STUDENT, link).await;
    switch(false).await;
    score_reaches(&campus, &id, "cancelled").await;
    campus.platform.site().hangs = false;
    score_reaches(&campus, &running, "cancelled").await;
    campus.platform.site().outage = None;

    campus.platform.site().links[link].has_line_item = false;
    campus.node.steer("resume", json!({})).await.ok();
    switch(true).await;
    let dead = score_reaches(&campus, &id, "dead").await;
    assert!(text(&dead["last_error"]["message"]).contains("allow Organizer to add grades"));
    campus.platform.site().links[link].has_line_item = true;
    switch(true).await;
    score_reaches(&campus, &id, "delivered").await;
    campus.node.school.run(&["verify"]).output().await.ok();
}
