//! How a platform becomes known: `organizer lti`, dynamic registration, and `doctor`.

use chrono::TimeDelta;
use serde_json::json;

use crate::support::moodle::STUDENT;
use crate::support::platform::{CLIENT_ID, Link, TEACHER};
use crate::support::{Api, Campus, Platform, School, pick, text};

#[actix::test]
async fn an_invitation_registers_once_and_outlives_a_preview_and_a_failure() {
    let (platform, node) = (Platform::up(), School::new().start().await);
    let invitation = Platform::invitation(&node.school, &node).await;
    let browser = Api::anonymous(node.address);
    let path = invitation.trim_start_matches(&format!("http://{}", node.address));
    assert!(browser.get(path).await.text.contains("Add LTI Advantage"));

    let described_at = format!("{}/mod/lti/openid-configuration.php", platform.issuer);
    let spent = format!("{path}&openid_configuration={described_at}&registration_token=SPENT");
    let refused = browser.get(&spent).await;
    assert!(
        refused.status == 400
            && refused.text.contains("HTTP 401")
            && !refused.text.contains("SPENT")
    );
    platform.site().issuer = "https://another-school.example".into();
    assert!(platform.register(&node, &invitation).await.text.contains("another address"));
    assert_eq!(node.school.database.count("lti_platforms"), 0);

    platform.site().issuer = platform.issuer.clone();
    platform.site().outage = Some(404);
    let page = platform.register(&node, &invitation).await.text;
    assert!(page.contains("Organizer is registered") && page.contains("private address"), "{page}");
    assert_eq!(platform.register(&node, &invitation).await.status, 403);
    let listed = node.school.run(&["lti", "list", "--json"]).output().await.json();
    assert_eq!(pick(listed.clone(), "issuer"), json!([platform.issuer]));
    assert_eq!(
        (&listed[0]["client_id"], &listed[0]["deployment_ids"]),
        (&json!(CLIENT_ID), &json!(["1"]))
    );

    let late = Platform::invitation(&node.school, &node).await;
    node.controls.shift(TimeDelta::days(8));
    assert_eq!(platform.register(&node, &late).await.status, 403);
    assert_eq!(platform.register(&node, &format!("{late}x")).await.status, 403);
}

#[actix::test]
async fn a_platform_added_by_hand_launches_until_it_is_removed() {
    let (platform, node) = (Platform::up(), School::new().start().await);
    let issuer = &platform.issuer;
    let add = async |deployment: &str, keys_url: &str| {
        let line = format!(
            "lti add --issuer {issuer}/ --client-id {CLIENT_ID} --deployment-id {deployment} \
             --keys-url {keys_url} --auth-url {issuer}/mod/lti/auth.php \
             --token-url {issuer}/mod/lti/token.php"
        );
        node.school.run(&line.split_whitespace().collect::<Vec<_>>()).output().await
    };
    assert!(add("1", "file:///keys").await.failure().contains("--keys-url"));
    let added = add("1", &format!("{issuer}/nowhere/mod/lti/certs.php")).await;
    assert!(added.stderr.contains("plain HTTP") && added.ok().contains("/lti/login"));
    platform.site().tool =
        json!({ "redirect_uris": [format!("http://{}/lti/launch", node.address)] });
    let link =
        platform.site().add(Link { course: 4, description: "Why?".into(), ..Link::default() });
    let attempt = platform.log_in(&node, STUDENT, Some(link)).await;
    assert!(attempt.post().await.text.contains("certs.php answered with HTTP 404"));

    add("2", &format!("{issuer}/mod/lti/certs.php")).await.ok();
    assert!(node.school.run(&["lti", "list"]).output().await.ok().contains("1, 2"));
    attempt.arrive("/chat").await;

    let ticket = platform.log_in(&node, TEACHER, Some(link)).await.arrive("/class").await;
    let told = node.post("/v1/sign-in", json!({ "ticket": ticket })).await.ok();
    let teacher = node.holding(&text(&told["token"]));
    let activity = format!("/v1/activities/{}", text(&told["activity_id"]));
    teacher.get(&activity).await.ok();
    let pending = platform.log_in(&node, STUDENT, Some(link)).await;
    let remove = ["lti", "remove", "--issuer", issuer, "--client-id", CLIENT_ID];
    node.school.run(&remove).output().await.ok();
    assert!(node.school.run(&remove).output().await.failure().contains("lti list"));
    teacher.get(&activity).await.error(401, "UNAUTHORIZED");
    assert_eq!(
        (pending.post().await.status, node.school.database.count("chat_sessions")),
        (401, 1)
    );
}

#[actix::test]
async fn the_key_set_holds_no_private_part_and_doctor_tries_the_platform() {
    let campus = Campus::open_with(|school| {
        school
            .set("model.provider", "")
            .set("model.url", "")
            .set("model.name", "")
            .set("model.api_key", "")
    })
    .await;
    let key = Api::anonymous(campus.node.address).get("/lti/jwks").await.ok()["keys"][0].take();
    assert_eq!(
        key.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["alg", "e", "kid", "kty", "n", "use"]
    );
    let school = &campus.node.school;
    assert!(
        school.run(&["lti", "key"]).output().await.ok().starts_with("-----BEGIN PUBLIC KEY-----\n")
    );

    let examine = async || {
        let printed = school.run(&["doctor", "--json"]).output().await.stdout;
        let mut findings: Vec<serde_json::Value> = serde_json::from_str(&printed).unwrap();
        findings.retain(|it| it["check"] == "lti" && it["verdict"] != "warning");
        findings.retain(|it| it["verdict"] != "ok");
        findings.iter().map(|it| text(&it["message"])).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(examine().await, "");

    // A link's own parameter says nothing of the registration, so it must not satisfy `doctor`.
    campus.platform.site().share(false, false);
    let link = campus.add(json!({})).await;
    campus.teacher(link).await;
    let faults = examine().await;
    assert!(faults.contains("Names and Role") && faults.contains("organizer_groups"), "{faults}");
    campus.platform.site().share(true, true);
    campus.selecting(TEACHER).await;
    assert_eq!(examine().await, "");

    campus.platform.site().outage = Some(404);
    assert!(examine().await.contains("/lti/jwks"));
}
