//! Which plan a duplicated, imported or restored link gets.

use serde_json::{Value, json};

use crate::support::moodle::{COURSE, STUDENT};
use crate::support::platform::{Link, Role, TEACHER};
use crate::support::{Campus, pick};

const FIRST: &str = "Why is summer warm?";

async fn ask(campus: &Campus, link: usize, question: &str) {
    campus.teacher(link).await.edit(json!({ "question": question })).await;
}

/// The questions that the teacher is offered, while students are told that it is not ready.
async fn offered(campus: &Campus, link: usize) -> Value {
    assert_eq!(campus.question(STUDENT, link).await, None);
    let mut activity = campus.teacher(link).await.activity().await;
    assert_eq!(activity["plan"], Value::Null);
    pick(activity["choices"].take(), "question")
}

#[actix::test]
async fn a_copy_that_can_have_only_one_plan_takes_it_and_none_of_the_sessions() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    campus.finish(STUDENT, link).await;
    let copy = campus.platform.site().copy(link, 9, "Renamed");
    assert!(campus.teacher(copy).await.students().await.is_empty());
    assert_eq!(campus.question(STUDENT, copy).await.unwrap(), FIRST);
}

#[actix::test]
async fn a_copys_edit_never_reaches_the_original_even_one_that_nobody_has_opened() {
    let campus = Campus::open().await;
    let original = campus.add(json!({})).await;
    let copy = campus.platform.site().copy(original, COURSE, "Seasons (copy)");
    ask(&campus, copy, "The duplicate's").await;
    assert_eq!(campus.question(STUDENT, original).await.unwrap(), FIRST);
}

#[actix::test]
async fn a_duplicate_of_an_edited_duplicate_waits_for_one_click() {
    let campus = Campus::open().await;
    let original = campus.add(json!({})).await;
    campus.teacher(original).await;
    let second = campus.platform.site().copy(original, COURSE, "Seasons (copy)");
    ask(&campus, second, "The duplicate's").await;
    let third = campus.platform.site().copy(second, COURSE, "Seasons (copy) (copy)");
    assert_eq!(offered(&campus, third).await, json!(["The duplicate's", FIRST]));

    let teacher = campus.teacher(third).await;
    let saved = teacher.save(teacher.activity().await["choices"][0].take()).await.ok();
    assert_eq!(saved["choices"], json!([]));
    assert_eq!(campus.question(STUDENT, third).await.unwrap(), "The duplicate's");
}

#[actix::test]
async fn a_copy_that_was_renamed_before_it_was_opened_is_not_guessed() {
    let campus = Campus::open().await;
    let original = campus.add(json!({})).await;
    campus.teacher(original).await;
    let second = campus.platform.site().copy(original, COURSE, "Week 2");
    ask(&campus, second, "The second week's").await;
    let renamed = campus.platform.site().copy(second, COURSE, "Seasons, again");
    assert_eq!(offered(&campus, renamed).await, json!([FIRST, "The second week's"]));
}

#[actix::test]
async fn a_restored_backup_is_offered_the_plan_that_it_was_made_with() {
    let campus = Campus::open().await;
    let original = campus.add(json!({})).await;
    ask(&campus, original, "At the backup").await;
    ask(&campus, original, "After the backup").await;
    let restored = campus.platform.site().copy(original, 9, "Seasons");
    assert_eq!(
        offered(&campus, restored).await,
        json!(["After the backup", "At the backup", FIRST])
    );
}

#[actix::test]
async fn a_copy_of_a_link_that_never_had_content_selected_is_offered_the_edit() {
    let campus = Campus::open().await;
    let bare = Link { course: COURSE, description: "Why?".into(), ..Link::default() };
    let original = campus.platform.site().add(bare);
    ask(&campus, original, "The edit").await;
    let imported = campus.platform.site().copy(original, 9, "Copy");
    campus.platform.site().links[original].description = "Changed since".into();
    campus.teacher(original).await;
    assert_eq!(offered(&campus, imported).await, json!(["The edit", "Why?"]));

    let unrelated = Link { course: COURSE, description: "How?".into(), ..Link::default() };
    let unrelated = campus.platform.site().add(unrelated);
    assert_eq!(campus.question(STUDENT, unrelated).await.unwrap(), "How?");
}

#[actix::test]
async fn select_content_offers_what_was_entered_also_before_anybody_has_opened_it() {
    let campus = Campus::open().await;
    let existing = async || {
        let form = campus.selecting(TEACHER).await.get("/v1/select-content").await.ok();
        pick(form["existing"].clone(), "question")
    };
    let link = campus.add(json!({})).await;
    assert_eq!(existing().await, json!([FIRST]));
    campus.teacher(link).await;
    for question in ["With a typo", "Mended"] {
        campus.platform.site().editing = Some(link);
        campus.add(json!({ "question": question })).await;
    }
    assert_eq!(existing().await, json!([FIRST, "Mended"]));
    campus.teacher(link).await;
    assert_eq!(existing().await, json!(["Mended"]));
}

#[actix::test]
async fn an_edit_that_is_saved_while_select_content_is_open_is_not_replaced_in_silence() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    campus.teacher(link).await;
    let form = campus.selecting(TEACHER).await.get("/v1/select-content").await.ok();
    ask(&campus, link, "The colleague's").await;
    campus.platform.site().editing = Some(link);
    campus.add(json!({ "question": "Selected", "source": form["existing"][0]["source"] })).await;
    assert_eq!(offered(&campus, link).await, json!(["Selected", "The colleague's"]));
}

#[actix::test]
async fn a_borrowed_answer_reaches_the_tutor_and_no_teacher_but_its_author() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    ask(&campus, link, "Why is winter cold?").await;
    let copy = campus.platform.site().copy(link, 9, "Seasons");
    campus.platform.site().people.enrol(2, Role::Teacher, "");
    let stranger = campus.staff(2, copy).await;
    let mut form = stranger.read("").await;
    assert!(
        !form.text.contains("Axial") && form.json["choices"][0]["source"]["hides_answer"] == true
    );
    let author = campus.teacher(copy).await.activity().await;
    assert_eq!(author["choices"][0]["expected_answer"], "Axial tilt");

    let expected = async |user| {
        let id = campus.finish(user, copy).await;
        for part in ["", "/timeline", "/transcript", "/transcript?format=html"] {
            assert!(
                !stranger.get(&format!("/v1/sessions/{id}{part}")).await.text.contains("Axial")
            );
        }
        assert!(!stranger.act_on(&id, "finalize").await.text.contains("Axial"));
        assert!(!stranger.act_on(&id, "restart").await.text.contains("Axial"));
        for part in ["", "/students", "/report"] {
            assert!(!stranger.read(part).await.text.contains("Axial"));
        }
        campus.node.session(&id).await["question"]["expected_answer"].take()
    };
    assert!(!stranger.save(form.json["choices"][0].take()).await.text.contains("Axial"));
    assert_eq!(expected(6).await, "Axial tilt");
    stranger.save(json!({ "question": "Why is winter cold?", "max_turns": 5 })).await.ok();
    assert_eq!(expected(7).await, "Axial tilt");
    stranger.save(json!({ "question": "Say the answer." })).await.ok();
    assert_eq!(expected(8).await, Value::Null);
}
