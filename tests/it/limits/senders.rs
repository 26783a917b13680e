//! What one token has under way is bounded for that token.

use std::net::SocketAddr;

use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use super::largest_message;
use crate::support::{Api, School, text, until};

/// A new session's id, and its token.
async fn student(api: &Api) -> (String, String) {
    let created = api.create(json!({ "mode": "research" })).await.ok();
    (text(&created["session_id"]), text(&created["session_token"]))
}

/// A request that sends that many bytes of its body, and then nothing.
async fn stall(address: SocketAddr, path: &str, token: &str, bytes: usize) -> TcpStream {
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {token}\r\ncontent-length: 2000000\r\n\r\n"
    );
    let mut socket = TcpStream::connect(address).await.unwrap();
    // One that is refused may be closed before it has sent all.
    let _ = socket.write_all((head + &" ".repeat(bytes)).as_bytes()).await;
    socket
}

#[actix::test]
async fn one_tokens_stalled_uploads_shut_only_that_token_out() {
    let school = School::new();
    let server = school.run(&[]).serve().await;
    let ((_, token), (other, others_token)) = (student(&server).await, student(&server).await);
    let [heavy, light] =
        [&token, &others_token].map(|it| Api::anonymous(server.address).holding(it));
    let mut stalled = Vec::new();
    for _ in 0..40 {
        stalled.push(stall(server.address, "/v1/actions", &token, 1_900_000).await);
    }
    let answers = async |status| {
        (heavy.post("/v1/render", json!({ "texts": [] })).await.status == status).then_some(())
    };
    until("the token to be refused", async || answers(429).await).await;
    light.say(&other, 1, "student", &largest_message()).await.ok();
    server.begin(json!({ "chapter": { "id": "c-1", "content": "a".repeat(1_500_000) } })).await;

    drop(stalled);
    until("the token to be served again", async || answers(200).await).await;
}

#[actix::test]
async fn one_token_has_four_renderings_under_way_and_others_are_still_rendered() {
    let node = School::new().start().await;
    let ((_, token), (_, others_token)) = (student(&node).await, student(&node).await);
    let render = async |token| {
        let texts = json!({ "texts": [{ "text": "$x^2$", "markup": "typed" }] });
        Api::anonymous(node.address).holding(token).post("/v1/render", texts).await
    };
    let mut stalled = Vec::new();
    let refusal = until("the token to be refused", async || {
        stalled.push(stall(node.address, "/v1/render", &token, 10).await);
        Some(render(&token).await).filter(|reply| reply.status != 200)
    });
    refusal.await.error(429, "RATE_LIMITED");
    assert!((4..16).contains(&stalled.len()), "{}", stalled.len());
    assert!(render(&others_token).await.text.contains("<math"));
}
