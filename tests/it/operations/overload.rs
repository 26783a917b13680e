//! Far more work than the server can take, and input far past its limits.

use awc::http::Method;
use futures_util::future::join_all;
use futures_util::stream::{self, FuturesUnordered, StreamExt};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::{ADMIN_KEY, School, Server, until};

#[track_caller]
fn assert_memory_under(server: &Server, megabytes: u64) {
    if cfg!(target_os = "linux") {
        let peak = server.peak_memory().unwrap() / 1_000_000;
        assert!(peak < megabytes, "{peak} MB");
    }
}

#[actix::test]
async fn behind_a_stalled_database_callers_get_overloaded_in_bounded_memory_and_it_recovers() {
    let school = School::new();
    let server = school.run(&[]).serve().await;
    let ids = join_all((0..50).map(|_| server.begin(json!({ "mode": "research" })))).await;
    let mut stall = school.database.connect();
    let lock = school.database.url().map_or("BEGIN IMMEDIATE", |_| "BEGIN; LOCK chat_sessions");
    stall.batch_execute(lock).unwrap();

    // 750 MB in all, from 400 connections.
    let body =
        format!(r#"{{"role": "student", "turn_number": 1, "content": "{}"}}"#, "a".repeat(250_000));
    let paths: Vec<_> = ids.iter().map(|id| format!("/v1/sessions/{id}/messages")).collect();
    let saves =
        stream::iter(0..3000).map(|n| server.send(Method::POST, &paths[n % 50], body.clone()));
    let mut overloaded = 0;
    for reply in saves.buffer_unordered(400).collect::<Vec<_>>().await {
        let is_overloaded = reply.json["error"]["code"] == "OVERLOADED";
        reply.error(503, if is_overloaded { "OVERLOADED" } else { "DB_ERROR" });
        assert_eq!(reply.header("retry-after"), Some("1"));
        overloaded += u32::from(is_overloaded);
    }
    assert!(overloaded > 0);
    server.get("/healthz").await.ok();
    assert_memory_under(&server, 400);

    drop(stall);
    let save =
        async || (server.say(&ids[0], 2, "student", "Back").await.status == 200).then_some(());
    until("a save", save).await;
    school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn uploads_that_never_end_keep_no_ordinary_message_out() {
    let server = School::new();
    let (server, _school) = (server.run(&[]).serve().await, server);
    let id = server.begin(json!({ "mode": "research" })).await;
    let head = format!(
        "POST /v1/actions HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {ADMIN_KEY}\r\ncontent-length: 2000000\r\n\r\n"
    );
    let upload = async || {
        let mut socket = TcpStream::connect(server.address).await.unwrap();
        socket.write_all((head.clone() + &" ".repeat(1_900_000)).as_bytes()).await.unwrap();
        socket
    };
    let _open: Vec<_> = (0..200).map(|_| upload()).collect::<FuturesUnordered<_>>().collect().await;
    server.say(&id, 1, "student", "Ordinary").await.ok();
    assert_memory_under(&server, 250);
}

#[actix::test]
async fn input_far_past_a_limit_is_refused_without_being_held() {
    let school = School::new();
    let server = school.run(&[]).after("ulimit -d 2000000").serve().await;
    for framing in
        ["content-length: 100000000000\r\n\r\n", "transfer-encoding: chunked\r\n\r\nFFFFFFFF\r\n"]
    {
        let head = format!(
            "POST /v1/sessions HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {ADMIN_KEY}\r\n{framing}"
        );
        let (mut replies, mut request) =
            TcpStream::connect(server.address).await.unwrap().into_split();
        request.write_all(head.as_bytes()).await.unwrap();
        let endless =
            actix::spawn(async move { while request.write_all(&[b' '; 4096]).await.is_ok() {} });
        let mut status = [0; 12];
        replies.read_exact(&mut status).await.unwrap();
        assert_eq!(&status, b"HTTP/1.1 413");
        endless.abort();
    }
    let crowded =
        format!(r#"{{"student_id": "s", "extra": [{}1]}}"#, r#"{"a":1},"#.repeat(250_000));
    let refusal =
        server.send(Method::POST, "/v1/sessions", crowded).await.error(413, "PAYLOAD_TOO_LARGE");
    assert!(refusal.contains("100000 JSON values"), "{refusal}");
    server.begin(json!({ "question": { "text": "{,[\\\"".repeat(100_000) } })).await;
    assert_memory_under(&server, 150);
}
