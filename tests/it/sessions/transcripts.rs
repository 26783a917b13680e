//! The export payload, and its readable forms.

use chrono::TimeDelta;
use serde_json::json;

use crate::support::{Api, Moodle, Node, School};

/// Three turns at known times: the second student message is overtaken, the third unanswered.
async fn play(node: &Node, locale: &str) -> String {
    node.controls.freeze("2026-03-02T13:00:00Z".parse().unwrap());
    let id = "0198c5de-7a3b-7c41-9e02-5b1f6d8a4c77";
    node.begin(json!({ "session_id": id, "locale": locale })).await;
    for (seconds, turn, role, content, metadata) in [
        (
            30,
            1,
            "student",
            "We are closer to the Sun.",
            json!({ "ai_probability": 0.1, "flags": ["short"] }),
        ),
        (5, 1, "tutor", "In both hemispheres?", json!({})),
        (40, 2, "tutor", "What leans?", json!({})),
        (1, 2, "student", "No.\nSo not that.", json!({})),
        (
            59,
            3,
            "student",
            "The axis.",
            json!({
                "ai_probability": 0.2, "ai_verdict": "likely_human", "ai_confidence": "low", "flags": ["short", "pasted"],
            }),
        ),
    ] {
        node.controls.shift(TimeDelta::seconds(seconds));
        node.save(
            id,
            json!({ "turn_number": turn, "role": role, "content": content, "metadata": metadata }),
        )
        .await
        .ok();
    }
    node.finalize(id).await.ok();
    id.to_owned()
}

#[actix::test]
async fn the_payload_has_the_turns_and_their_figures() {
    let node = School::new().start().await;
    let payload = node.transcript(&play(&node, "en").await, "json").await.ok();
    let metrics = json!({
        "total_words_student": 12, "total_words_tutor": 5, "avg_ai_probability": 0.15,
        "avg_response_time_seconds": 43.666666666667, "flags_triggered": ["pasted", "short"],
    });
    assert_eq!(payload["metrics"], metrics);
    insta::assert_snapshot!(format!("{payload:#}"));
}

#[actix::test]
async fn a_readable_transcript_is_in_the_sessions_language_and_the_schools_time_zone() {
    let node = School::new().set("timezone", "America/Sao_Paulo").start().await;
    let id = play(&node, "pt-BR").await;
    insta::assert_snapshot!("markdown", node.transcript(&id, "markdown").await.text);
    let page = node.with("accept-language", "en").transcript(&id, "html").await;
    assert_eq!(page.header("content-type"), Some("text/html; charset=utf-8"));
    insta::assert_snapshot!("html", page.text);
}

#[actix::test]
async fn a_note_keeps_tex_for_moodle_to_show_and_all_else_from_its_filters() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let id = node.begin(json!({})).await;
    node.say(&id, 1, "student", r"$a^2$ \(b^\) https://example.com/c.mp4").await.ok();
    node.finalize(&id).await.ok();
    node.reaches(&id, "exported").await;
    let note = moodle.notes().remove(0).text;
    assert!(note.contains(r">\(a^2\)<") && note.matches(r"\(").count() == 1, "{note}");
    assert!(note.contains(r#"<span class="nolink"> https://example.com/c.mp4</span>"#), "{note}");
}

#[actix::test]
async fn an_open_brace_is_widened_only_in_a_note_that_has_a_formula_in_some_message() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    for (reply, wanted) in [("Why?", "if (x) {"), ("Is it $x^2$?", "if (x) ｛")] {
        let id = node.begin(json!({ "max_turns": 1 })).await;
        node.say(&id, 1, "student", "if (x) {").await.ok();
        node.say(&id, 1, "tutor", reply).await.ok();
        node.reaches(&id, "exported").await;
        assert!(moodle.notes().pop().unwrap().text.contains(wanted), "{wanted}");
    }
}

#[actix::test]
async fn a_message_with_too_much_markup_is_shown_whole_as_text() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    node.say(&id, 1, "student", &"`a` ".repeat(3000)).await.ok();
    node.say(&id, 1, "tutor", &"**b**\n".repeat(4000)).await.ok();
    let page = node.transcript(&id, "html").await.text;
    assert_eq!([page.matches("`a` ").count(), page.matches("**b**<br>").count()], [3000, 4000]);
}

#[actix::test]
async fn markup_in_a_message_a_name_or_a_flag_stays_text() {
    let moodle = Moodle::up();
    let school = School::new().with(&moodle);
    let node = school.set("export.folder", school.path("out").to_str().unwrap()).start().await;
    let hostile = "<script>alert(1)</script> x<y \"&amp;\"\n=cmd()";
    let id = node
        .begin(json!({
            "student": { "id": "s", "external_id": "5", "name": hostile },
            "chapter": { "id": "c", "course_id": "4", "title": hostile },
            "question": { "text": hostile },
        }))
        .await;
    let metadata = json!({ "ai_verdict": hostile, "flags": [hostile] });
    node.save(
        &id,
        json!({ "turn_number": 1, "role": "student", "content": hostile, "metadata": metadata }),
    )
    .await
    .ok();
    node.finalize(&id).await.ok();
    node.reaches(&id, "exported").await;

    let file = std::fs::read_to_string(school.path(&format!("out/{id}.html"))).unwrap();
    for html in [moodle.notes().remove(0).text, file, node.transcript(&id, "html").await.text] {
        assert!(!html.contains("<script") && !html.contains("x<y"), "{html}");
        assert_eq!(html.matches("x&lt;y \"&amp;amp;\"<br>=cmd()").count(), 7, "{html}");
    }
    let markdown = node.transcript(&id, "markdown").await.text;
    assert_eq!(markdown.matches(r"\<script\>").count(), 7, "{markdown}");
}

#[actix::test]
async fn a_page_shows_formulas_and_markdown_and_the_stored_text_stays_as_it_was() {
    let node = School::new().start().await;
    let id =
        node.begin(json!({ "mode": "research", "question": { "text": "Is $x^2$ H₂O?" } })).await;
    let (asked, answered) = ("**2*3*4** $\\sqrt{2}$", "**Yes:** $\\frac{1}{2}$\n\n1. One");
    node.say(&id, 1, "student", asked).await.ok();
    node.say(&id, 1, "tutor", answered).await.ok();
    let page = node.transcript(&id, "html").await.text;
    for part in ["<msup>", "H₂O", "**2*3*4** <math", "<strong>Yes:</strong>", "<mfrac>", "<li>One"]
    {
        assert!(page.contains(part), "{part} in {page}");
    }
    assert!(page.contains("Facilitator") && !page.to_lowercase().contains("tutor"), "{page}");
    let turn = node.transcript(&id, "json").await.ok()["conversation"][0].take();
    assert_eq!(
        [&turn["student_message"]["content"], &turn["tutor_response"]["content"]],
        [asked, answered]
    );
}

#[actix::test]
async fn any_credential_may_have_a_few_texts_rendered() {
    let node = School::new().start().await;
    let student =
        node.holding(node.create(json!({})).await.ok()["session_token"].as_str().unwrap());
    let texts =
        |count| json!({ "texts": vec![json!({ "text": "**a** <b>", "markup": "reply" }); count] });
    let html = student.post("/v1/render", texts(1)).await.ok();
    assert_eq!(html, json!({ "html": ["<p><strong>a</strong> &lt;b&gt;</p>\n"] }));
    assert!(
        student.post("/v1/render", texts(51)).await.error(400, "VALIDATION_ERROR").contains("50")
    );
    Api::anonymous(node.address).post("/v1/render", texts(1)).await.error(401, "UNAUTHORIZED");
}
