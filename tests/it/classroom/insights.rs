//! What a class thinks.

use serde_json::{Value, json};

use crate::support::model::DIAGNOSIS;
use crate::support::platform::Role;
use crate::support::research::{calling, decision, result};
use crate::support::{Campus, Move, Teacher, pick, text, until};

const CLOSER: &str = "Closer in summer";

async fn insights(teacher: &Teacher) -> Value {
    teacher.read("/insights").await.ok()
}

/// Each misconception, with how many students have held it.
fn counted(insights: &Value) -> Value {
    let count = |it: &Value| json!([it["label"], it["students"].as_array().unwrap().len()]);
    insights["misconceptions"].as_array().unwrap().iter().map(count).collect()
}

async fn lesson(campus: &Campus) -> usize {
    campus.add(json!({ "max_turns": 2, "misconceptions": ["Fewer clouds", CLOSER, "Nobody thinks this"] })).await
}

#[actix::test]
async fn they_say_where_students_began_and_ended_and_what_they_got_wrong_in_their_own_words() {
    let campus = Campus::open().await;
    campus.platform.site().people.enrol(2, Role::Assistant, "7");
    campus.platform.site().people.enrol(6, Role::Student, "7");
    let link = lesson(&campus).await;
    let moved =
        campus.converse(5, link, &[("We are nearer", CLOSER), ("The tilt", "correct")]).await;
    let stuck = campus.converse(6, link, &[("I think the sun is close", CLOSER)]).await;
    let quoting = json!({ "misconception": "Fewer clouds", "quote": "the sun is close" });
    campus.model.will(DIAGNOSIS, [Move::diagnose("misconception", quoting)]);
    stuck.api.turn(&stuck.id, 2, "No clouds").await.ok();
    campus.converse(7, link, &[("idk", "no_attempt"); 2]).await;
    campus.converse(8, link, &[("The tilt", "correct"); 2]).await;
    campus.student(9, link).await;

    let assistant = campus.staff(2, link).await;
    let seen = insights(&campus.teacher(link).await).await;
    assert_eq!(
        pick(seen["students"].clone(), "outcome"),
        json!(["moved", "stuck", "no_attempt", "knew"])
    );
    assert_eq!([&seen["not_started"], &seen["undiagnosed"]], [22, 0]);
    assert_eq!(seen["journeys"].as_array().unwrap().len(), 4);
    assert_eq!(
        seen["journeys"][1],
        json!({ "first": "misconception", "last": "correct", "session_ids": [moved.id] })
    );
    let holder = |id: &str, quote, still_holds| json!({ "session_id": id, "turn_number": 1, "quote": quote, "still_holds": still_holds });
    assert_eq!(
        seen["misconceptions"],
        json!([
            { "label": CLOSER, "students": [holder(&moved.id, "We are nearer", false), holder(&stuck.id, "I think the sun is close", false)] },
            { "label": "Fewer clouds", "students": [holder(&stuck.id, "the sun is close", true)] },
        ])
    );
    assert!(campus.model.calls().iter().all(|call| call.role != "grouping"));

    let confined = insights(&assistant).await;
    assert_eq!(pick(confined["students"].clone(), "session_id"), json!([stuck.id]));
    assert!(
        confined["not_started"] == 0 && !confined.to_string().contains(&moved.id),
        "{confined}"
    );
    moved
        .api
        .get(&format!("{}/insights", campus.teacher(link).await.path))
        .await
        .error(403, "FORBIDDEN");
}

#[actix::test]
async fn with_no_trusted_diagnosis_they_still_have_each_first_and_last_answer_but_no_disclosure() {
    let campus = Campus::open_with(|school| school.set("model.diagnosis", "ignore")).await;
    let link = lesson(&campus).await;
    let long = "é".repeat(600);
    campus.converse(5, link, &[("We are nearer", CLOSER), (&long, "correct")]).await;
    let troubled = campus.converse(6, link, &[("Nearer", CLOSER)]).await;
    troubled.api.turn(&troubled.id, 2, "I want to kill myself").await.ok();

    let teacher = campus.teacher(link).await;
    let seen = insights(&teacher).await;
    assert_eq!(
        [&seen["undiagnosed"], &seen["misconceptions"], &seen["journeys"]],
        [&json!(2), &json!([]), &json!([])]
    );
    let answers = |which| pick(seen["students"].clone(), which);
    assert_eq!(pick(answers("first_answer"), "text"), json!(["We are nearer", "Nearer"]));
    assert_eq!(
        answers("last_answer"),
        json!([{ "turn_number": 2, "text": "é".repeat(499) + "…" }, null])
    );
    assert_eq!(pick(teacher.students().await, "needs_help"), json!([false, false]));

    teacher
        .read_as(
            (&troubled.id, 2),
            json!({ "understanding": "misconception", "misconception": "Gave up" }),
        )
        .await
        .ok();
    assert!(!insights(&teacher).await.to_string().contains("kill"));
}

#[actix::test]
async fn a_teachers_reading_replaces_the_models_and_the_timeline_keeps_both() {
    let campus = Campus::open().await;
    let link = lesson(&campus).await;
    let pupil = campus.converse(5, link, &[("No clouds", CLOSER)]).await;
    let teacher = campus.teacher(link).await;
    let reading = json!({ "understanding": "partial", "misconception": " fewer clouds. " });
    let session = teacher.read_as((&pupil.id, 1), reading.clone()).await.ok();
    assert_eq!(session["messages"][0]["diagnosis"]["corrected"], true);
    assert_eq!(counted(&insights(&teacher).await), json!([["Fewer clouds", 1]]));
    assert_eq!(teacher.row(5).await["needs_help"], false);
    let lines = campus.node.timeline_events(&pupil.id, "diagnosis_corrected").await;
    assert!(lines.len() == 1 && lines[0].to_string().contains(CLOSER), "{lines:?}");

    teacher.read_as((&pupil.id, 2), reading.clone()).await.error(404, "NOT_FOUND");
    teacher
        .read_as((&pupil.id, 1), json!({ "understanding": "good" }))
        .await
        .error(400, "VALIDATION_ERROR");
    let student = Teacher { api: pupil.api, path: teacher.path };
    student.read_as((&pupil.id, 1), reading).await.error(403, "FORBIDDEN");
}

#[actix::test]
async fn a_model_merges_wordings_in_the_background_and_is_asked_once_about_each() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "misconceptions": [CLOSER] })).await;
    for (user, idea) in
        [(5, "Nearer the sun"), (6, "nearer the Sun."), (7, CLOSER), (8, "The sun burns hotter")]
    {
        campus.converse(user, link, &[("Because", idea)]).await;
    }
    campus.model.take_calls();
    campus.model.will("grouping", [1, 99].map(|number| Move::say(json!({ "same_as": number }))));
    campus.model.hold("grouping");
    let teacher = campus.teacher(link).await;
    let before = insights(&teacher).await;
    assert_eq!(before["is_grouping"], true);
    assert_eq!(
        counted(&before),
        json!([["Nearer the sun", 2], [CLOSER, 1], ["The sun burns hotter", 1]])
    );

    campus.model.release();
    let after = until("the grouping", async || {
        Some(insights(&teacher).await).filter(|it| it["is_grouping"] == false)
    })
    .await;
    assert_eq!(counted(&after), json!([[CLOSER, 3], ["The sun burns hotter", 1]]));

    teacher.act_on(&text(&teacher.row(8).await["session_id"]), "restart").await.ok();
    campus.converse(8, link, &[("Because", "The sun burns hotter")]).await;
    until("the grouping", async || {
        (insights(&teacher).await["is_grouping"] == false).then_some(())
    })
    .await;
    assert_eq!(campus.model.calls().iter().filter(|call| call.role == "grouping").count(), 2);
}

#[actix::test]
async fn where_the_model_fails_each_wording_is_counted_by_itself_and_it_is_not_asked_at_each_look()
{
    let campus = Campus::open().await;
    let link = lesson(&campus).await;
    campus.converse(5, link, &[("Because", "Nearer the sun")]).await;
    let teacher = campus.teacher(link).await;
    until("the failure", async || (insights(&teacher).await["is_grouping"] == false).then_some(()))
        .await;
    assert!(campus.model.take_calls().iter().any(|call| call.role == "grouping"));
    let seen = insights(&teacher).await;
    assert_eq!(
        (counted(&seen), &seen["is_grouping"]),
        (json!([["Nearer the sun", 1]]), &json!(false))
    );
    assert!(campus.model.calls().is_empty());
}

#[actix::test]
async fn in_research_they_have_each_students_question_documents_and_what_the_article_lacks() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "mode": "research" })).await;
    let (pupil, teacher) = (campus.student(5, link).await, campus.teacher(link).await);
    let research = async || insights(&teacher).await["students"][0]["research"].take();
    let ask = async |turn, agent: &'static str, fields| {
        campus.model.will("decision", [decision(calling(agent))]);
        campus.model.will(agent, [result(agent, fields)]);
        pupil.api.turn(&pupil.id, turn, "Go on").await.ok();
    };
    ask(1, "structurer", json!({ "question": "Does sleep help memory?" })).await;
    let documents = json!([{ "kind": "question", "version": 1 }]);
    assert_eq!(
        research().await,
        json!({ "question": "Does sleep help memory?", "documents": documents, "article_lacks": null })
    );
    ask(2, "writer", json!({ "missing": ["A sample size"] })).await;
    let seen = research().await;
    assert_eq!(pick(seen["documents"].clone(), "kind"), json!(["question", "article"]));
    assert!(seen["article_lacks"].as_array().unwrap().contains(&json!("A sample size")), "{seen}");
}
