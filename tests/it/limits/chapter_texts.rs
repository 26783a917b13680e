//! A chapter's text is stored once, and read only by whoever is shown it.

use serde_json::{Value, json};

use crate::support::{Campus, School, pick};

fn chapter(word: &str) -> String {
    format!("{word} \0 \u{FDD0}0 light falls on the tilted Earth.\n").repeat(30_000)
}

fn studying(student: &str, text: &str) -> Value {
    json!({ "student": { "id": student }, "chapter": { "id": "c-1", "content": text } })
}

#[actix::test]
async fn launches_created_sessions_and_every_version_of_a_plan_share_one_text() {
    let (campus, text) = (Campus::open().await, chapter("Summer"));
    let link = campus.add(json!({ "chapter_text": text })).await;
    let teacher = campus.teacher(link).await;
    for user in 5..8 {
        assert!(campus.student(user, link).await.view["session"]["chapter"]["content"] == text);
        let created = campus.node.create(studying(&user.to_string(), &text)).await.ok();
        assert!(created["chapter"]["content"] == text);
    }
    teacher.edit(json!({ "chapter_text": text, "max_turns": 2 })).await;
    assert!(teacher.order("/close", json!({})).await.ok()["plan"]["chapter_text"] == text);

    let database = &campus.node.school.database;
    assert_eq!(database.count("chapter_texts"), 1);
    assert_eq!(database.count("chat_sessions WHERE chapter_hash IS NOT NULL"), 6);
    assert_eq!(database.count("lti_plans WHERE length(CAST(plan AS TEXT)) < 1000"), 4);

    campus.node.create(studying("8", &text)).await.ok();
    campus.node.create(studying("9", &text)).await.ok();
    let page = campus.node.get("/v1/sessions").await.ok();
    let rest = format!("/v1/sessions?cursor={}", page["next_cursor"].as_str().unwrap());
    let listed =
        [page["items"].as_array().unwrap().clone(), campus.node.items(&rest).await].concat();
    assert!(pick(pick(listed, "chapter"), "content") == json!(vec![text; 8]));
}

#[actix::test]
async fn launches_saves_polls_reports_and_deliveries_do_not_read_the_text() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "chapter_text": chapter("Summer"), "max_turns": 3 })).await;
    let teacher = campus.teacher(link).await;
    let school = &campus.node.school;
    school.database.execute("ALTER TABLE chapter_texts RENAME content TO hidden").unwrap();

    let (page, told) = campus.sign_in(&campus.log_in(5, link).await.arrive("/chat").await).await;
    let id = told["session_id"].as_str().unwrap();
    page.get("/chat/view").await.error(503, "DB_ERROR");
    page.get("/chat/view?chapter_text=false").await.ok();
    page.say(id, 1, "student", "The tilt.").await.ok();
    campus.node.say(id, 1, "tutor", "Why?").await.ok();
    page.turn(id, 1, "The tilt.").await.ok();
    for part in ["?chapter_text=false", "/students", "/trials", "/insights"] {
        teacher.read(part).await.ok();
    }
    teacher.get(&format!("/v1/sessions/{id}?chapter_text=false")).await.ok();
    campus.node.get("/v1/sessions?chapter_text=false").await.ok();
    campus.node.finalize(id).await.ok();
    let status = json!({ "session_id": id, "chapter_text": false });
    crate::support::until("the delivery", async || {
        let read = campus.node.action("get_session_status", status.clone()).await.ok();
        (read["result"]["status"] == "exported").then_some(())
    })
    .await;
    school.run(&["session", "report"]).output().await.ok();
}

#[actix::test]
async fn a_text_goes_with_the_last_session_that_has_it_by_erasure_or_by_correction() {
    let node = School::new().start().await;
    let (school, shared) = (&node.school, chapter("Shared"));
    let texts =
        |word| school.database.count(&format!("chapter_texts WHERE content LIKE '{word}%'"));
    node.begin(studying("erased", &shared)).await;
    node.begin(studying("erased", &chapter("Private"))).await;
    let id = node.begin(studying("kept", &shared)).await;

    school.run(&["erase", "--student", "erased", "--yes"]).output().await.ok();
    assert_eq!((texts("Shared"), texts("Private")), (1, 0));
    assert!(school.data_files_with("Private").is_empty());

    let corrected = node.correct(&id, json!({ "chapter": { "content": "Mended" } })).await.ok();
    assert_eq!(corrected["chapter"]["content"], "Mended");
    assert_eq!((texts("Shared"), texts("Mended")), (0, 1));
    let timeline = node.get(&format!("/v1/sessions/{id}/timeline")).await.text;
    assert!(timeline.contains("chapter.content") && !timeline.contains("Shared"));
    node.correct(&id, json!({ "chapter": { "content": "" } })).await.ok();
    assert_eq!(school.database.count("chapter_texts"), 0);
}
