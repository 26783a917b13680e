//! Each way in which a real Moodle fails. None counts as delivered, and each names its remedy.

use serde_json::{Value, json};

use crate::support::moodle::{
    CREATE_NOTE, FIND_USER, LIST_COURSES, LIST_NOTES, SUBMIT, TOKEN, exception,
};
use crate::support::{Act, Moodle, Node, School, text};

const DOWN: &str = "MOODLE_UNAVAILABLE";
const SET_UP: &str = "MOODLE_AUTH_ERROR";
/// The session's own fault: its row is dead at once.
const OWN: &str = "MOODLE_INVALID_PAYLOAD";

const GENERAL: &str = r"core\exception\moodle_exception";

/// What Moodle sends when PHP has dropped the form, and with it the token and the format.
const XML: &str = r#"<?xml version="1.0" encoding="UTF-8" ?>
<EXCEPTION class="core\exception\moodle_exception">
<ERRORCODE>invalidtoken</ERRORCODE>
<MESSAGE>Invalid token</MESSAGE>
</EXCEPTION>"#;

/// The message is Moodle's to translate, so nothing may depend on it.
fn thrown(class: &str, code: &str) -> Act {
    Act::json(exception(class, code, "Mensagem no idioma do site"))
}

async fn assert_fails(node: &Node, fields: Value, code: &str, remedy: &str) {
    let id = node.finish(fields).await;
    let session = node.reaches(&id, "export_failed").await;
    let row = &session["exports"][0];
    let message = text(&row["last_error"]["message"]);
    assert!(message.contains(remedy) && !message.contains(TOKEN), "{remedy}: {message}");
    let status = if code == OWN { "dead" } else { "failed" };
    assert_eq!(
        (&row["last_error"]["code"], &row["status"]),
        (&json!(code), &json!(status)),
        "{message}"
    );
    assert_eq!(session["exported_at"], Value::Null);
}

async fn play(function: &'static str, cases: Vec<(Act, &str, &str)>) {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    for (act, code, remedy) in cases {
        moodle.on(function, act);
        assert_fails(&node, json!({}), code, remedy).await;
    }
    assert_eq!(moodle.notes().len(), 0);
}

#[actix::test]
async fn a_fault_of_the_site_is_retried_at_whichever_call_meets_it() {
    for function in [LIST_COURSES, LIST_NOTES, CREATE_NOTE] {
        let cases = vec![
            (thrown(GENERAL, "sitemaintenance"), DOWN, "maintenance mode"),
            (thrown(GENERAL, "upgraderunning"), DOWN, "being upgraded"),
            (thrown("dml_connection_exception", "dbconnectionfailed"), DOWN, "its own database"),
            (Act::page(503).header("retry-after", "300"), DOWN, "maintenance mode"),
            (thrown(GENERAL, "invalidtoken"), SET_UP, "set moodle.token"),
            (thrown("webservice_access_exception", "accessexception"), SET_UP, function),
            (Act::answer(403, "text/html; charset=utf-8", ""), SET_UP, "Enable web services"),
            (thrown(GENERAL, "wsaccessusersuspended"), SET_UP, "Make it active"),
            (thrown(GENERAL, "usernotfullysetup"), SET_UP, "required fields"),
            (thrown(GENERAL, "sitepolicynotagreed"), SET_UP, "accept it"),
            (thrown(GENERAL, "notesdisabled"), SET_UP, "Enable notes"),
            (
                thrown(r"core\exception\required_capability_exception", "nopermissions"),
                SET_UP,
                "moodle/notes:manage",
            ),
            (Act::page(200), DOWN, "Check moodle.url"),
            (Act::json(Value::Null), DOWN, "Check moodle.url"),
            (Act::json(json!({ "warnings": [] })), DOWN, "Check moodle.url"),
            (Act::answer(200, "text/plain", format!("wstoken={TOKEN}")), DOWN, "Check moodle.url"),
            (Act::page(404), DOWN, "Set moodle.url"),
            (Act::page(500), DOWN, "Check the logs"),
        ];
        play(function, cases).await;
    }
}

#[actix::test]
async fn a_fault_of_the_session_makes_its_row_dead_at_once() {
    let missing = "dml_missing_record_exception";
    let cases = vec![
        (
            thrown(r"core\exception\require_login_exception", "requireloginerror"),
            OWN,
            "viewhiddencourses",
        ),
        (thrown(missing, "invalidrecordunknown"), OWN, "chapter.course_id"),
        (thrown(missing, "invalidrecord"), OWN, "chapter.course_id"),
        (thrown("moodle_exception", "invaliduser"), OWN, "student.external_id"),
    ];
    play(LIST_NOTES, cases).await;

    let refused = json!([{ "noteid": -1, "errormessage": "Invalid user id: 5" }]);
    let cases = vec![
        (Act::json(refused), OWN, "Invalid user id: 5"),
        (thrown(r"core\exception\invalid_parameter_exception", "invalidparameter"), OWN, "replay"),
        (Act::answer(200, "application/xml; charset=utf-8", XML), OWN, "post_max_size"),
        (Act::page(413), OWN, "post_max_size"),
    ];
    play(CREATE_NOTE, cases).await;
}

#[actix::test]
async fn xml_for_a_small_form_is_the_sites_fault() {
    let xml = Act::answer(200, "application/xml; charset=utf-8", XML);
    play(LIST_COURSES, vec![(xml, DOWN, "no proxy drops the body")]).await;
}

#[actix::test]
async fn a_redirect_is_never_followed() {
    let elsewhere = Moodle::up();
    let location = format!("{}/webservice/rest/server.php", elsewhere.url);
    let redirect = |status| (Act::page(status).header("location", &location), DOWN, "wwwroot");
    play(LIST_COURSES, vec![redirect(303), redirect(307)]).await;
    assert_eq!(elsewhere.calls(LIST_COURSES), 0);
}

#[actix::test]
async fn a_user_or_a_course_is_never_guessed() {
    let moodle = Moodle::up();
    let student = |external_id| json!({ "student": { "id": "s", "external_id": external_id } });
    let course = |course_id| json!({ "chapter": { "id": "c", "course_id": course_id } });

    let by_id = School::new().with(&moodle).start().await;
    assert_fails(&by_id, student("s1"), OWN, "moodle.user_field").await;
    assert_fails(&by_id, student("0"), OWN, "moodle.user_field").await;
    assert_fails(&by_id, student("2"), OWN, "Enrol the student").await;
    assert_fails(&by_id, student("99999"), OWN, "correct the session").await;
    assert_fails(&by_id, course("7"), OWN, "correct the session").await;
    assert_fails(&by_id, course("GEO-1"), OWN, "the number in the course's address").await;

    let by_number = School::new().with(&moodle).set("moodle.user_field", "idnumber").start().await;
    assert_fails(&by_number, student("nobody"), OWN, "moodle/user:viewalldetails").await;
    assert_fails(&by_number, student("shared"), OWN, "Make it unique").await;
    assert_eq!((moodle.calls(FIND_USER), moodle.calls(CREATE_NOTE)), (2, 0));
}

#[actix::test]
async fn a_wrong_token_a_missing_function_and_a_closed_port_name_their_settings() {
    let (moodle, down) = (Moodle::up(), Moodle::down());
    for (key, value, code, remedy) in [
        ("moodle.token", "wrong", SET_UP, "set moodle.token"),
        ("moodle.function", "local_missing", SET_UP, "Check moodle.function"),
        ("moodle.url", &down.url, DOWN, "moodle.url is right"),
    ] {
        let node = School::new().with(&moodle).set(key, value).start().await;
        assert_fails(&node, json!({}), code, remedy).await;
    }
}

#[actix::test]
async fn the_time_out_covers_the_headers_and_the_body() {
    let moodle = Moodle::up();
    let school = School::new().with(&moodle).set("moodle.function", SUBMIT);
    let node = school.set("export.timeout", "1s").start().await;
    // The lease runs on this clock, so a slow machine cannot let it expire first.
    node.controls.freeze("2026-03-02T10:00:00Z".parse().unwrap());
    for act in [Act::Hang, Act::StallBody] {
        moodle.on(SUBMIT, act);
        assert_fails(&node, json!({}), "MOODLE_TIMEOUT", "raise export.timeout").await;
    }
}
