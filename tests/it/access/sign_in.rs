//! The dashboard's page, and the cookie that it signs in with.

use chrono::TimeDelta;
use serde_json::json;

use crate::support::{ADMIN_KEY, Api, Node, School, until};

/// A browser that has signed in with `key`.
async fn browser(node: &Node, key: &str) -> Api {
    let reply = node.holding(key).post("/v1/admin/sign-in", json!({})).await;
    let cookie = reply.header("set-cookie").unwrap();
    assert!(cookie.contains("HttpOnly; SameSite=Strict") && !cookie.contains(key), "{cookie}");
    Api::anonymous(node.address)
        .with("cookie", &format!("other=é; {}", cookie.split(';').next().unwrap()))
}

async fn status_of(browser: &Api) -> u16 {
    browser.with("x-requested-with", "dashboard").get("/v1/admin/queue").await.status
}

async fn is_signed_out(browser: &Api) {
    until("a sign-in to end", async || (status_of(browser).await == 401).then_some(())).await;
}

#[actix::test]
async fn the_cookie_counts_only_in_the_dashboards_own_requests() {
    let node = School::new().set("allowed_origins", "*").start().await;
    let browser = browser(&node, ADMIN_KEY).await;
    assert_eq!(status_of(&browser).await, 200);
    // Another origin's form, or its script, to which CORS would give no credentials.
    browser.steer("pause", json!({})).await.error(401, "UNAUTHORIZED");
    let foreign = browser.with("origin", "http://127.0.0.1:1");
    assert_eq!(foreign.get("/healthz").await.header("access-control-allow-credentials"), None);
    assert_eq!(foreign.try_watch("").await.err(), Some(401));
    browser.with("origin", &format!("http://{}", node.address)).watch().await;

    let own = browser.with("x-requested-with", "dashboard");
    own.post("/v1/admin/sign-in", json!({})).await.error(401, "UNAUTHORIZED");
    let by_https = node.with("origin", "https://tutor.example.invalid");
    assert!(
        by_https
            .post("/v1/admin/sign-in", json!({}))
            .await
            .header("set-cookie")
            .unwrap()
            .ends_with("; Secure")
    );
}

#[actix::test]
async fn a_sign_in_ends_with_its_sign_out_its_key_or_its_week() {
    let node = School::new().start().await;
    let key = async |role| node.school.run(&["key", "create", "--role", role]).output().await.ok();
    let agent = node.holding(key("agent").await.trim());
    agent.post("/v1/admin/sign-in", json!({})).await.error(403, "FORBIDDEN");

    let admin = key("admin").await;
    let (leaving, revoked) = (browser(&node, ADMIN_KEY).await, browser(&node, admin.trim()).await);
    let staying = browser(&node, ADMIN_KEY).await;
    assert_eq!((status_of(&leaving).await, status_of(&revoked).await), (200, 200));
    leaving.with("x-requested-with", "dashboard").post("/v1/admin/sign-out", json!({})).await.ok();
    assert_eq!(status_of(&leaving).await, 401);
    node.school.run(&["key", "revoke", admin.trim()]).output().await.ok();
    is_signed_out(&revoked).await;

    for (admin_key, status) in [(ADMIN_KEY, 200), ("another-admin-key", 401)] {
        let (other, mut moved) =
            (node.school.set("admin_key", admin_key).start().await, staying.clone());
        moved.address = other.address;
        assert_eq!(status_of(&moved).await, status);
    }
    node.controls.shift(TimeDelta::days(7));
    is_signed_out(&staying).await;
}
