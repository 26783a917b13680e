//! Who is an assistant, and which students they see.

use serde_json::{Value, json};

use crate::support::platform::{Role, TEACHER, claim};
use crate::support::{Campus, Teacher, pick, text};

const ASSISTANT: u64 = 2;

/// The assistant and user 5 are in group 7. User 6 is in another, and user 7 in none.
fn form_groups(campus: &Campus) {
    let people = &mut campus.platform.site().people;
    people.enrol(ASSISTANT, Role::Assistant, "7");
    people.enrol(5, Role::Student, "1,7");
    people.enrol(6, Role::Student, "1,17");
}

/// With the sessions of users 5, 6 and 7.
async fn class(campus: &Campus) -> (usize, [String; 3]) {
    let link = campus.add(json!({})).await;
    let finish = |user| campus.finish(user, link);
    (link, [finish(5).await, finish(6).await, finish(7).await])
}

async fn seen_by(teacher: &Teacher) -> Value {
    pick(pick(teacher.students().await, "student"), "external_id")
}

#[actix::test]
async fn an_assistant_sees_and_steers_their_own_groups_and_edits_nothing() {
    let campus = Campus::open().await;
    form_groups(&campus);
    let (link, [own, other, _]) = class(&campus).await;
    let assistant = campus.staff(ASSISTANT, link).await;
    assert_eq!(seen_by(&assistant).await, json!(["5"]));
    let csv = assistant.read("/report").await.text;
    assert!(csv.lines().count() == 2 && csv.contains("Student 5"), "{csv}");

    assistant.transcript(&own, "json").await.ok();
    assistant.act_on(&own, "restart").await.ok();
    for part in ["", "/transcript", "/timeline", "/artifacts"] {
        assistant.get(&format!("/v1/sessions/{other}{part}")).await.error(404, "SESSION_NOT_FOUND");
    }
    for verb in ["finalize", "restart", "mark/send"] {
        assistant.act_on(&other, verb).await.error(404, "SESSION_NOT_FOUND");
    }
    let opening = Campus::plan(json!({ "assistants_see_all": true }));
    assistant.save(opening.clone()).await.error(403, "FORBIDDEN");

    campus.platform.site().analyses = Some(6);
    let named = campus.staff(ASSISTANT, link).await.activity().await;
    assert_eq!(named["teacher"]["work_not_found"], true);

    campus.teacher(link).await.save(opening).await.ok();
    assert_eq!(seen_by(&assistant).await, json!(["5", "6", "7"]));
}

#[actix::test]
async fn an_assistant_sees_all_until_a_launch_names_a_group_and_then_nobody_if_they_have_none() {
    let campus = Campus::open().await;
    campus.platform.site().people.enrol(ASSISTANT, Role::Assistant, "");
    let (link, _) = class(&campus).await;
    let assistant = campus.staff(ASSISTANT, link).await;
    assert_eq!(seen_by(&assistant).await, json!(["5", "6", "7"]));
    assistant.save(Campus::plan(json!({}))).await.error(403, "FORBIDDEN");

    campus.platform.site().people.enrol(8, Role::Student, "1");
    campus.student(8, link).await;
    assert_eq!(seen_by(&assistant).await, json!([]));
    assert_eq!(assistant.activity().await["teacher"]["sees"], "nobody");
}

#[actix::test]
async fn a_student_who_has_changed_group_moves_with_their_next_launch() {
    let campus = Campus::open().await;
    form_groups(&campus);
    let (link, _) = class(&campus).await;
    let assistant = campus.staff(ASSISTANT, link).await;
    campus.platform.site().people.enrol(5, Role::Student, "");
    campus.platform.site().people.enrol(6, Role::Student, "7");
    campus.student(5, link).await;
    campus.student(6, link).await;
    assert_eq!(seen_by(&assistant).await, json!(["6"]));
}

#[actix::test]
async fn a_teaching_assistant_is_one_by_their_launch_and_a_manager_in_a_group_is_none() {
    let campus = Campus::open().await;
    form_groups(&campus);
    let (link, _) = class(&campus).await;
    campus.platform.site().people.enrol(1, Role::Manager, "7");
    assert_eq!(seen_by(&campus.staff(1, link).await).await, json!(["5", "6", "7"]));

    let mut attempt = campus.log_in(1, link).await;
    attempt.claims[claim("roles")] =
        json!(["http://purl.imsglobal.org/vocab/lis/v2/membership/Instructor#TeachingAssistant"]);
    let (api, told) = campus.sign_in(&attempt.arrive("/class").await).await;
    let path = format!("/v1/activities/{}", text(&told["activity_id"]));
    assert_eq!(seen_by(&Teacher { api, path }).await, json!(["5"]));
}

#[actix::test]
async fn with_no_list_a_teacher_in_a_group_assists_unless_they_have_selected_content() {
    let campus = Campus::open().await;
    campus.platform.site().share(false, true);
    form_groups(&campus);
    campus.platform.site().people.enrol(TEACHER, Role::Teacher, "7");
    let (link, _) = class(&campus).await;
    assert_eq!(seen_by(&campus.staff(ASSISTANT, link).await).await, json!(["5"]));
    let teacher = campus.teacher(link).await;
    assert_eq!(seen_by(&teacher).await, json!(["5", "6", "7"]));
    assert_eq!(teacher.activity().await["platform"]["sends_members"], false);
}

#[actix::test]
async fn a_list_that_fails_makes_no_assistant_an_editing_teacher() {
    let campus = Campus::open().await;
    campus.platform.site().people.enrol(ASSISTANT, Role::Assistant, "");
    let link = campus.add(json!({})).await;
    campus.staff(ASSISTANT, link).await;
    campus.platform.site().outage = Some(503);
    let assistant = campus.staff(ASSISTANT, link).await;
    assistant.save(Campus::plan(json!({}))).await.error(403, "FORBIDDEN");
}

#[actix::test]
async fn thirty_students_who_come_for_the_first_time_share_one_reading_of_the_list() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    futures_util::future::join_all((5..35).map(|user| campus.student(user, link))).await;
    assert_eq!(campus.platform.site().list_reads, 1);
}

#[actix::test]
async fn an_assistant_who_has_become_a_student_is_one_from_their_next_launch() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    campus.platform.site().people.enrol(8, Role::Assistant, "");
    let assistant = campus.staff(8, link).await;
    campus.platform.site().people.enrol(8, Role::Student, "");
    campus.score_reaches(&campus.finish(8, link).await, "delivered").await;
    assistant.read("/students").await.error(401, "UNAUTHORIZED");
}

#[actix::test]
async fn with_no_list_a_former_helper_is_a_student_the_next_day_and_an_editor_still_tries_out() {
    let campus = Campus::open().await;
    campus.platform.site().share(false, false);
    let link = campus.add(json!({})).await;
    let enrol = |user, role| campus.platform.site().people.enrol(user, role, "");
    enrol(8, Role::Assistant);
    enrol(2, Role::Teacher);
    campus.staff(8, link).await;
    campus.staff(2, link).await.edit(json!({})).await;
    campus.node.controls.shift(chrono::TimeDelta::days(1));
    for (user, role, is_trial) in [
        (8, Role::Student, false),
        (2, Role::TeacherAsStudent, true),
        (TEACHER, Role::TeacherAsStudent, true),
    ] {
        enrol(user, role);
        let session = campus.node.session(&campus.student(user, link).await.id).await;
        assert_eq!(session["trial"], is_trial, "{user}");
    }
}
