//! An acknowledged message is stored once, and comes back byte for byte.

use awc::http::Method;
use chrono::{TimeDelta, Utc};
use futures_util::future::{join, join_all};
use serde_json::{Value, json};

use crate::support::moodle::{CREATE_NOTE, exception};
use crate::support::{Act, Api, Moodle, Node, School, pick, text};

const AWKWARD: [&str; 6] = [
    "Não sei… a inclinação do eixo? 🌍",
    "NUL \0 between, and at the end \0",
    r"The six characters \u0000, and \\u0000",
    "  spaces, a tab\t, CRLF\r\nand a line break\n",
    "e\u{301} is not é; 👩🏽‍🔬; العربية; 日本語; \u{FEFF}\u{FDD0}0\u{FFFF}",
    "'; DROP TABLE chat_messages; -- \"quoted\" $1 %s",
];

fn slots() -> impl Iterator<Item = (i64, &'static str)> {
    (1..=3).flat_map(|turn| [(turn, "student"), (turn, "tutor")])
}

/// Two nodes on PostgreSQL. SQLite has one, so there both are the same.
async fn two_nodes(school: &School) -> (Vec<Node>, [Api; 2]) {
    let mut nodes = vec![school.start().await];
    if school.database.url().is_some() {
        nodes.push(school.start().await);
    }
    let apis = [nodes.first(), nodes.last()].map(|node| Api::clone(node.unwrap()));
    (nodes, apis)
}

#[actix::test]
async fn three_turns_of_portuguese_emoji_and_nul_come_back_byte_for_byte() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    for ((turn, role), content) in slots().zip(AWKWARD) {
        node.say(&id, turn, role, content).await.ok();
    }
    node.reaches(&id, "exported").await;

    let node = node.restart().await;
    assert_eq!(pick(node.session(&id).await["messages"].take(), "content"), json!(AWKWARD));
    let file = std::fs::read(node.school.path(&format!("data/exports/{id}.json"))).unwrap();
    let file: Value = serde_json::from_slice(&file).unwrap();
    for (turn, pair) in AWKWARD.chunks(2).enumerate() {
        assert_eq!(file["conversation"][turn]["student_message"]["content"], pair[0]);
        assert_eq!(file["conversation"][turn]["tutor_response"]["content"], pair[1]);
    }
}

#[actix::test]
async fn nul_survives_in_ids_details_and_metadata_and_is_u_fffd_in_moodle() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let student = json!({ "id": "a\0", "external_id": "5", "name": "n\0", "email": null });
    let id = node.begin(json!({ "student": student })).await;
    let metadata = json!({ "k\0": ["v\0", r"\u0000"], r"k\u0000": 1e-300, "flags": ["f\0"] });
    let message =
        json!({ "turn_number": 1, "role": "student", "content": "c\0", "metadata": metadata });
    node.save(&id, message).await.ok();
    node.finalize(&id).await.ok();

    let session = node.reaches(&id, "exported").await;
    assert_eq!(session["student"], student);
    assert_eq!(session["messages"][0]["flags"], json!(["f\0"]));
    let metadata = json!({ "k\0": ["v\0", r"\u0000"], r"k\u0000": 1e-300 });
    assert_eq!(session["messages"][0]["metadata"], metadata);
    assert_eq!(node.items("/v1/sessions?student_id=a%00").await.len(), 1);
    assert_eq!(node.items("/v1/sessions?student_id=a").await.len(), 0);
    assert!(moodle.notes()[0].text.contains("c\u{FFFD}"));
}

#[actix::test]
async fn a_moodle_error_keeps_its_nul_and_is_never_cut_inside_an_emoji() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    for padding in ["", "a", "aa", "aaa"] {
        let said = format!("\0 \\u0000 {padding}{}", "😀".repeat(400));
        for act in [Act::json(exception("e", "odd", &said)), Act::answer(200, "text/html", &said)] {
            moodle.on(CREATE_NOTE, act);
            let id = node.finish(json!({})).await;
            let message = text(&node.row_reaches(&id, "failed", 1).await["last_error"]["message"]);
            assert!(message.contains("\0 \\u0000 ") && message.contains("😀…"), "{message}");
        }
    }
    moodle.mend();
    node.controls.shift(TimeDelta::minutes(2));
    for session in node.items("/v1/sessions").await {
        node.reaches(&text(&session["session_id"]), "exported").await;
    }
}

#[actix::test]
async fn half_an_emoji_is_refused_with_its_cause() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    let path = format!("/v1/sessions/{id}/messages");
    for half in [r"x\ud83d", r"\ud83dx", r"x\ude00", r"\ud83d\u0041"] {
        let body = format!(r#"{{"role": "student", "turn_number": 1, "content": "{half}"}}"#);
        let message = node.send(Method::POST, &path, body).await.error(400, "VALIDATION_ERROR");
        assert!(message.starts_with("content") && message.contains("surrogate"), "{message}");
    }
    let whole = r#"{"role": "student", "turn_number": 1, "content": "\ud83d\ude00"}"#;
    node.send(Method::POST, &path, whole).await.ok();
    assert_eq!(node.session(&id).await["messages"][0]["content"], "😀");
}

#[actix::test]
async fn an_emoji_split_over_two_chunks_of_a_request_stays_whole() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    let body = r#"{"role": "student", "turn_number": 1, "content": "😀"}"#;
    let bytes = body.bytes().map(|byte| Ok::<_, std::io::Error>(vec![byte].into()));
    let request =
        awc::Client::new().post(format!("http://{}/v1/sessions/{id}/messages", node.address));
    let sent = request
        .bearer_auth(crate::support::ADMIN_KEY)
        .send_stream(futures_util::stream::iter(bytes));
    assert_eq!(sent.await.unwrap().status(), 200);
    assert_eq!(node.session(&id).await["messages"][0]["content"], "😀");
}

#[actix::test]
async fn the_order_holds_with_the_clock_frozen_and_then_stepped_back() {
    let node = School::new().start().await;
    node.controls.freeze(chrono::SubsecRound::trunc_subsecs(Utc::now(), 0));
    for step in [TimeDelta::zero(), TimeDelta::minutes(-10)] {
        let id = node.begin(json!({})).await;
        let contents = slots().map(|(turn, role)| format!("{role} {turn}")).collect::<Vec<_>>();
        for ((turn, role), content) in slots().zip(&contents) {
            node.controls.shift(step);
            node.say(&id, turn, role, content).await.ok();
        }
        let mut session = node.reaches(&id, "exported").await;
        assert_eq!(pick(session["messages"].take(), "content"), json!(contents));
        let saves = pick(node.timeline_events(&id, "message_saved").await, "data");
        assert_eq!(pick(saves, "turn_number"), json!([1, 1, 2, 2, 3, 3]));
    }
}

#[actix::test]
async fn one_tutor_message_twenty_times_at_once_and_after_a_restart_is_one_row() {
    let school = School::new();
    let (nodes, apis) = two_nodes(&school).await;
    let id = apis[0].begin(json!({})).await;
    let replies = join_all((0..20).map(|n| apis[n % 2].say(&id, 1, "tutor", "Why?"))).await;
    let mut replies: Vec<_> = replies.into_iter().map(|reply| reply.ok()).collect();
    drop(apis);
    join_all(nodes.into_iter().map(Node::stop)).await;
    replies.push(school.start().await.say(&id, 1, "tutor", "Why?").await.ok());

    assert_eq!(replies.iter().filter(|reply| reply["duplicate"] == false).count(), 1);
    for reply in &replies {
        assert_eq!(reply["message_id"], replies[0]["message_id"]);
        assert_eq!(reply["interactions_remaining"], 2);
    }
    assert_eq!(school.database.count("chat_messages"), 1);
}

#[actix::test]
async fn ten_last_messages_and_a_finalize_at_once_complete_the_session_once() {
    let moodle = Moodle::up();
    let school = School::new().with(&moodle);
    let school = school.set("export.folder", school.path("out").to_str().unwrap());
    let (_nodes, apis) = two_nodes(&school).await;
    for round in 1..=5 {
        let id = apis[0].begin(json!({ "max_turns": 1 })).await;
        apis[0].say(&id, 1, "student", "The tilt.").await.ok();
        let say = async |n: usize| apis[n % 2].say(&id, 1, "tutor", &format!("Reply {n}")).await;
        let (saves, finalized) = join(join_all((0..10).map(say)), apis[1].finalize(&id)).await;

        let (won, lost): (Vec<_>, Vec<_>) = saves.iter().partition(|save| save.status == 200);
        let finalize_won = finalized.ok()["export_initiated"] == true;
        assert_eq!(won.len() + usize::from(finalize_won), 1);
        assert!(won.iter().all(|save| save.json["export_initiated"] == true));
        assert!(lost.iter().all(|save| save.status == 409), "{lost:?}");
        assert_eq!(apis[0].timeline_events(&id, "message_refused").await.len(), lost.len());

        let mut session = apis[0].reaches(&id, "exported").await;
        assert_eq!(pick(session["exports"].take(), "destination"), json!(["moodle", "folder"]));
        let changes = pick(apis[0].timeline_events(&id, "status_changed").await, "data");
        assert_eq!(pick(changes, "to"), json!(["completed", "exported"]));
        assert_eq!(moodle.notes().len(), round);
    }
}

#[actix::test]
async fn a_double_click_makes_one_session() {
    let school = School::new();
    let (_nodes, apis) = two_nodes(&school).await;
    for round in 0..10 {
        let by_question = json!({ "question": { "id": round, "text": "Why?" } });
        for fields in [by_question, json!({ "session_id": uuid::Uuid::now_v7() })] {
            let replies = join_all((0..4).map(|n| apis[n % 2].create(fields.clone()))).await;
            let mut statuses: Vec<_> = replies.iter().map(|reply| reply.status).collect();
            statuses.sort();
            assert_eq!(statuses, [200, 200, 200, 201]);
            assert!(replies.iter().all(|r| r.json["session_id"] == replies[0].json["session_id"]));
        }
    }
    assert_eq!(school.database.count("chat_sessions"), 20);
}

#[actix::test]
async fn a_students_token_from_one_node_holds_on_another_for_its_own_session_alone() {
    let (_nodes, apis) = two_nodes(&School::new()).await;
    let (own, other) = (apis[0].create(json!({})).await.ok(), apis[0].begin(json!({})).await);
    let (student, own) = (apis[1].holding(&text(&own["session_token"])), text(&own["session_id"]));

    student.say(&other, 1, "student", "Hello").await.error(404, "SESSION_NOT_FOUND");
    let mut message = json!({ "turn_number": 1, "role": "student", "content": "Hello" });
    message["metadata"] = json!({ "ai_probability": 0 });
    student.save(&own, message).await.error(403, "FORBIDDEN");
    assert_eq!(student.say(&own, 1, "student", "Hello").await.ok()["duplicate"], false);
}

#[actix::test]
async fn a_students_message_that_the_tutors_last_overtook_is_in_the_transcript() {
    let moodle = Moodle::up();
    let (_nodes, apis) = two_nodes(&School::new().with(&moodle)).await;
    let id = apis[0].begin(json!({ "max_turns": 1 })).await;
    assert_eq!(apis[0].say(&id, 1, "tutor", "Fast reply").await.ok()["export_initiated"], true);
    let waiting = apis[0].export(&id).await;
    waiting.error(502, "MOODLE_UNAVAILABLE");
    assert_eq!(waiting.json["result"]["queued"], true);

    assert_eq!(apis[1].say(&id, 1, "student", "Late answer").await.ok()["export_initiated"], false);
    apis[0].reaches(&id, "exported").await;
    let note = &moodle.notes()[0].text;
    assert!(note.find("Late answer").unwrap() < note.find("Fast reply").unwrap());
}

#[actix::test]
async fn with_no_analyst_the_mean_probability_is_null() {
    let node = School::new().start().await;
    let id = node.finish(json!({})).await;
    let metrics = node.transcript(&id, "json").await.ok()["metrics"].take();
    assert_eq!(metrics.get("avg_ai_probability"), Some(&Value::Null));
    assert!(!node.transcript(&id, "html").await.text.contains("nalyst"));
}

#[actix::test]
async fn the_database_itself_refuses_an_edit_and_a_second_message_in_a_slot() {
    let node = School::new().start().await;
    node.finish(json!({})).await;
    let database = &node.school.database;
    let refusal = database.execute("UPDATE chat_messages SET content = 'x'").unwrap_err();
    assert!(refusal.to_string().contains("cannot be edited"), "{refusal}");
    let second = database.execute(
        "INSERT INTO chat_messages (id, session_id, turn_number, role, created_at, content)
         SELECT session_id, session_id, 1, role, created_at, 'x' FROM chat_messages LIMIT 1",
    );
    assert!(second.unwrap_err().to_string().to_lowercase().contains("unique"));
}
