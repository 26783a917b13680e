//! When a student is shown the expected answer.

use serde_json::{Value, json};

use crate::support::platform::Role;
use crate::support::{Campus, Pupil};

async fn shown(pupil: &Pupil) -> Value {
    let page = pupil.api.get("/chat/view").await.ok()["session"]["revealed_answer"].take();
    assert_eq!(page, pupil.session().await["revealed_answer"]);
    page
}

#[actix::test]
async fn it_is_shown_never_after_finishing_or_after_closing() {
    let campus = Campus::open().await;
    let (hidden, answer) = (Value::Null, json!("Axial tilt"));
    for (reveal, when_finished, when_closed) in [
        ("never", &hidden, &hidden),
        ("after_finishing", &answer, &answer),
        ("after_closing", &hidden, &answer),
    ] {
        let link = campus.add(json!({ "reveal": reveal })).await;
        let (pupil, teacher) = (campus.student(5, link).await, campus.teacher(link).await);
        assert_eq!(shown(&pupil).await, hidden);
        pupil.say(1).await;
        assert_eq!(&shown(&pupil).await, when_finished, "{reveal}");
        assert_eq!(teacher.row(5).await["answer_is_revealed"], when_finished.is_string());
        teacher.order("/close", json!({})).await.ok();
        assert_eq!(&shown(&pupil).await, when_closed, "{reveal}");
        assert_eq!(teacher.row(5).await["answer_is_revealed"], when_closed.is_string());

        teacher.act_on(&pupil.id, "restart").await.ok();
        let again = campus.student(5, link).await;
        assert_eq!(shown(&again).await, hidden, "{reveal}");
        again.say(1).await;
        assert_eq!(&shown(&again).await, when_closed, "{reveal}");
    }
}

#[actix::test]
async fn a_student_gets_the_mended_answer_to_their_own_question_and_not_that_of_a_new_one() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let (pupil, teacher) = (campus.student(5, link).await, campus.teacher(link).await);
    pupil.say(1).await;
    teacher
        .edit(json!({ "reveal": "after_finishing", "expected_answer": "The axis is tilted" }))
        .await;
    assert_eq!(shown(&pupil).await, "The axis is tilted");
    teacher.edit(json!({ "reveal": "after_finishing", "question": "What is 3 x 4?", "expected_answer": "12" })).await;
    assert_eq!(shown(&pupil).await, "The axis is tilted");
}

#[actix::test]
async fn an_answer_from_another_course_is_not_revealed_until_its_author_saves_it_there() {
    let campus = Campus::open().await;
    campus.platform.site().people.enrol(4, Role::Teacher, "");
    let link = campus.add(json!({ "reveal": "after_finishing" })).await;
    let copy = campus.platform.site().copy(link, 99, "Seasons");
    let (pupil, borrower) = (campus.student(5, copy).await, campus.staff(4, copy).await);
    pupil.say(1).await;
    let activity = borrower.save(borrower.activity().await["plan"].take()).await.ok();
    assert_eq!((shown(&pupil).await, &activity["withholds_answer"]), (Value::Null, &json!(true)));
    borrower.edit(json!({ "reveal": "after_finishing", "question": "Another?", "expected_answer": "Mine" })).await;
    assert_eq!(shown(&pupil).await, Value::Null);

    let saved = campus.teacher(copy).await.edit(json!({ "reveal": "after_finishing" })).await;
    assert_eq!(
        (shown(&pupil).await, &saved["withholds_answer"]),
        (json!("Axial tilt"), &json!(false))
    );
}

#[actix::test]
async fn the_teacher_is_still_told_that_it_was_shown_after_the_closing_time_has_been_moved() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "reveal": "after_closing" })).await;
    campus.finish(5, link).await;
    let teacher = campus.teacher(link).await;
    teacher.order("/close", json!({})).await.ok();
    teacher.edit(json!({ "reveal": "after_closing", "closes_at": "2099-01-01" })).await;
    assert_eq!(teacher.row(5).await["answer_is_revealed"], true);
}
