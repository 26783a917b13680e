//! Reading and delivering large sessions takes memory in proportion, and they take turns.
#![cfg(target_os = "linux")]

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;

use super::{filled, large_session, largest_message};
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

#[actix::test]
async fn each_way_of_reading_a_full_session_takes_at_most_five_times_its_size() {
    let school = School::new();
    let id = large_session(&*school.run(&[]).serve().await, 32).await;
    for path in ["", "/transcript", "/transcript?format=markdown", "/transcript?format=html"] {
        let server = warm_server(&school).await;
        let read = async { server.get(&format!("/v1/sessions/{id}{path}")).await.ok() };
        let times = growth(&server, read).await;
        assert!(times <= 5.0, "{path}: {times}");
    }
}

#[actix::test]
async fn each_way_of_delivering_one_does_too() {
    let (moodle, inbox) = (Moodle::up(), Inbox::up());
    for (place, school) in [
        ("folder", School::new()),
        ("webhook", School::new().posting_to(&inbox)),
        ("moodle", School::new().with(&moodle)),
    ] {
        let id = filled(&*school.run(&[]).serve().await, json!({ "max_turns": 16 }), 31).await;
        let server = warm_server(&school).await;
        let deliver = async {
            server.say(&id, 16, "tutor", &largest_message()).await.ok();
            is_delivered(&school, &id).await;
        };
        let times = growth(&server, deliver).await;
        assert!(times <= 5.0, "{place}: {times}");
    }
}

#[actix::test]
async fn many_reads_and_deliveries_of_full_sessions_at_once_fit_under_a_cap_of_400_mb() {
    let (school, inbox) = (School::new(), Inbox::up());
    let server = school.posting_to(&inbox).run(&[]).after("ulimit -d 400000").serve().await;
    let ids = join_all((0..6).map(|_| large_session(&server, 32))).await;
    server.steer("pause", json!({})).await.ok();
    join_all(ids.iter().map(async |id| server.finalize(id).await.ok())).await;
    server.steer("resume", json!({})).await.ok();
    join_all(ids.iter().cycle().take(18).map(async |id| drop(server.session(id).await))).await;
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
    assert!(sockets[1..].iter().all(|socket| socket.try_read(&mut [0]).is_err()));

    drop(sockets);
    Api::anonymous(node.address).holding(&token).get("/chat/view").await.ok();
}
