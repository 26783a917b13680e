//! What a launch leads to: whose session, with which plan, and where its note goes.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::moodle::{COURSE, FIND_USER, STUDENT};
use crate::support::platform::{Link, Role, TEACHER};
use crate::support::{Api, Campus, Platform, Teacher, pick, text};

#[actix::test]
async fn a_launch_resumes_its_session_and_the_expected_answer_reaches_only_the_tutor() {
    let campus = Campus::open_with(|school| school.set("moodle.user_field", "email")).await;
    let form = json!({ "max_turns": "2", "chapter_text": "Earth leans.\0", "persona": "formal" });
    let link = campus.add(form).await;
    campus.platform.site().language = "pt_br";
    let pupil = campus.student(STUDENT, link).await;
    let session = &pupil.view["session"];
    assert_eq!(session["student"]["id"], format!("lti:{}#5", campus.platform.issuer));
    assert_eq!(
        json!([
            session["max_turns"],
            session["persona"],
            session["chapter"]["content"],
            pupil.view["language"]
        ]),
        json!([2, "formal", "Earth leans.\0", "pt-BR"])
    );
    pupil.say(1).await;
    assert_eq!(campus.student(STUDENT, link).await.id, pupil.id);
    assert_ne!(campus.student(6, link).await.id, pupil.id);
    pupil.say(2).await;

    campus.node.reaches(&pupil.id, "exported").await;
    let again = campus.student(STUDENT, link).await;
    assert_eq!((&again.id, &again.view["session"]["next_turn"]), (&pupil.id, &Value::Null));
    let moodle = &campus.platform.moodle;
    assert!(matches!(&moodle.notes()[..], [note] if (note.user, note.course) == (STUDENT, COURSE)));
    assert_eq!(moodle.calls(FIND_USER), 0);

    let launch = campus.platform.log_in(&campus.node, STUDENT, Some(link)).await.claims;
    assert!(!format!("{launch}{}", again.view).contains("Axial"));
    assert!(campus.model.readings("diagnosis")[0].text().contains("Axial tilt"));
    let moved = campus.node.correct(&pupil.id, json!({ "student": { "external_id": 6 } })).await;
    assert!(moved.error(400, "VALIDATION_ERROR").contains("LTI"));
    campus
        .node
        .correct(&pupil.id, json!({ "student": { "external_id": 5, "name": "N" } }))
        .await
        .ok();
    campus.node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn the_same_ids_from_another_site_are_another_student_and_get_no_note() {
    let (campus, other) = (Campus::open().await, Platform::up());
    let link = campus.add(json!({ "marking": "none" })).await;
    let home = campus.student(STUDENT, link).await;
    other
        .register(&campus.node, &Platform::invitation(&campus.node.school, &campus.node).await)
        .await
        .ok();
    let copy = Link {
        description: "Why?".into(),
        column: None,
        ..campus.platform.site().links[link].clone()
    };
    assert_eq!(other.site().add(copy), link);

    assert_eq!(other.log_in(&campus.node, STUDENT, Some(link)).await.post().await.status, 409);
    other.site().links[link].custom = Value::Null;
    let ticket = other.log_in(&campus.node, STUDENT, Some(link)).await.arrive("/chat").await;
    let guest = campus.seated(&ticket).await;
    assert_ne!(guest.view["session"]["student"]["id"], home.view["session"]["student"]["id"]);
    assert_eq!(guest.view["session"]["question"]["text"], "Why?");
    guest.say(1).await;
    campus.node.finalize(&guest.id).await.ok();
    let exports = campus.node.reaches(&guest.id, "exported").await["exports"].take();
    assert_eq!(pick(exports, "destination"), json!(["folder"]));
    let refusal = campus.node.export(&guest.id).await;
    assert!(refusal.error(503, "MOODLE_NOT_CONFIGURED").contains("another site"));
    let backfill = json!({ "backfill": true, "destination": "moodle" });
    assert_eq!(campus.node.steer("replay", backfill).await.ok()["requeued"], 0);
}

#[actix::test]
async fn a_note_that_waited_is_not_written_at_the_moodle_that_the_settings_name_later() {
    let campus = Campus::open().await;
    campus.node.steer("pause", json!({})).await.ok();
    let id = campus.finish(STUDENT, campus.add(json!({ "marking": "none" })).await).await;
    let node = campus.node.stop().await.with(&campus.platform.moodle).start().await;
    node.steer("resume", json!({})).await.ok();
    assert!(
        text(&node.row_reaches(&id, "dead", 1).await["last_error"]["message"])
            .contains("another site")
    );
    assert!(campus.platform.moodle.notes().is_empty());
}

#[actix::test]
async fn a_link_with_no_plan_waits_for_its_teacher() {
    let campus = Campus::open().await;
    let link = campus.platform.site().add(Link { course: COURSE, ..Link::default() });
    let early = campus.platform.log_in(&campus.node, STUDENT, Some(link)).await.post().await;
    assert!(early.status == 409 && early.text.contains("not ready yet"));

    let teacher = campus.teacher(link).await;
    assert_eq!(teacher.activity().await["plan"], Value::Null);
    teacher.try_it().await.error(400, "VALIDATION_ERROR");
    for (fields, named) in [
        (json!({ "question": " " }), "“Question”"),
        (json!({ "max_turns": 0 }), "“Turns”"),
        (json!({ "mode": "essay" }), "“Kind of conversation”"),
        (json!({ "marking": "curve" }), "“Marks”"),
    ] {
        let refusal = teacher.save(Campus::plan(fields)).await;
        assert!(refusal.error(400, "VALIDATION_ERROR").contains(named));
    }
    teacher.save(json!({ "mode": "research" })).await.ok();
    assert_eq!(campus.student(STUDENT, link).await.view["session"]["mode"], "research");
}

#[actix::test]
async fn an_edit_or_a_new_selection_reaches_those_who_have_not_written_yet() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "max_turns": 2 })).await;
    let asked =
        async |user| text(&campus.student(user, link).await.view["session"]["question"]["text"]);
    campus.student(5, link).await.say(1).await;
    let early = campus.student(6, link).await;

    campus.teacher(link).await.edit(json!({ "question": "Why is winter cold?" })).await;
    assert_eq!([asked(5).await, asked(6).await], ["Why is summer warm?", "Why is winter cold?"]);
    assert!(
        early
            .api
            .turn(&early.id, 1, "From the old page.")
            .await
            .error(409, "SESSION_NOT_ACTIVE")
            .contains("changed")
    );

    campus.platform.site().editing = Some(link);
    campus.add(json!({ "question": "What is a season?" })).await;
    assert_eq!([asked(5).await, asked(6).await], ["Why is summer warm?", "What is a season?"]);
}

#[actix::test]
async fn a_teachers_try_out_is_kept_and_sends_nothing_also_in_a_students_role() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let teacher = campus.teacher(link).await;
    let url = text(&teacher.try_it().await.ok()["chat_url"]);
    let tried = campus.seated(url.split_once('#').unwrap().1).await;
    assert_eq!(tried.say(1).await["session_status"], "completed");
    campus.node.controls.shift(chrono::TimeDelta::days(2));
    campus.platform.site().people.enrol(TEACHER, Role::TeacherAsStudent, "");
    let as_student = campus.student(TEACHER, link).await;
    assert_eq!(as_student.say(1).await["session_status"], "completed");

    campus.platform.site().people.enrol(TEACHER, Role::Teacher, "");
    let teacher = campus.teacher(link).await;
    let trials = teacher.read("/trials").await.ok()["items"].take();
    assert_eq!(pick(trials, "session_id"), json!([tried.id, as_student.id]));
    assert!(teacher.students().await.is_empty());
    let kept = teacher.transcript(&tried.id, "json").await.ok();
    assert_eq!(kept["conversation"][0]["student_message"]["content"], "The distance.");
    assert_eq!(campus.node.school.database.count("export_queue"), 0);
    assert_eq!(campus.node.shows(|_| true).await["alerts"], json!([]));
    let csv = teacher.read("/report").await.text;
    assert!(csv.lines().skip(1).all(|row| row.contains("Not started")), "{csv}");
}

#[actix::test]
async fn a_student_who_was_a_teacher_by_mistake_keeps_their_session() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "max_turns": 2 })).await;
    let pupil = campus.student(STUDENT, link).await;
    pupil.say(1).await;
    campus.platform.site().people.enrol(STUDENT, Role::Teacher, "");
    campus.staff(STUDENT, link).await.try_it().await.ok();
    campus.platform.site().people.enrol(STUDENT, Role::Student, "");
    assert_eq!(campus.student(STUDENT, link).await.id, pupil.id);
}

#[actix::test]
async fn of_two_teachers_who_edit_at_once_the_later_is_refused() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let teacher = campus.teacher(link).await;
    let version = teacher.activity().await["version"].take();
    let save = |n| {
        let plan = Campus::plan(json!({ "question": format!("Question {n}") }));
        teacher.put(json!({ "version": version, "plan": plan }))
    };
    let (taken, refused): (Vec<_>, Vec<_>) =
        join_all((0..6).map(save)).await.into_iter().partition(|reply| reply.status == 200);
    assert_eq!(taken.len(), 1);
    for reply in refused {
        reply.error(409, "ACTIVITY_CHANGED");
    }
    assert_eq!(teacher.activity().await["plan"], taken[0].json["plan"]);
    let unversioned = teacher.put(json!({ "plan": Campus::plan(json!({})) })).await;
    assert!(unversioned.error(400, "VALIDATION_ERROR").contains("version"));
}

#[actix::test]
async fn a_key_lists_reads_and_edits_any_activity() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let copy = campus.platform.site().copy(link, 9, "Elsewhere");
    let id = campus.finish(STUDENT, copy).await;
    campus.teacher(link).await;
    assert_eq!(campus.node.items("/v1/activities").await.len(), 2);
    let listed = campus.node.items("/v1/activities?course_id=9").await;
    assert_eq!(pick(listed.clone(), "title"), json!(["Elsewhere"]));
    assert_eq!(listed[0]["plan"]["expected_answer"], "Axial tilt");

    let path = format!("/v1/activities/{}", text(&listed[0]["id"]));
    let key = Teacher { api: Api::clone(&campus.node), path };
    key.edit(json!({ "question": "Why is winter cold?" })).await;
    assert_eq!(campus.question(6, copy).await.unwrap(), "Why is winter cold?");
    assert_eq!(key.students().await[0]["session_id"], id);
    key.try_it().await.error(403, "FORBIDDEN");
    key.get("/v1/activities/none").await.error(404, "NOT_FOUND");
}
