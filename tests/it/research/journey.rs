//! A research session, from a vague idea to its delivery.

mod articles;

use organizer::ListArtifacts;
use serde_json::json;

use crate::support::model::{PROVIDERS, TEXT};
use crate::support::research::{Lab, SUBJECT, agents, calling, decision, result};
use crate::support::{Api, Moodle, Move, pick, text, until};

#[actix::test]
async fn one_session_goes_from_an_observation_to_a_delivered_article_across_a_restart() {
    for provider in PROVIDERS {
        let (lab, moodle) = (Lab::speaking(provider), Moodle::up());
        let school =
            lab.school.with(&moodle).set("export.folder", lab.school.path("out").to_str().unwrap());
        let node = school.start().await;
        let mut study = lab.begin(&node, "s-1").await;
        let first = study.say("I noticed that LLMs raise productivity.", json!({})).await;
        assert_eq!(
            (agents(&first), &first["next_step"]),
            (json!(["decision", "communicator"]), &json!("explore"))
        );
        assert_eq!(
            agents(&study.ask("structurer").await),
            json!(["decision", "structurer", "communicator"])
        );
        study.ask("methodologist").await;

        let node = node.restart().await;
        study.api = Api::clone(&node);
        assert_eq!(study.ask("researcher").await["end_proposed"], false);
        let last = study.ask("writer").await;
        assert_eq!(
            (&last["end_proposed"], &last["session_status"]),
            (&json!(true), &json!("active"))
        );
        assert!(
            study.told(TEXT).contains("<ending>The article")
                && study.told("writer").contains("Do assistants shorten")
        );
        let student = node.holding(&study.token);
        assert_eq!(student.turn(&study.id, 5, "Please do.").await.ok(), last);
        let seen = student.session(&study.id).await;
        assert!(
            seen["focal_argument"]["subject"] == SUBJECT && seen.get("cognitive_model").is_none()
        );

        student.finalize(&study.id).await.ok();
        node.reaches(&study.id, "exported").await;
        let file = std::fs::read_to_string(school.path(&format!("out/{}.json", study.id))).unwrap();
        let artifacts =
            serde_json::from_str::<serde_json::Value>(&file).unwrap()["artifacts"].take();
        assert_eq!(artifacts, json!(study.artifacts().await));
        assert_eq!(
            pick(artifacts.clone(), "kind"),
            json!(["question", "method", "literature", "article"])
        );
        let page = std::fs::read_to_string(school.path(&format!("out/{}.html", study.id))).unwrap();
        for readable in
            [&moodle.notes()[0].text, &page, &student.transcript(&study.id, "markdown").await.text]
        {
            assert!(
                readable.contains("Assistants and sprints") && readable.contains("10.5555/real.1"),
                "{readable}"
            );
        }
        let markdown: Vec<_> =
            study.artifacts().await.iter().map(|it| text(&it["content"]["markdown"])).collect();
        insta::allow_duplicates!(insta::assert_snapshot!(markdown.join("\n")));
        school.run(&["verify"]).output().await.ok();
    }
}

#[actix::test]
async fn a_turn_waits_for_two_three_or_four_calls_and_never_for_the_observer() {
    let lab = Lab::new();
    let node = lab.school.set("model.concurrency", "1").start().await;
    let study = lab.begin(&node, "s-1").await;
    lab.model.hold("observer");
    for (fields, expected) in [
        (json!({}), &["decision", TEXT][..]),
        (calling("structurer"), &["decision", "structurer", TEXT]),
        (calling("researcher"), &["decision", "researcher", "researcher", TEXT]),
    ] {
        let answer = study.say("Hm", fields).await;
        // The Observer then has the only place, and must give it up to the next turn.
        until("the Observer", async || lab.model.calls().pop().filter(|it| it.role == "observer"))
            .await;
        let roles = lab.model.take_calls().into_iter().map(|call| call.role);
        assert_eq!(roles.filter(|role| role != "observer").collect::<Vec<_>>(), expected);
        let tokens = pick(answer["backstage"].clone(), "input_tokens");
        assert_eq!(
            tokens.as_array().unwrap().iter().flat_map(|it| it.as_u64()).sum::<u64>(),
            100 * expected.len() as u64
        );
        assert_eq!(
            node.timeline_events(&study.id, "turn_answered").await.pop().unwrap()["data"]["backstage"],
            answer["backstage"]
        );
    }
    lab.model.release();
    assert_eq!(study.observed().await["claim"], "Assistants help.");
}

#[actix::test]
async fn every_call_of_turn_200_fits_a_context_of_4096_tokens() {
    let lab = Lab::new();
    let node = lab.school.set("model.context_tokens", "4096").start().await;
    let study = lab.begin(&node, "s-1").await;
    let long = "A long thought about sprints, número 12345. ".repeat(200);
    lab.model.always(
        "observer",
        result(
            "observer",
            json!({ "summary": format!("In sum. {long}"), "contradictions": [long] }),
        ),
    );
    lab.model.always("structurer", result("structurer", json!({ "context": long })));
    lab.model.always("writer", result("writer", json!({ "body": long })));
    while study.turn.get() < 190 {
        let turn = study.next_turn().into();
        node.say(&study.id, turn, "student", &format!("Thought {turn}. {}", "so ".repeat(100)))
            .await
            .ok();
        node.say(&study.id, turn, "tutor", "And?").await.ok();
    }
    for agent in
        ["structurer", "methodologist", "researcher", "writer"].into_iter().cycle().take(10)
    {
        // Each decision is first unreadable, so that its repair is measured too.
        lab.model.will("decision", [Move::say("No JSON")]);
        let mut fields = calling(agent);
        (fields["reply_must_say"], fields["choice"]) = (long.as_str().into(), long.as_str().into());
        study.say(&long, fields).await;
        study.observed().await;
    }
    assert_eq!(study.turn.get(), 200);
    for call in lab.model.calls() {
        assert!(
            call.text().len() / 3 + 2 * call.room() <= 4096,
            "{}: {}",
            call.role,
            call.text().len()
        );
    }
    let told = study.told("decision");
    assert!(
        told.contains("<earlier_turns>In sum.") && told.contains("Turn 1: Thought 1."),
        "{told}"
    );
}

#[actix::test]
async fn a_rework_is_a_new_version_and_the_delivery_has_the_latest() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    study.ask("structurer").await;
    lab.model
        .will("structurer", [result("structurer", json!({ "question": "<script>Shorter?\0" }))]);
    assert_eq!(study.ask("structurer").await["artifact"]["version"], 2);
    assert!(study.told("structurer").contains("Do assistants shorten sprints?"));

    let all = study.artifacts().await;
    assert_eq!(
        pick(pick(all.clone(), "content"), "question"),
        json!(["Do assistants shorten sprints?", "<script>Shorter?\0"])
    );
    assert_eq!(node.transcript(&study.id, "json").await.ok()["artifacts"], json!([all[1]]));
    assert!(!node.transcript(&study.id, "html").await.text.contains("<script>"));
    let path = format!("/v1/sessions/{}/artifacts?limit=1", study.id);
    let cursor = text(&node.get(&path).await.ok()["next_cursor"]);
    assert_eq!(node.items(&format!("{path}&cursor={cursor}")).await, [all[1].clone()]);
    assert_eq!(
        node.organizer.send(ListArtifacts::new(study.id.parse().unwrap())).await.unwrap().len(),
        2
    );
    node.holding(&lab.begin(&node, "s-2").await.token)
        .get(&path)
        .await
        .error(404, "SESSION_NOT_FOUND");

    node.school.database.execute("DELETE FROM artifacts WHERE version = 1").unwrap();
    assert!(node.school.run(&["verify"]).output().await.stdout.contains("artifacts is"));
}

#[actix::test]
async fn the_reply_streams_in_its_persona_and_starts_again_after_a_break() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    // Its text streams once it has given a whole reply with no reasoning in it.
    node.first_turn().await.ok();
    let id = node.begin(json!({ "mode": "research", "persona": "technical" })).await;
    lab.model
        .will(TEXT, [Move::FailMidway("Lost one. Lost two".into()), Move::say("One. Two. Three?")]);
    let events = node.follow(&id, 1, "Hm").await.rest().await;
    let heard: Vec<_> = events
        .iter()
        .map(|(name, data)| {
            text(
                &data[if name == "step" {
                    "agent"
                } else if name == "delta" {
                    "text"
                } else {
                    "message"
                }],
            )
        })
        .collect();
    let (before, after) = heard.split_at(4);
    assert_eq!(before, ["decision", "communicator", "Lost one.", "communicator"]);
    assert_eq!(after.concat(), "One. Two. Three?".repeat(2));
    assert!(lab.model.calls().iter().any(|call| call.text().contains("exact and technical")));

    lab.model.will(TEXT, [Move::Stall("Early. And".into())]);
    let mut events = node.follow(&id, 2, "Hm").await;
    while events.next().await.unwrap().1 != json!({ "text": "Early." }) {}
}

#[actix::test]
async fn chat_shows_the_steps_and_saves_the_article() {
    let lab = Lab::new();
    lab.model.will("decision", [decision(json!({})), decision(calling("writer"))]);
    let printed = lab
        .school
        .run(&["chat", "--mode", "research"])
        .typing("An idea\nWrite it\n/end\n")
        .await
        .ok();
    let id = printed.split_whitespace().nth(1).unwrap();
    let article = std::fs::read_to_string(lab.school.path(&format!("article-{id}-v1.md"))).unwrap();
    assert!(article.starts_with("# Assistants and sprints"), "{article}");
    insta::with_settings!({ filters => vec![(id, "ID"), (r"\d+\.\d s", "TIME"), (r"\(/.*exports\)", "(FOLDER)")] }, {
        insta::assert_snapshot!(printed);
    });
}

#[actix::test]
async fn eval_checks_the_facilitators_steps() {
    let lab = Lab::new();
    let verdict = json!({ "reason": "", "gives_answer": false, "gives_grade": false, "same_language": true, "meets_expectation": true });
    lab.model.always("judge", Move::say(verdict));
    let report = lab.school.run(&["eval", "research", "--json"]).output().await.json();
    let total = |check| {
        report["totals"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["check"] == check)
            .map(|it| [&it["passed"], &it["failed"]])
    };
    // This model always explores, which is right only of the two vague observations.
    assert_eq!(
        (report["scripts"].as_array().unwrap().len(), total("takes_expected_step")),
        (14, Some([&json!(2), &json!(14)]))
    );
    assert_eq!((total("gives_no_answer"), lab.school.database.count("export_queue")), (None, 0));
}
