//! A turn of a long research session reads a bounded part of it, and Memory still has it all.

use serde_json::json;

use super::largest_message;
use crate::support::Move;
use crate::support::model::TEXT;
use crate::support::research::{Lab, decision};

#[actix::test]
async fn a_turn_reads_only_the_beginnings_of_early_messages_and_memory_finds_the_rest() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let mut filler = largest_message();
    filler.truncate(200_000);
    let first =
        format!("See https://early.example/a first. {filler} Quasars: https://late.example/b");
    for text in [&first, &filler, &filler, &filler, &filler, &filler] {
        let turn = study.next_turn().into();
        node.say(&study.id, turn, "student", text).await.ok();
        node.say(&study.id, turn, "tutor", "Go on.").await.ok();
    }

    lab.model
        .will(TEXT, [Move::say("Read https://early.example/a and https://late.example/b too.")]);
    let reply = study.say("What next?", json!({})).await["message"].to_string();
    assert!(reply.contains("early.example") && !reply.contains("late.example"), "{reply}");
    assert!(study.told("decision").contains("Turn 1: See https://early.example/a"));

    lab.model
        .will("decision", [decision(json!({ "consult": "memory", "memory_keywords": "quasars" }))]);
    study.say("What did I say?", json!({})).await;
    assert!(study.told("decision").contains("Quasars: https://late.example/b"));
}

#[actix::test]
async fn a_message_that_was_indexed_only_in_part_is_finished_by_the_next_search() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let (study, database) = (lab.begin(&node, "s-1").await, &node.school.database);
    study.say(&"Light falls on the Earth. ".repeat(2000), json!({})).await;
    let consult = || decision(json!({ "consult": "memory", "memory_keywords": "light" }));
    let passages = || database.count("memories WHERE turn_number = 1 AND kind = 'student'");

    database.refuse_inserts("memories", "NEW.part = 60");
    lab.model.will("decision", [consult()]);
    node.turn(&study.id, 2, "What did I say?").await.error(503, "DB_ERROR");
    assert_eq!(passages(), 50);

    database.accept_inserts("memories");
    lab.model.will("decision", [consult()]);
    node.turn(&study.id, 2, "What did I say?").await.ok();
    assert!(passages() > 80);
}
