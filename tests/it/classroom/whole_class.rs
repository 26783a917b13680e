//! The class list has everybody, and says who needs help.

use serde_json::json;

use crate::support::platform::Role;
use crate::support::{Campus, pick, text};

#[actix::test]
async fn those_who_never_came_are_listed_and_not_stored_and_no_teacher_is() {
    let campus = Campus::open().await;
    campus.platform.site().people.enrol(2, Role::Assistant, "");
    let link = campus.add(json!({})).await;
    campus.finish(5, link).await;
    campus.staff(2, link).await;
    let teacher = campus.teacher(link).await;

    let mut users: Vec<u64> = teacher
        .class()
        .await
        .iter()
        .map(|row| text(&row["student"]["external_id"]).parse().unwrap())
        .collect();
    users.sort_unstable();
    assert_eq!(users, Vec::from_iter(5..=30));
    let (came, absent) = (teacher.row(5).await, teacher.row(29).await);
    let id = format!("lti:{}#29", campus.platform.issuer);
    assert_eq!(
        absent["student"],
        json!({ "id": id, "external_id": "29", "name": "Student 29", "email": null })
    );
    assert_eq!(
        [&absent["status"], &absent["session_id"], &absent["needs_help"], &absent["mark"]],
        [&json!("not_started"), &json!(null), &json!(false), &json!(null)]
    );
    assert!(came.as_object().unwrap().keys().eq(absent.as_object().unwrap().keys()));
    assert_eq!(teacher.read("/students").await.ok()["is_whole_class"], true);
    assert_eq!(
        campus.node.get(&format!("{}/students", teacher.path)).await.ok()["items"]
            .as_array()
            .unwrap()
            .len(),
        26
    );

    let csv = teacher.read("/report").await.text;
    assert_eq!(csv.lines().count(), 27);
    assert!(
        csv.lines().last().unwrap().starts_with(r#""Student 30",30,"","Not started","""#),
        "{csv}"
    );
    assert_eq!(campus.node.school.data_files_with("Student 29"), Vec::<std::path::PathBuf>::new());
}

#[actix::test]
async fn with_no_list_it_says_so_and_has_those_who_came() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    campus.platform.site().share(false, true);
    campus.finish(5, link).await;
    let list = campus.teacher(link).await.read("/students").await.ok();
    assert_eq!(list["is_whole_class"], false);
    assert_eq!(pick(pick(list["items"].clone(), "student"), "external_id"), json!(["5"]));
}

#[actix::test]
async fn a_student_who_arrives_between_two_pages_is_on_one_of_them() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let teacher = campus.teacher(link).await;
    let first = teacher.read("/students?limit=20").await.ok();
    for user in [9, 10] {
        campus.finish(user, link).await;
    }
    let second =
        teacher.read(&format!("/students?cursor={}", text(&first["next_cursor"]))).await.ok();
    let both = [first, second].map(|page| page["items"].as_array().unwrap().clone()).concat();
    assert_eq!(
        pick(pick(both, "student"), "id"),
        pick(pick(teacher.class().await, "student"), "id")
    );
}

#[actix::test]
async fn help_is_needed_by_who_is_stuck_or_mistaken_at_their_latest_diagnosis() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "max_turns": 3 })).await;
    campus.converse(5, link, &[("Nearer", "Closer"), ("The tilt", "correct")]).await;
    campus.converse(6, link, &[("The tilt", "correct"), ("Nearer", "Closer")]).await;
    campus.converse(7, link, &[("The light", "partial")]).await;
    campus.converse(8, link, &[("The light", "partial"), ("More light", "partial")]).await;
    campus.converse(9, link, &[("idk", "no_attempt")]).await;
    let rows = campus.teacher(link).await.students().await;
    assert_eq!(rows[0]["understanding"], json!({ "first": "misconception", "last": "correct" }));
    assert_eq!(pick(rows, "needs_help"), json!([false, true, false, true, true]));
}

#[actix::test]
async fn a_link_for_one_group_lists_that_group_and_one_whose_dates_are_over_the_course() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    for (allowed, listed) in [(vec![5, 6], 2), (vec![], 26)] {
        campus.platform.site().people.allowed_in_links = Some(allowed);
        assert_eq!(campus.teacher(link).await.class().await.len(), listed);
    }
}
