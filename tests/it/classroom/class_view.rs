//! What a teacher's token shows and allows, and what it does not.

use serde_json::json;

use crate::support::moodle::STUDENT;
use crate::support::platform::{Link, TEACHER};
use crate::support::{ADMIN_KEY, Analyst, Campus, Teacher, pick};

#[actix::test]
async fn a_teacher_sees_who_started_finished_and_was_flagged_and_gets_a_csv() {
    let analyst = Analyst::up();
    analyst.answer(200, r#"{"ai_probability": 0.9, "flags": ["pasted"]}"#);
    let campus = Campus::open_with(|school| school.set("analyst.url", &analyst.url)).await;
    let link = campus.add(json!({})).await;
    let mut attempt = campus.platform.log_in(&campus.node, STUDENT, Some(link)).await;
    attempt.claims["name"] = "=cmd()\n<b>".into();
    let pupil = campus.seated(&attempt.arrive("/chat").await).await;
    pupil.say(1).await;
    campus.student(6, link).await;
    campus.node.reaches(&pupil.id, "exported").await;
    campus.finish(7, campus.add(json!({})).await).await;

    let teacher = campus.teacher(link).await;
    let rows = teacher.students().await;
    assert_eq!(pick(rows.clone(), "status"), json!(["exported", "active"]));
    assert_eq!(pick(rows.clone(), "flags"), json!([["pasted"], []]));
    assert_eq!(pick(rows[0]["exports"].clone(), "destination"), json!(["moodle", "lti_score"]));
    let work = teacher.transcript(&pupil.id, "json").await.ok();
    assert_eq!(work["conversation"][0]["student_message"]["ai_probability"], 0.9);
    assert_eq!(campus.platform.site().scores[0]["scoreGiven"], 100);
    assert!(!pupil.api.get("/chat/view").await.text.contains("pasted"));

    let csv = teacher.read("/report").await.text;
    assert!(
        csv.contains("\"'=cmd()\n<b>\"") && csv.contains("Student 6") && csv.contains("Student 7")
    );
    assert!(
        teacher
            .with("accept-language", "pt-BR")
            .get(&format!("{}/report", teacher.path))
            .await
            .text
            .contains(";\"0,9\";")
    );
}

#[actix::test]
async fn a_teacher_ends_a_session_and_lets_the_student_start_again_once() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "max_turns": 3 })).await;
    let (teacher, first) = (campus.teacher(link).await, campus.student(STUDENT, link).await);
    let steer = async |verb| teacher.act_on(&first.id, verb).await;
    steer("finalize").await.error(409, "SESSION_EMPTY");
    first.say(1).await;
    steer("restart").await.error(409, "SESSION_NOT_COMPLETED");
    steer("finalize").await.ok();
    assert_eq!(campus.student(STUDENT, link).await.id, first.id);

    steer("restart").await.ok();
    let second = campus.student(STUDENT, link).await;
    assert_eq!(second.say(1).await["interactions_remaining"], 2);
    steer("restart").await.ok();
    assert_eq!(campus.student(STUDENT, link).await.id, second.id);
    let rows = teacher.students().await;
    assert_eq!(pick(rows.clone(), "session_id"), json!([second.id]));
    assert_eq!(pick(rows[0]["earlier_attempts"].clone(), "is_set_aside"), json!([true]));
    assert_eq!(rows[0]["earlier_attempts"][0]["ended_by"], "teacher");
    let csv = teacher.read("/report").await.text;
    assert!(csv.contains("\"Finished (UTC time)\",\"Ended by\"") && !csv.contains('_'), "{csv}");
    assert!(csv.contains("\"Earlier attempt\"") && csv.contains("\"A teacher\""), "{csv}");
    let noted = campus.node.timeline_events(&first.id, "session_set_aside").await;
    assert_eq!(pick(noted, "actor"), json!(["teacher:3"]));
    campus.node.reaches(&first.id, "exported").await;
    campus.node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_teachers_token_opens_its_own_activity_and_nothing_else() {
    let campus = Campus::open().await;
    let (link, other) = (campus.add(json!({})).await, campus.add(json!({})).await);
    let (own, foreign) =
        (campus.student(STUDENT, link).await, campus.student(STUDENT, other).await);
    let teacher = campus.teacher(link).await;
    for verb in ["finalize", "restart", "mark/send"] {
        teacher.act_on(&foreign.id, verb).await.error(404, "SESSION_NOT_FOUND");
    }
    teacher.transcript(&foreign.id, "json").await.error(404, "SESSION_NOT_FOUND");
    for path in [
        "/v1/sessions",
        "/v1/activities",
        "/v1/select-content",
        "/v1/admin/queue",
        "/metrics",
        "/chat/view",
    ] {
        teacher.get(path).await.error(403, "FORBIDDEN");
    }
    teacher.turn(&own.id, 1, "As the student").await.error(403, "FORBIDDEN");

    for (api, status, code) in [
        (own.api.clone(), 403, "FORBIDDEN"),
        (campus.teacher(other).await.api, 404, "NOT_FOUND"),
        (campus.selecting(TEACHER).await, 404, "NOT_FOUND"),
    ] {
        let stranger = Teacher { api, path: teacher.path.clone() };
        for part in ["", "/students", "/trials", "/report"] {
            stranger.read(part).await.error(status, code);
        }
        stranger.try_it().await.error(status, code);
        let edit = json!({ "version": 1, "plan": Campus::plan(json!({})) });
        stranger.put(edit).await.error(status, code);
    }
    own.api
        .post(&format!("/v1/sessions/{}/restart", own.id), json!({}))
        .await
        .error(403, "FORBIDDEN");
}

#[actix::test]
async fn grade_analysis_opens_the_named_work_for_a_teacher_and_their_own_for_a_student() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let (first, second) = (campus.finish(5, link).await, campus.finish(6, link).await);
    let opened = async |user, named, page| {
        campus.platform.site().analyses = Some(named);
        campus.sign_in(&campus.log_in(user, link).await.arrive(page).await).await.1["session_id"]
            .take()
    };
    assert_eq!(opened(TEACHER, 6, "/class").await, second);
    assert_eq!(opened(5, 6, "/chat").await, first);

    campus.platform.site().analyses = Some(7);
    assert_eq!(campus.teacher(link).await.activity().await["teacher"]["work_not_found"], true);
}

#[actix::test]
async fn an_erasure_leaves_no_row_that_names_a_launched_student_or_their_teacher() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let id = campus.finish(STUDENT, link).await;
    campus.node.reaches(&id, "exported").await;
    campus.teacher(link).await;
    let school = &campus.node.school;
    let erase = async |user| {
        let student = format!("lti:{}#{user}", campus.platform.issuer);
        school.run(&["erase", "--student", &student, "--yes"]).output().await.ok()
    };
    let printed = erase(STUDENT).await;
    let score =
        format!("{id}: lti_score, {}: a mark, for user 5 in course 4", campus.platform.issuer);
    assert!(printed.contains(&score) && printed.contains(": note "), "{printed}");
    erase(TEACHER).await;

    for rows in [
        "chat_sessions",
        "marks",
        "lti_tokens",
        "lti_members",
        "lti_plans WHERE author IS NOT NULL",
    ] {
        assert_eq!(school.database.count(rows), 0, "{rows}");
    }
    let anew = campus.student(STUDENT, link).await;
    assert!(anew.id != id && anew.view["session"]["question"]["text"] == "Why is summer warm?");
}

#[actix::test]
async fn the_csv_puts_student_2_before_student_10() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    for user in [10, 9] {
        campus.finish(user, link).await;
    }
    let csv = campus.teacher(link).await.read("/report").await.text;
    assert!(csv.find("Student 9").unwrap() < csv.find("Student 10").unwrap(), "{csv}");
    assert_eq!(csv.matches("The last turn").count(), 2);
}

#[actix::test]
async fn a_teacher_is_told_of_a_field_by_its_label_and_a_key_by_its_name() {
    let campus = Campus::open().await;
    let teacher = campus.teacher(campus.add(json!({})).await).await;
    let key = Teacher { api: campus.node.holding(ADMIN_KEY), path: teacher.path.clone() };
    for (fields, name, told) in [
        (json!({ "question": " " }), "question", "Fill in “Question”."),
        (json!({ "max_turns": 101 }), "max_turns", "“Turns” must be a whole number from 1 to 100."),
        (
            json!({ "chapter_text": "a".repeat(1_600_000) }),
            "chapter_text",
            "“Chapter text” is too long.",
        ),
    ] {
        let plan = Campus::plan(fields);
        assert!(teacher.save(plan.clone()).await.text.contains(told), "{told}");
        assert!(key.save(plan).await.text.contains(&format!("{name} takes")), "{name}");
    }
}

#[actix::test]
async fn a_description_that_may_have_lost_its_superscripts_waits_for_a_teacher() {
    let campus = Campus::open().await;
    let link = Link { course: 4, description: "Is H₂O like x²?".into(), ..Link::default() };
    let link = campus.platform.site().add(link);
    assert_eq!(campus.question(STUDENT, link).await.unwrap(), "Is H₂O like x²?");

    // This is how Moodle sends what was raised or lowered in its editor.
    campus.platform.site().links[link].description = "Is H2O like x2?".into();
    assert_eq!(campus.question(6, link).await, None);
    let teacher = campus.teacher(link).await;
    let activity = teacher.activity().await;
    assert_eq!(activity["is_from_description"], true);
    assert_eq!(pick(activity["choices"].clone(), "question"), json!(["Is H2O like x2?"]));
    teacher.edit(json!({ "question": "Is H₂O like $x^2$?" })).await;
    assert_eq!(campus.question(6, link).await.unwrap(), "Is H₂O like $x^2$?");
}
