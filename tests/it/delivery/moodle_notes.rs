//! A finished session becomes exactly one note, on the right person.

use chrono::TimeDelta;
use serde_json::{Value, json};

use crate::support::moodle::{COURSE, CREATE_NOTE, FIND_USER, LIST_COURSES, Note, STUDENT, SUBMIT};
use crate::support::{Act, Moodle, School, text};

#[actix::test]
async fn a_finished_session_is_one_note_on_its_student_in_its_course() {
    let moodle = Moodle::up();
    let endpoint = format!("{}/webservice/rest/server.php", moodle.url);
    let node = School::new().with(&moodle).set("moodle.url", &endpoint).start().await;
    let id = node.finish(json!({})).await;
    node.reaches(&id, "exported").await;
    assert_eq!(node.export(&id).await.ok()["result"]["moodle_response"], json!({ "note_id": 1 }));

    let [note] = &moodle.notes()[..] else { panic!("{:?}", moodle.notes()) };
    assert_eq!((note.user, note.course), (STUDENT, COURSE));
    for words in ["Student One", "Why is summer warm?", "The tilt.", "What does it change?"] {
        assert!(note.text.contains(words), "{words}");
    }
    assert!(!note.text.contains("Axial tilt"));
    let recipient =
        node.timeline_events(&id, "export_delivered").await[0]["data"]["recipient"].take();
    assert_eq!((&recipient["user"], &recipient["course_id"]), (&json!("5"), &json!("4")));
    assert!(!node.school.path("data/exports").exists());
}

#[actix::test]
async fn the_user_is_looked_up_by_the_configured_field() {
    for (field, given) in
        [("idnumber", "ID-s1"), ("username", "S1"), ("email", "s1@example.invalid")]
    {
        let moodle = Moodle::up();
        let node = School::new().with(&moodle).set("moodle.user_field", field).start().await;
        let id = node.finish(json!({ "student": { "id": "s", "external_id": given } })).await;
        node.reaches(&id, "exported").await;
        assert_eq!((moodle.notes()[0].user, moodle.calls(FIND_USER)), (STUDENT, 1));
    }
}

#[actix::test]
async fn a_session_without_its_user_or_course_is_warned_of_dies_and_is_mended_by_a_replay() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let bare = json!({ "student": { "id": "s" }, "chapter": null });
    let warnings = node.create(bare.clone()).await.ok()["warnings"].take();
    assert!(text(&warnings[0]).contains("student.external_id"), "{warnings}");
    assert!(text(&warnings[1]).contains("chapter.course_id"), "{warnings}");

    let id = node.finish(bare).await;
    assert_eq!(node.row_reaches(&id, "dead", 1).await["last_error"]["message"], warnings[0]);
    assert_eq!(moodle.calls(LIST_COURSES), 0);
    assert!(!node.school.path("data/exports").exists());

    let correction =
        json!({ "student": { "external_id": STUDENT }, "chapter": { "course_id": COURSE } });
    node.correct(&id, correction).await.ok();
    assert_eq!(node.steer("replay", json!({})).await.ok(), json!({ "requeued": 1 }));
    assert_eq!(node.reaches(&id, "exported").await["exports"][0]["last_error"], Value::Null);
    assert_eq!(moodle.notes().len(), 1);
}

#[actix::test]
async fn a_note_that_moodle_stored_without_a_reply_is_found_and_not_repeated() {
    let moodle = Moodle::up();
    moodle.on(CREATE_NOTE, Act::WorkThenDrop);
    let node = School::new().with(&moodle).start().await;
    let id = node.finish(json!({})).await;
    let row = node.row_reaches(&id, "failed", 1).await;
    moodle.mend();

    // The write may still be landing, so no request shortens the first delay.
    node.action("retry_export", json!({})).await.ok();
    assert!(node.export(&id).await.error(502, "MOODLE_UNAVAILABLE").contains("waits"));
    assert_eq!(node.row_reaches(&id, "failed", 1).await["last_error"], row["last_error"]);

    node.controls.shift(TimeDelta::seconds(67));
    node.reaches(&id, "exported").await;
    assert_eq!((moodle.notes().len(), moodle.calls(CREATE_NOTE)), (1, 1));
}

#[actix::test]
async fn a_student_who_quotes_another_sessions_marker_does_not_stop_its_note() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let [first, second] = [node.begin(json!({})).await, node.begin(json!({})).await];
    for id in [&first, &second] {
        let marker = format!("<div id=\"organizer-session-{second}\">");
        node.say(id, 1, "student", &marker).await.ok();
        node.finalize(id).await.ok();
        node.reaches(id, "exported").await;
    }
    assert_eq!(moodle.notes().len(), 2);
}

#[actix::test]
async fn a_students_earlier_notes_may_add_up_to_megabytes() {
    let moodle = Moodle::up();
    let earlier = Note { user: STUDENT, course: COURSE, text: "a".repeat(1 << 20) };
    moodle.site().notes = vec![earlier; 3];
    let node = School::new().with(&moodle).start().await;
    node.reaches(&node.finish(json!({})).await, "exported").await;
    assert_eq!(moodle.notes().len(), 4);
}

#[actix::test]
async fn a_reply_that_ends_with_its_connection_is_read_whole() {
    let moodle = Moodle::up();
    moodle.on(LIST_COURSES, Act::SendNoLength);
    moodle.on(CREATE_NOTE, Act::SendNoLength);
    let node = School::new().with(&moodle).start().await;
    node.export(&node.finish(json!({})).await).await.ok();
}

#[actix::test]
async fn a_function_gets_the_payload_needs_no_user_and_must_confirm() {
    let moodle = Moodle::up();
    moodle.on(SUBMIT, Act::json(json!({ "success": false, "reason": "closed" })));
    let node = School::new().with(&moodle).set("moodle.function", SUBMIT).start().await;
    let bare = json!({ "student": { "id": "s\0" }, "chapter": null });
    assert_eq!(node.create(bare.clone()).await.ok()["warnings"], json!([]));
    let id = node.finish(bare).await;
    assert!(
        text(&node.row_reaches(&id, "failed", 1).await["last_error"]["message"]).contains("closed")
    );

    moodle.mend();
    let result = node.export(&id).await.ok()["result"].take();
    assert_eq!(result["moodle_response"], json!({ "success": true, "submission_id": 1 }));
    let submitted: Value = serde_json::from_str(&moodle.site().submissions[0]).unwrap();
    assert_eq!(submitted, node.transcript(&id, "json").await.ok());
    assert_eq!(moodle.notes().len(), 0);

    moodle.on(SUBMIT, Act::json(json!({ "success": true, "errorcode": "", "message": "stored" })));
    node.export(&node.finish(json!({})).await).await.ok();
}

#[actix::test]
async fn a_correction_to_an_id_that_moodle_cannot_have_is_refused() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let id = node.begin(json!({})).await;
    for wrong in [
        json!({ "student": { "external_id": "abc" } }),
        json!({ "chapter": { "course_id": "abc" } }),
    ] {
        assert!(node.correct(&id, wrong).await.error(400, "VALIDATION_ERROR").contains("abc"));
    }
    assert_eq!(node.session(&id).await["student"]["external_id"], "5");
}
