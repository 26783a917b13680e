//! What holds for the API as a whole: errors, languages, CORS and its own description.

use awc::http::Method;
use serde_json::json;

use crate::support::{Api, School};

#[actix::test]
async fn an_unknown_route_or_method_has_the_error_shape() {
    let node = School::new().start().await;
    node.get("/v2/nothing").await.error(404, "NOT_FOUND");
    let reply = node.send(Method::DELETE, "/v1/sessions", "").await;
    reply.error(405, "METHOD_NOT_ALLOWED");
    assert_eq!(reply.header("allow"), Some("POST, GET"));
}

#[actix::test]
async fn the_language_is_the_requests_then_the_sessions_then_the_servers() {
    let node = School::new().set("locale", "pt-BR").start().await;
    let missing = async |api: &Api| api.get("/v1/sessions/x").await.error(404, "SESSION_NOT_FOUND");
    assert_eq!(missing(&node).await, "Essa sessão não existe.");
    let english = node.with("accept-language", "fr, pt;q=0.2, en-GB;q=0.8");
    assert_eq!(missing(&english).await, "There is no such session.");

    let id = node.begin(json!({ "locale": "en" })).await;
    assert!(node.finalize(&id).await.error(409, "SESSION_EMPTY").starts_with("The session"));
    let portuguese = node.with("accept-language", "pt-BR");
    assert!(portuguese.finalize(&id).await.error(409, "SESSION_EMPTY").starts_with("A sessão"));
}

#[actix::test]
async fn browsers_may_call_from_allowed_origins_alone() {
    let node = School::new().set("allowed_origins", "https://chat.example.edu/").start().await;
    let allowed = |reply: &crate::support::Reply| {
        reply.header("access-control-allow-origin").map(str::to_owned)
    };
    let preflight = async |origin| {
        let api = Api::anonymous(node.address).with("origin", origin);
        let api = api.with("access-control-request-method", "POST");
        api.with("access-control-request-headers", "authorization")
            .send(Method::OPTIONS, "/v1/actions", "")
            .await
    };
    let ours = "https://chat.example.edu";
    assert_eq!(allowed(&preflight(ours).await).as_deref(), Some(ours));
    let refused = preflight("https://other.example").await;
    assert!(refused.error(403, "FORBIDDEN").contains("allowed_origins"));
    assert_eq!(allowed(&refused), None);

    let error = node.with("origin", ours).get("/v1/sessions/x").await;
    assert_eq!((error.status, allowed(&error).as_deref()), (404, Some(ours)));
    assert_eq!(
        allowed(&node.with("origin", "https://other.example").get("/v1/sessions").await),
        None
    );
}

#[actix::test]
async fn health_and_the_api_description_need_no_key() {
    let node = School::new().start().await;
    let anonymous = Api::anonymous(node.address);
    for path in ["/healthz", "/readyz"] {
        assert_eq!(anonymous.get(path).await.ok(), json!({ "status": "ok" }));
    }
    let document = anonymous.get("/openapi.json").await;
    for name in document.text.split("#/components/schemas/").skip(1) {
        let name = name.split('"').next().unwrap();
        assert!(
            document.json["components"]["schemas"].get(name).is_some(),
            "{name} is not defined"
        );
    }
    insta::assert_snapshot!("openapi", format!("{:#}", document.json));
}
