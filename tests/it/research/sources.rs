//! Only what the search returned is ever cited, and no sentence is lost to that check.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::model::TEXT;
use crate::support::research::{Lab, calling, decision, result};
use crate::support::{Move, pick, text};

const INVENTED: &str = "Start. See doi 10.9999/FAKE or https://fake.invalid/a. Piaget (1952) describes four stages. So [ref 9]. End.";
const CHECKED: &str = "Start. See doi (unchecked link left out) or (unchecked link left out). \
    Piaget (1952) describes four stages. (source not checked) So (unknown citation left out). End.";

#[actix::test]
async fn a_quotation_that_the_model_copies_from_its_prompt_is_in_no_event() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    lab.model.always(TEXT, Move::say("Well. <student>One. Two. Three.</student> What next?"));
    // A model's first reply is not streamed.
    for _ in 0..2 {
        let events =
            node.follow(&study.id, study.next_turn(), "One. Two. Three.").await.rest().await;
        let heard = format!("{events:?}");
        assert!(heard.contains("What next?") && !heard.contains("<student>"), "{heard}");
    }
}

#[actix::test]
async fn an_invented_source_is_marked_or_left_out_in_every_event_answer_and_artifact() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let findings =
        json!([{ "work": 1, "finding": INVENTED }, { "work": 9, "finding": "Of no work." }]);
    lab.model.always(
        "researcher",
        result("researcher", json!({ "summary": INVENTED, "supporting": findings })),
    );
    lab.model.always("structurer", result("structurer", json!({ "context": INVENTED })));
    lab.model.always("observer", result("observer", json!({ "summary": INVENTED })));
    let body = format!(
        "{INVENTED} It doubles [ref 2].\n\n**References**\n\nA fake book, by a fake author.\n\n## Outlook\n\nKept."
    );
    lab.model.always("writer", result("writer", json!({ "body": body })));
    lab.model.always(
        TEXT,
        Move::say(format!(
            "{INVENTED} Sample (2024) claims more. Example (2024) found it [ref 1]?"
        )),
    );

    let mut heard = String::new();
    for agent in ["structurer", "researcher", "writer"] {
        let mut fields = calling(agent);
        (fields["reason"], fields["options"]) = (INVENTED.into(), json!([INVENTED]));
        lab.model.will("decision", [decision(fields)]);
        heard +=
            &format!("{:?}", node.follow(&study.id, study.next_turn(), "Hm").await.rest().await);
    }
    study.observed().await;
    let (artifacts, session) = (study.artifacts().await, node.session(&study.id).await);
    let all = format!("{heard} {artifacts:?} {session}");
    assert!(!all.to_lowercase().contains("fake"), "{all}");

    let replies = pick(session["messages"].clone(), "content");
    assert_eq!(
        replies[1],
        format!(
            "{CHECKED} Sample (2024) claims more. (source not checked) Example (2024) found it (unknown citation left out)? (source not checked)"
        )
    );
    assert_eq!(
        replies[3],
        format!(
            "{CHECKED} Sample (2024) claims more. (retracted) Example (2024) found it [ref 1]?"
        )
    );
    let (works, article) =
        (&artifacts[1]["content"]["works"], text(&artifacts[2]["content"]["markdown"]));
    assert_eq!(pick(works.clone(), "doi"), json!(["10.5555/real.1", "10.5555/real.2", null]));
    for kept in [
        CHECKED,
        "It doubles [ref 2]. (retracted)",
        "[ref 2] (retracted) B. Sample (2024)",
        "## Outlook",
    ] {
        assert!(article.contains(kept), "{article}");
    }
    let literature = &artifacts[1]["content"];
    assert!(!text(&literature["markdown"]).contains("Of no work."));
    assert_eq!(pick(literature["supporting"].clone(), "work"), json!([1]));
    assert!(study.told("researcher").contains("Teams were faster"));
    assert_eq!(artifacts[2]["content"]["references"], *works);
    assert!(!article.split_once("## References").unwrap().1.contains("Piaget"), "{article}");
}

#[actix::test]
async fn numbers_code_formulas_and_what_the_student_named_are_kept_as_they_are() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let named = r#"I read "Sleep Habits Among Young Pupils" at https://school.example/sleep?p=1."#;
    study.say(named, calling("researcher")).await;
    let ordinary = format!(
        r"The median of [6, 8] is 7, and of [2] it is 2. Read `row[4]`. Take $\sqrt[3]{{x}}$. {named}"
    );
    lab.model.always(TEXT, Move::say(&ordinary));
    lab.model.always("writer", result("writer", json!({ "body": ordinary })));
    let answer = study.ask("writer").await;
    assert_eq!(answer["message"], ordinary);
    assert!(text(&answer["artifact"]["content"]["markdown"]).contains(&format!("\n{ordinary}\n")));
}

#[actix::test]
async fn prompts_that_ask_for_other_forms_still_lead_to_a_reason_and_to_markers() {
    let lab = Lab::new();
    for file in ["specialist", "communicator"] {
        lab.school.write(&format!("prompts/{file}.txt"), "Cite by number, as [1].");
    }
    let folder = lab.school.path("prompts");
    let node = lab.school.set("orchestrator.prompts_dir", folder.to_str().unwrap()).start().await;
    let study = lab.begin(&node, "s-1").await;
    let Move::Say(json) = decision(calling("writer")) else { panic!() };
    lab.model.will("decision", [Move::say(json.replace(r#""reason""#, r#""reasoning""#))]);
    assert_eq!(node.turn(&study.id, 1, "Hm").await.ok()["reasoning"], "An observation.");
    assert!([TEXT, "writer"].iter().all(|role| study.told(role).contains("such as [ref 1]")));
}

#[actix::test]
async fn a_stored_article_that_cites_by_bare_numbers_is_kept_and_reworked_with_markers() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let plain = "On a scale of [1, 3], `row[2]` is [7].";
    let body = format!("Faster [ref 1], or not [ref 2]. {plain}");
    lab.model.will("writer", [result("writer", json!({ "body": body }))]);
    study.ask("researcher").await;
    study.ask("writer").await;
    let (database, bare) = (&lab.school.database, "replace(CAST(content AS TEXT), '[ref ', '[')");
    let form = if database.url().is_some() { "JSONB" } else { "TEXT" };
    database.execute(&format!("UPDATE artifacts SET content = CAST({bare} AS {form})")).unwrap();
    let stored = study.artifacts().await;
    assert!(text(&stored[1]["content"]["markdown"]).contains("Faster [1], or not [2]."));

    study.ask("writer").await;
    let told = study.told("writer");
    for words in ["Faster [ref 1], or not [ref 2].", plain, "- [ref 1] Teams were faster."] {
        assert!(told.contains(words), "{told}");
    }
    assert_eq!(study.artifacts().await[..2], stored);
}

#[actix::test]
async fn a_busy_search_is_tried_once_more_when_it_is_told_to() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    for (refusal, seconds, searches, outcome) in [
        ((429, ("retry-after", "2"), ""), 2, 2, "found"),
        ((429, ("x-ratelimit-remaining", "5"), r#"{"retryAfter": 2}"#), 2, 2, "found"),
        ((503, ("server", "busy"), ""), 1, 2, "found"),
        ((429, ("x-ratelimit-remaining", "0"), ""), 0, 1, "rate_limited"),
        ((429, ("retry-after", "3600"), ""), 0, 1, "rate_limited"),
        ((401, ("server", "strict"), ""), 0, 1, "failed"),
    ] {
        lab.openalex.refuse_once(refusal);
        let (began, before) = (Instant::now(), lab.openalex.searches().len());
        assert_eq!(study.ask("researcher").await["artifact"]["content"]["search"], outcome);
        assert_eq!(lab.openalex.searches().len() - before, searches, "{refusal:?}");
        assert!(began.elapsed() >= Duration::from_secs(seconds), "{refusal:?}");
    }
}

#[actix::test]
async fn an_empty_variable_turns_the_search_off() {
    let lab = Lab::new();
    // If the variable were ignored, this address would be used, and not the real OpenAlex.
    lab.school.write("organizer.toml", format!("literature.url = '{}'", lab.openalex.url));
    let server = lab.school.set("literature.url", "").run(&[]).serve().await;
    let answer = lab.begin(&server, "s-1").await.ask("researcher").await;
    assert_eq!(answer["artifact"]["content"]["search"], "off");
    assert!(text(&answer["message"]).starts_with("The literature search is turned off"));
    assert!(lab.openalex.searches().is_empty());
    assert!(lab.model.calls().iter().all(|call| call.role != "researcher"));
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
    assert_eq!(article["missing"][1], "Fakeson (2019) is unread. (source not checked)");
}
