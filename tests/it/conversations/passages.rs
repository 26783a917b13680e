//! What a call is shown of a long chapter.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::model::{Call, TEXT};
use crate::support::research::Lab;
use crate::support::{Move, text};

/// A passage, a question about it, and the words of the passage that answer that.
const FACTS: [(&str, &str, &str); 6] = [
    (
        "The lighthouse keeper trimmed the wick every four hours, because soot dimmed the lens.",
        "Why did they keep trimming wicks at the lighthouse?",
        "soot dimmed the lens",
    ),
    (
        "Salt was carried inland on mules. The caravans set out at night, to spare the animals the heat.",
        "when did the salt caravan leave",
        "set out at night",
    ),
    (
        "As abelhas comunicam a direção das flores por meio de uma dança em forma de oito.",
        "Como uma abelha comunica onde estao as flores?",
        "forma de oito",
    ),
    (
        "In 1887 the bridge over the river fell. Its iron had grown brittle in the frost.",
        "What happened to the bridge in 1887?",
        "brittle in the frost",
    ),
    (
        "Evaporation cools the clay jar, since the water takes its heat along as it goes.",
        "I don't get how evaporating makes a jar cool",
        "takes its heat along",
    ),
    ("大熊猫每天要吃十二个小时的竹子。", "大熊猫吃什么？", "十二个小时"),
];

const QUESTION: &str = "Why is summer warm?";
const ON_QUESTION: &str = "Summer is warm since the sun then stands high, and its light is steep.";

/// About 1.4 MB of paragraphs that share the questions' plainer words, with the facts spread over it.
fn book() -> String {
    let words: Vec<_> = "the a of in was they did keep leave water river heat night iron animals town \
        market harvest road winter mill grain people made carried built over every when happened cool"
        .split_whitespace()
        .collect();
    let mut random = fastrand::Rng::with_seed(7);
    let mut sentence =
        || (0..12).map(|_| words[random.usize(..words.len())]).collect::<Vec<_>>().join(" ");
    let mut paragraphs: Vec<String> =
        (0..3500).map(|_| (0..6).map(|_| sentence() + ".").collect::<Vec<_>>().join(" ")).collect();
    for (place, fact) in FACTS.iter().map(|it| it.0).chain([ON_QUESTION]).enumerate() {
        paragraphs[499 * (place + 1)] += &format!(" {fact}");
    }
    paragraphs.join("\n\n")
}

/// All that the call has between `<chapter>` tags, on one line.
fn chapter_in(call: &Call) -> String {
    let text = call.text();
    let parts = text.split("<chapter>").skip(1).filter_map(|it| it.split_once("</chapter>"));
    parts.flat_map(|(part, _)| part.split_whitespace()).collect::<Vec<_>>().join(" ")
}

fn session(mode: &str, content: &str) -> Value {
    json!({ "mode": mode, "max_turns": (mode == "socratic").then_some(20), "question": { "text": QUESTION },
        "chapter": { "id": "c", "content": content } })
}

#[actix::test]
async fn each_call_has_the_passage_with_the_answer_within_4000_tokens_however_the_lines_are_broken()
{
    let book = book();
    let one_line = book.replace('\n', " ");
    let pieces: Vec<_> = one_line.split_whitespace().collect();
    let short_lines = pieces.chunks(5).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n");
    let lab = Lab::new();
    let node = lab.school.set("model.context_tokens", "1000000").start().await;
    for content in [book, one_line, short_lines] {
        for mode in ["socratic", "research"] {
            let id = node.begin(session(mode, &content)).await;
            for (turn, (_, question, answer)) in (1..).zip(FACTS) {
                node.turn(&id, turn, question).await.ok();
                let mut calls = lab.model.take_calls();
                assert!(calls.iter().all(|call| chapter_in(call).len() <= 3 * 4000));
                // The Observer's call may be that of the turn before.
                calls.retain(|call| call.role != "observer");
                assert!(!calls.is_empty());
                for shown in calls.iter().map(chapter_in) {
                    assert!(
                        shown.contains(answer) && shown.contains(ON_QUESTION),
                        "{mode}: {question}"
                    );
                }
            }
        }
    }
}

#[actix::test]
async fn a_follow_up_keeps_the_passage_that_is_being_talked_of_also_with_no_question() {
    let (lab, (_, question, answer)) = (Lab::new(), FACTS[0]);
    let node = lab.school.start().await;
    let chapter = json!({ "id": "c", "content": book() });
    let id = node.begin(json!({ "mode": "research", "question": null, "chapter": chapter })).await;
    node.turn(&id, 1, question).await.ok();
    node.turn(&id, 2, "Why is that?").await.ok();
    let reply = lab.model.calls().into_iter().rfind(|call| call.role == TEXT).unwrap();
    assert!(chapter_in(&reply).contains(answer));
}

#[actix::test]
async fn the_questions_passages_stay_in_the_cached_beginning_and_the_turns_own_come_after_it() {
    for (mode, role) in [("socratic", TEXT), ("research", "decision")] {
        let lab = Lab::speaking("anthropic");
        let node = lab.school.start().await;
        let id = node.begin(session(mode, &book())).await;
        for (turn, (_, question, _)) in (1..).zip(&FACTS[..3]) {
            node.turn(&id, turn, question).await.ok();
        }
        let mut earlier = String::new();
        let calls: Vec<_> = lab.model.calls().into_iter().filter(|it| it.role == role).collect();
        for (call, (_, _, answer)) in calls.iter().zip(FACTS) {
            let messages =
                call.body["messages"].as_array().unwrap().iter().map(|it| &it["content"]);
            let all = [&call.body["system"]].into_iter().chain(messages);
            let blocks: Vec<_> = all.flat_map(|it| it.as_array().unwrap()).collect();
            let end = blocks.iter().rposition(|it| it["cache_control"].is_object()).unwrap();
            let cached: String = blocks[..=end].iter().map(|it| text(&it["text"])).collect();
            assert!(cached.starts_with(&earlier) && cached.len() > earlier.len(), "{mode}");
            assert!(cached.contains(ON_QUESTION) && !cached.contains(answer), "{mode}");
            earlier = cached;
        }
        assert_eq!(calls.len(), 3);
    }
}

#[actix::test]
async fn a_class_that_begins_at_once_has_its_chapter_indexed_once() {
    let (lab, book) = (Lab::new(), book());
    let server = lab.school.run(&[]).serve().await;
    let mut sessions = Vec::new();
    for mode in ["socratic", "research"].repeat(4) {
        sessions.push(server.begin(session(mode, &book)).await);
    }
    for turn in 1..=2 {
        for reply in join_all(sessions.iter().map(|id| server.turn(id, turn, FACTS[0].1))).await {
            reply.ok();
        }
    }
    let log = server.terminate().await.log();
    assert_eq!(log.iter().filter(|line| line["action"] == "chapter_indexed").count(), 1);
}

#[actix::test]
async fn a_link_or_a_title_from_anywhere_in_a_long_chapter_may_still_be_repeated() {
    let said = "Read \"Glaciers Of The Southern Andes\" at https://ice.example.org/andes today.";
    let lab = Lab::new();
    let node = lab.school.start().await;
    let id = node.begin(session("research", &format!("{}\n\n{said}", book()))).await;
    lab.model.will(TEXT, [Move::say(said), Move::say(said.replace("ndes", "lps"))]);
    assert_eq!(node.turn(&id, 1, FACTS[0].1).await.ok()["message"], said);
    let other = text(&node.turn(&id, 2, FACTS[0].1).await.ok()["message"]);
    assert!(!other.contains("example.org") && other.contains("not checked"), "{other}");
}
