//! More turns than the model can answer.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::Duration;

use futures_util::future::{join, join_all};
use futures_util::{StreamExt, stream};
use serde_json::json;

use crate::support::model::{DIAGNOSIS, TEXT};
use crate::support::{Api, Events, Model, Move, School, until};

/// However slow the machine is, none of its turns runs out of time.
fn patient(model: &Model) -> School {
    School::new().taught_by(model).set("model.timeout", "1h")
}

async fn begin(api: &Api, student: impl ToString, course: &str) -> String {
    let (student, chapter) =
        (json!({ "id": student.to_string() }), json!({ "id": "c", "course_id": course }));
    api.begin(json!({ "student": student, "chapter": chapter, "question": { "text": "Why?" } }))
        .await
}

/// Sends each session's first turn, each once the one before is in line or has begun.
async fn line_up(api: &Api, turns: &[(String, &str)]) -> Vec<Events> {
    let mut streams = Vec::new();
    for (id, content) in turns {
        let mut events = api.follow(id, 1, content).await;
        while events.next().await.unwrap().0 == ":" {}
        streams.push(events);
    }
    streams
}

#[actix::test]
async fn each_turn_that_uses_the_model_is_finished_and_the_others_are_told_when_to_come_back() {
    let model = Model::up();
    let school = School::new().taught_by(&model).set("model.concurrency", "4");
    let node = school.set("model.timeout", "50s").set("model.idle_timeout", "50s").start().await;
    let ids = join_all((0..200).map(|student| begin(&node, student, "1"))).await;

    // The longer the model takes, the fewer of those in line it can answer in time.
    model.hold(DIAGNOSIS);
    let ended = Cell::new(0);
    let turn = async |id| {
        let reply = node.turn(id, 1, "Because.").await;
        if ended.replace(ended.get() + 1) == 50 {
            model.release();
        }
        reply
    };
    let replies = join_all(ids.iter().map(String::as_str).map(turn)).await;

    let (answered, told): (Vec<_>, Vec<_>) = replies.iter().partition(|it| it.status == 200);
    assert!(answered.len() >= 5 && told.len() > 50, "{} and {}", answered.len(), told.len());
    assert_eq!(model.readings(DIAGNOSIS).len(), answered.len());
    let mut waits = BTreeSet::new();
    for reply in told {
        assert!(reply.error(503, "OVERLOADED").contains("Your message is safe"));
        waits.insert(reply.header("retry-after").unwrap().parse::<u64>().unwrap());
    }
    assert!(waits.len() >= 3, "{waits:?}");
    assert_eq!(node.school.database.count("chat_messages WHERE role = 'student'"), 200);
    node.shows(|it| it["alerts"].to_string().contains("model_overloaded")).await;

    for id in ids.iter().step_by(10) {
        node.turn(id, 1, "Because.").await.ok();
    }
}

#[actix::test]
async fn a_turn_makes_all_its_calls_before_the_next_begins_and_no_course_or_student_crowds_others_out()
 {
    let model = Model::up();
    let node = patient(&model).set("model.concurrency", "1").start().await;
    let mut turns = Vec::new();
    for (student, course, content) in [
        ("first", "large", "<1>"),
        ("eager", "large", "<2>"),
        ("eager", "large", "<6>"),
        ("patient", "large", "<4>"),
        ("one", "small", "<3>"),
        ("two", "small", "<5>"),
    ] {
        turns.push((begin(&node, student, course).await, content));
    }
    model.hold(DIAGNOSIS);
    let streams = line_up(&node, &turns).await;
    model.release();
    join_all(streams.into_iter().map(Events::rest)).await;

    let mut calls = [model.calls(), model.readings(DIAGNOSIS)].concat();
    calls.sort_by_key(|call| call.at);
    let whose = |text: String| (1..=6).find(|number| text.contains(&format!("{number}>"))).unwrap();
    let order: Vec<_> = calls.iter().map(|call| whose(call.text())).collect();
    assert_eq!(order, [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]);
}

#[actix::test]
async fn while_the_model_hangs_every_message_is_stored() {
    let model = Model::up();
    let node = patient(&model).start().await;
    let ids = stream::iter(0..1100).map(|student| begin(&node, student, "1"));
    let ids: Vec<_> = ids.buffered(100).collect().await;
    model.hold(DIAGNOSIS);
    let streams = stream::iter(&ids).map(|id| node.follow(id, 1, "Because."));
    let streams: Vec<_> = streams.buffered(100).collect().await;
    assert_eq!(node.school.database.count("chat_messages"), 1100);
    assert!(model.readings(DIAGNOSIS).len() <= 32);
    drop(streams);
}

#[actix::test]
async fn after_a_429_all_turns_share_one_wait_and_one_call_tries_before_the_others() {
    let model = Model::up();
    let node = patient(&model).set("model.concurrency", "100").start().await;
    let ids = join_all((0..60).map(|student| begin(&node, student, "1"))).await;
    model.will(DIAGNOSIS, vec![Move::limit("1"); 61]);
    model.hold(DIAGNOSIS);
    let refuse_together = async {
        until("every call", async || (model.readings(DIAGNOSIS).len() == 60).then_some(())).await;
        let refused_at = std::time::Instant::now();
        model.release();
        refused_at
    };
    let (replies, refused_at) =
        join(join_all(ids.iter().map(|id| node.turn(id, 1, "Hm"))), refuse_together).await;

    assert!(replies.iter().all(|reply| reply.status == 200));
    let (calls, second) = (model.readings(DIAGNOSIS), Duration::from_secs(1));
    assert_eq!((calls.len(), model.calls().iter().filter(|it| it.role == TEXT).count()), (121, 60));
    assert!(calls[60].at >= refused_at + second && calls[61].at >= calls[60].at + second);
}

#[actix::test]
async fn a_wait_that_no_turn_could_sit_out_holds_for_everybody_once_the_provider_has_repeated_it() {
    let model = Model::up();
    model.always(DIAGNOSIS, Move::limit("86400"));
    let node = School::new().taught_by(&model).start().await;
    for _ in 0..2 {
        node.first_turn().await.error(502, "MODEL_UNAVAILABLE");
    }
    let told = node.first_turn().await;
    told.error(503, "OVERLOADED");
    let wait: u64 = told.header("retry-after").unwrap().parse().unwrap();
    assert!((180..=435).contains(&wait), "{wait}");
    assert_eq!(model.readings(DIAGNOSIS).len(), 2);
}
