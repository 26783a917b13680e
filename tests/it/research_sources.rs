//! Only what the search returned is ever cited.

use serde_json::json;

use crate::support::model::TEXT;
use crate::support::research::{Lab, calling, decision, result};
use crate::support::{Move, pick, text};

const INVENTED: &str =
    "Sound start. See doi 10.9999/FAKE. Fakeson (2019) agrees. So does fake work [9]. Sound end.";

#[actix::test]
async fn an_invented_source_reaches_no_event_no_answer_and_no_artifact() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let findings =
        json!([{ "work": 1, "finding": INVENTED }, { "work": 9, "finding": "Of a fake work." }]);
    lab.model.always(
        "researcher",
        result("researcher", json!({ "summary": INVENTED, "supporting": findings })),
    );
    lab.model.always("structurer", result("structurer", json!({ "context": INVENTED })));
    lab.model.always("observer", result("observer", json!({ "summary": INVENTED })));
    let body = format!(
        "{INVENTED} It doubles [2].\n\n**References**\n\nA fake book, by a fake author.\n\n## Outlook\n\nKept."
    );
    lab.model.always("writer", result("writer", json!({ "body": body })));
    lab.model.always(
        TEXT,
        Move::say(format!("{INVENTED} Sample (2024) claims more. Example (2024) found it [1]?")),
    );

    let mut heard = String::new();
    for agent in ["structurer", "researcher", "writer"] {
        let mut fields = calling(agent);
        (fields["reasoning"], fields["options"]) = (INVENTED.into(), json!([INVENTED]));
        lab.model.will("decision", [decision(fields)]);
        heard +=
            &format!("{:?}", node.follow(&study.id, study.next_turn(), "Hm").await.rest().await);
    }
    study.observed().await;
    let (artifacts, session) = (study.artifacts().await, node.session(&study.id).await);
    let all = format!("{heard} {artifacts:?} {session}");
    assert!(!all.to_lowercase().contains("fake"), "{all}");

    let replies = pick(session["messages"].clone(), "content");
    assert_eq!(replies[1], "Sound start. Sound end.");
    assert_eq!(
        replies[3],
        "Sound start. Sound end. Sample (2024) claims more. (retracted) Example (2024) found it [1]?"
    );
    let (works, article) =
        (&artifacts[1]["content"]["works"], text(&artifacts[2]["content"]["markdown"]));
    assert_eq!(pick(works.clone(), "doi"), json!(["10.5555/real.1", "10.5555/real.2", null]));
    for kept in ["It doubles [2]. (retracted)", "[2] (retracted) B. Sample (2024)", "## Outlook"] {
        assert!(article.contains(kept), "{article}");
    }
    assert!(study.told("researcher").contains("Teams were faster"));

    lab.model.always(TEXT, Move::say("Fakeson (2019) says it all."));
    assert_eq!(study.say("Hm", json!({})).await["notice"], true);
}

#[actix::test]
async fn an_empty_failed_or_limited_search_is_reported_as_that() {
    let lab = Lab::new();
    let server = lab.school.set("literature.api_key", "HUSH&key").run(&[]).serve().await;
    let study = lab.begin(&server, "s-1").await;
    study.ask("researcher").await;
    for (status, body, outcome, words) in [
        (200, r#"{"results": []}"#, "empty", r#"found no work for "llm sprint productivity""#),
        (500, "", "failed", "search failed"),
        (200, "<html>", "failed", "search failed"),
        (429, "", "rate_limited", "rate limit"),
    ] {
        lab.openalex.answer(status, body);
        let answer = study.ask("researcher").await;
        let content = &answer["artifact"]["content"];
        assert_eq!(
            (&content["search"], &content["works"], &content["summary"]),
            (&json!(outcome), &json!([]), &json!(""))
        );
        assert!(
            text(&answer["message"]).contains(words) && text(&content["markdown"]).contains(words),
            "{answer}"
        );
    }
    assert_eq!(
        study.ask("writer").await["artifact"]["content"]["references"][0]["doi"],
        "10.5555/real.1"
    );
    assert_eq!(server.transcript(&study.id, "json").await.ok()["artifacts"][0]["version"], 1);
    assert_eq!(lab.openalex.searches()[0]["api_key"], "HUSH&key");
    let log = server.terminate().await.stderr;
    assert!(
        log.contains("literature_search_failed")
            && !log.contains("HUSH")
            && !log.contains("sprint"),
        "{log}"
    );

    let doctor = lab.school.set("literature.api_key", "k").run(&["doctor"]).output().await;
    assert!(doctor.stdout.contains("FAULT    literature:"), "{doctor:?}");
    let node = lab.school.start().await;
    lab.begin(&node, "s-2").await.ask("researcher").await;
    assert!(!lab.openalex.searches().pop().unwrap().contains_key("api_key"));
}

#[actix::test]
async fn a_work_keeps_its_number_through_a_second_search() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    study.ask("researcher").await;
    let again = json!([{ "display_name": "New" }, { "id": "https://openalex.example/W3", "display_name": "Bare" }]);
    lab.openalex.answer(200, &json!({ "results": again }).to_string());
    assert_eq!(
        pick(study.ask("researcher").await["artifact"]["content"]["works"].take(), "number"),
        json!([4, 3])
    );

    lab.model
        .will("writer", [result("writer", json!({ "missing": ["Fakeson (2019) is unread."] }))]);
    let article = study.ask("writer").await["artifact"]["content"].take();
    assert_eq!(
        pick(article["references"].clone(), "title"),
        json!(["Assistants and sprint times", "Bare", "New"])
    );
    assert!(text(&article["missing"][2]).starts_with("(Left out"), "{article}");
}
