//! Reading and delivering large sessions takes memory in proportion, and they take turns.
#![cfg(target_os = "linux")]

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;

use super::{LARGEST_MESSAGE, filled, large_session};
use crate::support::{Api, Inbox, Moodle, School, Server, text, until};

const FULL: u64 = 8 << 20;

/// How many full sessions' worth the server's peak memory grows by while `work` runs.
async fn growth(server: &Server, work: impl Future) -> f64 {
    let before = server.peak_memory().unwrap();
    work.await;
    (server.peak_memory().unwrap() - before) as f64 / FULL as f64
}

/// A new server, which has done all the same things for a small session.
async fn warm_server(school: &School) -> Server {
    let server = school.run(&[]).serve().await;
    let id = server.finish(json!({})).await;
    server.reaches(&id, "exported").await;
    server.transcript(&id, "html").await.ok();
    server
}

async fn is_delivered(school: &School, id: &str) {
    let row = format!("chat_sessions WHERE id = '{id}' AND status = 'exported'");
    until("a delivery", async || (school.database.count(&row) == 1).then_some(())).await;
}

/// Six times as long in JSON.
const CONTROL: &str = "\u{1}";
/// Three times as long in a form.
const CYRILLIC: &str = "свет";

fn message_of(piece: &str) -> String {
    "XYZZY".to_owned() + &piece.repeat((LARGEST_MESSAGE - 8) / piece.len())
}

/// A session that is full but for its last message.
async fn session_of(school: &School, piece: &str) -> String {
    let server = school.run(&[]).serve().await;
    filled(&server, json!({ "max_turns": 16 }), (31, &message_of(piece))).await
}

#[actix::test]
async fn each_way_of_reading_a_full_session_takes_at_most_five_times_its_size() {
    let school = School::new();
    for (piece, paths) in [
        (CONTROL, ["", "/transcript"]),
        (CYRILLIC, ["/transcript?format=markdown", "/transcript?format=html"]),
    ] {
        let id = session_of(&school, piece).await;
        for path in paths {
            let server = warm_server(&school).await;
            let read = async {
                let reply = server.get(&format!("/v1/sessions/{id}{path}")).await;
                assert_eq!((reply.status, reply.text.matches("XYZZY").count()), (200, 31));
            };
            let times = growth(&server, read).await;
            assert!(times <= 5.0, "{path}: {times}");
        }
    }
}

#[actix::test]
async fn each_way_of_delivering_one_does_too() {
    let (moodle, inbox) = (Moodle::up(), Inbox::up());
    for (place, piece, school) in [
        ("folder", CYRILLIC, School::new()),
        ("webhook", CONTROL, School::new().posting_to(&inbox)),
        ("moodle", CYRILLIC, School::new().with(&moodle)),
    ] {
        let id = session_of(&school, piece).await;
        let server = warm_server(&school.set("export.timeout", "5m")).await;
        let deliver = async {
            server.say(&id, 16, "tutor", &message_of(piece)).await.ok();
            is_delivered(&school, &id).await;
        };
        let times = growth(&server, deliver).await;
        assert!(times <= 5.0, "{place}: {times}");
    }
    for document in [inbox.posts().pop().unwrap().body, moodle.notes().pop().unwrap().text] {
        assert_eq!(document.matches("XYZZY").count(), 32);
    }
}

#[actix::test]
async fn a_failed_delivery_stores_no_copy_of_a_large_session_and_the_queue_still_shows_it() {
    let inbox = Inbox::up();
    inbox.answer(500);
    let node = School::new().posting_to(&inbox).start().await;
    let id = large_session(&node, 2).await;
    node.finalize(&id).await.ok();
    node.row_reaches(&id, "failed", 1).await;
    assert_eq!(node.school.database.count("export_queue WHERE payload IS NOT NULL"), 0);
    assert!(node.items("/v1/admin/queue").await[0]["payload"] == inbox.posts()[0].json["data"]);
}

#[actix::test]
async fn many_reads_and_deliveries_of_full_sessions_at_once_fit_under_a_cap_of_400_mb() {
    let (school, inbox) = (School::new(), Inbox::up());
    let school = school.posting_to(&inbox).set("export.timeout", "5m");
    let server = school.run(&[]).after("ulimit -d 400000").serve().await;
    let ids = join_all((0..6).map(|_| large_session(&server, 32))).await;
    server.steer("pause", json!({})).await.ok();
    for id in &ids {
        server.finalize(id).await.ok();
    }
    server.steer("resume", json!({})).await.ok();
    // On a slow machine, the last in line are told to come back.
    let read = async |id| {
        let status = async || server.get(&format!("/v1/sessions/{id}")).await.status;
        until("a read", async || Some(status().await).filter(|status| *status != 503)).await
    };
    assert_eq!(join_all(ids.iter().cycle().take(12).map(read)).await, [200; 12]);
    join_all(ids.iter().map(|id| is_delivered(&school, id))).await;
    assert_eq!(school.database.count("export_queue WHERE retry_count > 0"), 0);
}

#[actix::test]
async fn a_token_that_never_takes_its_answers_holds_one_turn_and_others_read_on() {
    let node = School::new().start().await;
    let (id, other) = (large_session(&node, 32).await, large_session(&node, 32).await);
    let token = text(&node.create(json!({ "session_id": id })).await.ok()["session_token"]);
    let request =
        format!("GET /chat/view HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {token}\r\n\r\n");
    let mut sockets = Vec::new();
    for _ in 0..6 {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(4096).unwrap();
        let mut socket = socket.connect(node.address).await.unwrap();
        socket.write_all(request.as_bytes()).await.unwrap();
        if sockets.is_empty() {
            socket.read_exact(&mut [0; 12]).await.unwrap();
        }
        sockets.push(socket);
    }
    node.session(&other).await;
    node.session(&id).await;
    for socket in &sockets[1..] {
        let mut status = [0; 12];
        assert!(socket.try_read(&mut status).is_err() || &status == b"HTTP/1.1 503");
    }

    drop(sockets);
    Api::anonymous(node.address).holding(&token).get("/chat/view").await.ok();
}
