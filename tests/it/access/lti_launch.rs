//! Which launches are taken, and which are refused with a page.

use awc::http::Method;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chrono::Utc;
use futures_util::future::join_all;
use ring::hmac;
use serde_json::{Value, json};

use crate::support::moodle::STUDENT;
use crate::support::platform::signing::{FIRST_KEY, SECOND_KEY, unsigned};
use crate::support::platform::{CLIENT_ID, claim};
use crate::support::{Api, Campus, Reply, assert_postgres, text};

#[track_caller]
fn assert_refused(reply: &Reply, cause: &str) {
    assert!((400..500).contains(&reply.status), "{cause}: {}", reply.status);
    assert!(reply.header("content-type").unwrap().starts_with("text/html"));
    let says_what_to_do =
        ["again", "Ask ", "ask ", "Open "].iter().any(|it| reply.text.contains(it));
    assert!(reply.text.contains(cause) && says_what_to_do, "{cause}: {}", reply.text);
}

#[actix::test]
async fn a_wrong_claim_is_refused_with_a_page_that_names_it_and_nothing_is_stored() {
    let campus = Campus::open().await;
    let (link, now) = (campus.add(json!({})).await, Utc::now().timestamp());
    let teaches_elsewhere = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor";
    for (name, value, cause) in [
        ("iss".into(), json!("https://other.example/<script>"), "other.example/&#60;script&#62;"),
        ("aud".into(), json!("another-tool"), "another-tool"),
        ("aud".into(), json!([CLIENT_ID, "another-tool"]), "aud"),
        ("azp".into(), json!("another-tool"), "another-tool"),
        (claim("deployment_id"), json!("2"), "deployment"),
        ("nonce".into(), json!("9999999999.AAAA"), "did not begin here"),
        ("nonce".into(), Value::Null, "did not begin here"),
        ("exp".into(), json!(now - 120), "expired"),
        ("exp".into(), Value::Null, "exp"),
        ("iat".into(), json!(now + 3600), "clocks"),
        ("sub".into(), json!(""), "sub"),
        (claim("version"), json!("1.1"), "version"),
        (claim("context"), Value::Null, "context"),
        (claim("resource_link"), json!({}), "resource_link"),
        (claim("message_type"), json!("LtiStartProctoring"), "LtiStartProctoring"),
        (claim("roles"), json!([teaches_elsewhere]), "role"),
    ] {
        let mut attempt = campus.platform.log_in(&campus.node, STUDENT, Some(link)).await;
        attempt.claims[name] = value;
        assert_refused(&attempt.post().await, cause);
    }
    let adding = campus.platform.log_in(&campus.node, STUDENT, None).await;
    assert_refused(&adding.post().await, "role");
    for table in ["chat_sessions", "lti_activities"] {
        assert_eq!(campus.node.school.database.count(table), 0);
    }
}

#[actix::test]
async fn only_the_platforms_own_signature_by_rs256_is_taken() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let attempt = campus.platform.log_in(&campus.node, STUDENT, Some(link)).await;
    let (claims, header) = (&attempt.claims, |alg| json!({ "alg": alg, "kid": FIRST_KEY.id }));
    let public_as_secret =
        hmac::Key::new(hmac::HMAC_SHA256, text(&FIRST_KEY.public()["n"]).as_bytes());
    let by_hmac = unsigned(&header("HS256"), claims);
    let mac = BASE64_URL_SAFE_NO_PAD.encode(hmac::sign(&public_as_secret, by_hmac.as_bytes()));
    let of_another = FIRST_KEY.sign(&json!({ "sub": "6" }));
    let borrowed = of_another.rsplit('.').next().unwrap();
    for (token, cause) in [
        (format!("{}.", unsigned(&header("none"), claims)), "RS256"),
        (format!("{by_hmac}.{mac}"), "RS256"),
        (format!("{}.{borrowed}", unsigned(&header("RS256"), claims)), "signature"),
        (SECOND_KEY.sign_as(FIRST_KEY.id, claims), "signature"),
        (SECOND_KEY.sign(claims), "signature"),
        (SECOND_KEY.sign_as("a third", claims), "signature"),
        ("no token".into(), "id_token"),
    ] {
        assert_refused(&attempt.post_token(&token).await, cause);
    }
    assert_eq!(campus.platform.site().key_fetches, 2);
    attempt.arrive("/chat").await;
}

#[actix::test]
async fn a_platforms_new_key_is_fetched_when_it_is_first_used() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    campus.platform.site().key = &SECOND_KEY;
    let mut attempt = campus.platform.log_in(&campus.node, STUDENT, Some(link)).await;
    (attempt.claims["aud"], attempt.claims["azp"]) =
        (json!([CLIENT_ID, "other"]), json!(CLIENT_ID));
    assert_refused(
        &attempt.post_token(&FIRST_KEY.sign_as("second", &attempt.claims)).await,
        "signature",
    );
    assert_eq!(attempt.post_token(&SECOND_KEY.sign(&attempt.claims)).await.status, 303);
    assert_refused(&attempt.post().await, "signature");
}

#[actix::test]
async fn a_launch_is_good_once_also_when_it_comes_ten_times_at_once_and_after_a_restart() {
    let mut campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let mut attempt = campus.platform.log_in(&campus.node, STUDENT, Some(link)).await;
    let replies = join_all((0..10).map(|_| attempt.post())).await;
    let (taken, refused): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 303);
    assert!(matches!(taken[..], [one] if one.header("set-cookie").unwrap().contains("Max-Age=0")));
    refused.iter().for_each(|reply| assert_refused(reply, "used already"));

    campus.node = campus.node.restart().await;
    (attempt.tool, attempt.cookie) = (Api::anonymous(campus.node.address), "other=1".into());
    assert_refused(&attempt.post().await, "used already");
}

#[actix::test]
async fn a_launch_stays_bound_to_its_browser_and_without_the_cookie_offers_a_new_window() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let log_in = |user| campus.platform.log_in(&campus.node, user, Some(link));
    let (own, other) = (log_in(STUDENT).await, log_in(6).await);

    let mut planted = other.clone();
    let name = other.cookie.split('=').next().unwrap();
    let forged = format!("{name}={}", own.cookie.split('=').nth(1).unwrap());
    for cookie in [own.cookie.clone(), forged] {
        planted.cookie = cookie;
        let reply = planted.post().await;
        let window =
            format!("href=\"{}/mod/lti/launch.php?id={link}\" target", campus.platform.issuer);
        assert!(reply.status == 400 && reply.text.contains(&window), "{}", reply.text);
    }
    (planted.state, planted.cookie) = (own.state.clone(), own.cookie.clone());
    assert_refused(&planted.post().await, "did not begin here");
    assert_eq!(campus.node.school.database.count("chat_sessions"), 0);
}

#[actix::test]
async fn tabs_that_launch_together_each_arrive_at_the_one_session() {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    let tabs =
        join_all((0..8).map(|_| campus.platform.log_in(&campus.node, STUDENT, Some(link)))).await;
    let mut names: Vec<_> = tabs.iter().map(|tab| tab.cookie.split('=').next().unwrap()).collect();
    names.sort();
    names.dedup();
    assert_eq!(names.len(), tabs.len());
    let tickets = join_all(tabs.iter().map(|tab| tab.arrive("/chat"))).await;
    let pupils = join_all(tickets.iter().map(|ticket| campus.seated(ticket))).await;
    assert!(pupils.iter().all(|pupil| pupil.id == pupils[0].id));
    assert_eq!(campus.node.school.database.count("lti_activities"), 1);
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_login_on_one_node_ends_on_another_and_both_have_one_key() {
    assert_postgres();
    let campus = Campus::open().await;
    let (link, other) = (campus.add(json!({})).await, campus.node.school.start().await);
    let log_in = || campus.platform.log_in(&campus.node, STUDENT, Some(link));
    let (here, mut there) = (log_in().await, log_in().await);
    there.tool = Api::anonymous(other.address);
    let tickets = join_all([&here, &there].map(|attempt| attempt.arrive("/chat"))).await;
    let (first, second) = (campus.seated(&tickets[0]).await, campus.seated(&tickets[1]).await);
    assert_eq!(first.id, second.id);
    assert_eq!(other.get("/lti/jwks").await.ok(), campus.node.get("/lti/jwks").await.ok());
}

#[actix::test]
async fn behind_https_the_cookie_reaches_into_a_frame_and_a_bad_login_is_a_page() {
    let campus =
        Campus::open_with(|school| school.set("public_url", "https://tutor.example.edu/")).await;
    let browser = Api::anonymous(campus.node.address);
    let reply =
        browser.get(&format!("/lti/login?iss={}&login_hint=5", campus.platform.issuer)).await;
    let (cookie, location) =
        (reply.header("set-cookie").unwrap(), reply.header("location").unwrap());
    assert!(
        cookie.starts_with("__Host-")
            && cookie.ends_with("HttpOnly; Secure; SameSite=None; Partitioned")
    );
    assert!(location.contains("redirect_uri=https%3A%2F%2Ftutor.example.edu%2Flti%2Flaunch&"));

    assert_refused(
        &browser.get("/lti/login?iss=https://other.example&login_hint=5").await,
        "lti invite",
    );
    assert_refused(&browser.get("/lti/login").await, "iss");
    assert_refused(&browser.get("/lti/launch").await, "id_token");
    assert_refused(
        &browser.send(Method::POST, "/lti/launch", "error=access_denied").await,
        "access_denied",
    );
    let portuguese = browser.with("accept-language", "pt-BR").get("/lti/launch").await;
    assert!(portuguese.text.contains("Abra a atividade de novo"));
}
