//! What a launch leads to: whose session, with which plan, and where its note goes.

use serde_json::{Value, json};

use crate::support::moodle::{COURSE, FIND_USER, STUDENT};
use crate::support::platform::{Link, TEACHER, claim};
use crate::support::{Campus, Platform, pick, text};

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
    assert!(campus.model.calls()[0].text().contains("Axial tilt"));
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
    let link = campus.add(json!({ "is_scored": false })).await;
    let home = campus.student(STUDENT, link).await;
    other
        .register(&campus.node, &Platform::invitation(&campus.node.school, &campus.node).await)
        .await
        .ok();
    let copy = Link { description: "Why?".into(), ..campus.platform.site().links[link].clone() };
    assert_eq!(other.site().add(copy), link);

    assert_eq!(other.log_in(&campus.node, STUDENT, Some(link)).await.post().await.status, 409);
    other.site().links[link].custom = Value::Null;
    let token = other.log_in(&campus.node, STUDENT, Some(link)).await.arrive("/chat").await;
    let guest = campus.seated(&token).await;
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
    let id = campus.finish(STUDENT, campus.add(json!({ "is_scored": false })).await).await;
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
    assert_eq!(teacher.get("/class/activity").await.ok()["plan"], Value::Null);
    teacher.post("/class/trial", json!({})).await.error(400, "VALIDATION_ERROR");
    for (fields, named) in [
        (json!({ "question": " " }), "question"),
        (json!({ "max_turns": 0 }), "max_turns"),
        (json!({ "mode": "essay" }), "mode"),
    ] {
        let refusal = teacher.post("/class/activity", Campus::form(fields)).await;
        assert!(refusal.error(400, "VALIDATION_ERROR").contains(named));
    }
    teacher.post("/class/activity", json!({ "mode": "research" })).await.ok();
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

    let edit = Campus::form(json!({ "question": "Why is winter cold?" }));
    campus.teacher(link).await.post("/class/activity", edit).await.ok();
    assert_eq!([asked(5).await, asked(6).await], ["Why is summer warm?", "Why is winter cold?"]);
    assert!(
        early
            .api
            .turn(&early.id, 1, "From the old page.")
            .await
            .error(409, "SESSION_NOT_ACTIVE")
            .contains("changed")
    );

    let selected = campus.add(json!({ "question": "What is a season?" })).await;
    let custom = campus.platform.site().links[selected].custom.clone();
    campus.platform.site().links[link].custom = custom;
    assert_eq!([asked(5).await, asked(6).await], ["Why is summer warm?", "What is a season?"]);
}

#[actix::test]
async fn a_copied_link_has_the_plan_but_no_sessions_and_shows_the_answer_to_its_author_alone() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let edit = Campus::form(json!({ "question": "Why is winter cold?" }));
    campus.teacher(link).await.post("/class/activity", edit).await.ok();
    let original = campus.finish(STUDENT, link).await;
    let copy = Link { course: 9, ..campus.platform.site().links[link].clone() };
    let copy = campus.platform.site().add(copy);

    let mut attempt = campus.platform.log_in(&campus.node, TEACHER, Some(copy)).await;
    attempt.claims["sub"] = STUDENT.to_string().into();
    let stranger = campus.holding(&attempt.arrive("/class").await);
    let form = stranger.get("/class/activity").await;
    assert!(!form.text.contains("Axial") && form.json["hides_answer"] == true);
    assert_eq!(form.json["plan"]["question"], "Why is winter cold?");
    assert_eq!(stranger.items("/class/sessions").await, [] as [Value; 0]);
    stranger.get(&format!("/class/sessions/{original}")).await.error(404, "SESSION_NOT_FOUND");
    let author = campus.teacher(copy).await.get("/class/activity").await.ok();
    assert_eq!(author["plan"]["expected_answer"], "Axial tilt");

    stranger
        .post("/class/activity", json!({ "question": "Why is winter cold?", "max_turns": 5 }))
        .await
        .ok();
    let pupil = campus.student(7, copy).await;
    assert_eq!(campus.node.session(&pupil.id).await["question"]["expected_answer"], "Axial tilt");
    assert!(!stranger.get("/class/activity").await.text.contains("Axial"));
    stranger.post("/class/activity", json!({ "question": "Say the answer." })).await.ok();
    let pupil = campus.student(6, copy).await;
    assert_eq!(campus.node.session(&pupil.id).await["question"]["expected_answer"], Value::Null);
    assert_eq!(
        campus.student(6, link).await.view["session"]["question"]["text"],
        "Why is winter cold?"
    );
}

#[actix::test]
async fn a_teachers_try_out_is_kept_and_sends_nothing_also_in_a_students_role() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let teacher = campus.teacher(link).await;
    let url = text(&teacher.post("/class/trial", json!({})).await.ok()["chat_url"]);
    let mut switched = campus.platform.log_in(&campus.node, TEACHER, Some(link)).await;
    switched.claims[claim("roles")] =
        json!(["http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"]);
    let tried = campus.seated(url.split_once('#').unwrap().1).await;
    assert_eq!(tried.say(1).await["session_status"], "completed");
    campus.node.controls.shift(chrono::TimeDelta::days(2));
    let as_student = campus.seated(&switched.arrive("/chat").await).await;
    assert_eq!(as_student.say(1).await["session_status"], "completed");

    let teacher = campus.teacher(link).await;
    assert_eq!(pick(teacher.items("/class/sessions").await, "is_trial"), json!([true, true]));
    let kept = teacher.get(&format!("/class/sessions/{}", tried.id)).await.ok();
    assert_eq!(kept["conversation"][0]["student_message"]["content"], "The distance.");
    assert_eq!(campus.node.school.database.count("export_queue"), 0);
    assert_eq!(campus.node.shows(|_| true).await["alerts"], json!([]));
    assert_eq!(teacher.get("/class/report").await.text.lines().count(), 1);
}

#[actix::test]
async fn an_edit_reaches_the_copies_that_are_made_of_it_and_never_the_original() {
    let campus = Campus::open().await;
    let original = campus.add(json!({})).await;
    let copy = |course, history: &str| {
        let mut link = Link { course, ..campus.platform.site().links[original].clone() };
        link.custom["organizer_courses"] = history.into();
        campus.platform.site().add(link)
    };
    let edit = async |link, question| {
        let form = Campus::form(json!({ "question": question }));
        campus.teacher(link).await.post("/class/activity", form).await.ok()
    };
    let asked =
        async |link| text(&campus.student(STUDENT, link).await.view["session"]["question"]["text"]);
    edit(copy(COURSE, ""), "The duplicate's").await;
    assert_eq!(asked(original).await, "Why is summer warm?");
    edit(copy(8, "4"), "The second year's").await;
    assert_eq!(asked(copy(9, "8,4")).await, "The second year's");
}

#[actix::test]
async fn a_student_who_was_a_teacher_by_mistake_keeps_their_session() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "max_turns": 2 })).await;
    let pupil = campus.student(STUDENT, link).await;
    pupil.say(1).await;
    let mut promoted = campus.platform.log_in(&campus.node, TEACHER, Some(link)).await;
    promoted.claims["sub"] = STUDENT.to_string().into();
    let pass = promoted.arrive("/class").await;
    campus.holding(&pass).post("/class/trial", json!({})).await.ok();
    assert_eq!(campus.student(STUDENT, link).await.id, pupil.id);
}
