//! The dashboard, against the real binary.

use serde_json::json;

use crate::AWKWARD;
use crate::support::moodle::STUDENT;
use crate::support::{ADMIN_KEY, Campus, Moodle, School, Server};
use crate::webdriver::Browser;

pub(crate) async fn open(server: &Server, language: &str) -> Browser {
    let browser = Browser::start(language).await;
    browser.open(&format!("http://{}/admin", server.address)).await;
    browser
}

pub(crate) async fn sign_in(browser: &Browser, key: &str) {
    browser.fill("input[name=key]", key).await;
    browser.click(".door button.primary", "").await;
}

#[actix::test]
async fn an_operator_sees_a_failure_corrects_it_replays_it_and_sees_it_delivered() {
    let moodle = Moodle::up();
    let school = School::new().with(&moodle);
    let server = school.run(&[]).serve().await;
    let browser = open(&server, "en").await;
    sign_in(&browser, "not-the-key").await;
    browser.shows("[role=alert]", "wrong").await;
    browser.audit("dashboard-sign-in").await;
    sign_in(&browser, ADMIN_KEY).await;
    browser.shows("[data-link=live]", "Live").await;
    browser.shows(".alerts", "All is well").await;
    browser.run("window.wasNeverReloaded = true").await;

    let student = json!({ "id": "s-2", "external_id": 2, "name": AWKWARD });
    let id = server.finish(json!({ "student": student, "question": { "text": AWKWARD } })).await;
    browser.shows(".alerts", "Deliveries were given up").await;
    browser.shows(".attention .cause", "Enrol the student").await;
    browser.shows(".attention .name", AWKWARD).await;
    browser.shows(".legend", "Failed attempts 1").await;
    browser.shows(".share", "Below target").await;
    browser.audit("dashboard-failure").await;
    browser.click("button", "Português").await;
    browser.shows(".alerts", "A transcrição está a salvo").await;
    browser.shows(".attention .cause", "Inscreva o estudante").await;
    browser.audit("dashboard-failure-portuguese").await;
    browser.click("button", "English").await;

    browser.click(".attention a", "Correct").await;
    browser.shows("dialog .question", AWKWARD).await;
    browser.shows("dialog .student", "The tilt.").await;
    browser.audit("dashboard-transcript").await;
    browser.fill("input[name=user]", "abc").await;
    browser.click("dialog button", "Save").await;
    browser.shows(".toast .bad", "abc").await;
    browser.fill("input[name=user]", "5").await;
    browser.click("dialog button", "Save").await;
    browser.shows(".toast", "Saved.").await;
    browser.click("dialog button", "Replay").await;
    browser.shows("dialog [data-status=delivered]", "Moodle").await;
    browser.click("dialog button", "Timeline").await;
    browser.shows("dialog .events", "student.external_id: 2 → 5").await;
    browser.audit("dashboard-session").await;

    browser.click("dialog a", "Close").await;
    browser.shows(".alerts", "All is well").await;
    browser.shows(".share", "100%").await;
    assert!(matches!(&moodle.notes()[..], [note] if note.user == 5 && note.text.contains(&id)));
    let page = "return [window.wasNeverReloaded, document.images.length, document.cookie]";
    assert_eq!(browser.run(page).await, json!([true, 1, ""]));

    assert!(server.items("/v1/admin/audit?action=queue_payloads_listed").await.is_empty());

    browser.click("button", "Sign out").await;
    browser.shows(".door", "Admin key").await;
    browser.close().await;
}

#[actix::test]
async fn in_portuguese_it_steers_searches_and_comes_back_by_itself_after_a_restart() {
    let school = School::new();
    let server = school.run(&[]).serve().await;
    let browser = open(&server, "pt-BR").await;
    sign_in(&browser, ADMIN_KEY).await;
    browser.click(".destination button", "Pausar").await;
    browser.shows(".destination", "Em pausa").await;
    server.finish(json!({ "student": { "id": "s-1", "name": "Conceição" } })).await;
    server.begin(json!({})).await;
    browser.shows(".tile[data-key=pending]", "1").await;

    let school = school.set("listen", &server.address.to_string());
    server.kill().await;
    browser.shows(".staleness", "A conexão ao vivo caiu").await;
    browser.audit("dashboard-stale").await;
    browser.click("button", "English").await;
    browser.shows(".staleness", "The live connection is lost").await;
    browser.click("button", "Português").await;
    let _server = school.run(&[]).serve().await;
    browser.shows("[data-link=live]", "Ao vivo").await;

    browser.click("nav a", "Sessões").await;
    browser.shows("tbody tr:nth-child(2)", "Conceição").await;
    browser.audit("dashboard-search").await;
    browser.fill("input[name=words]", "CONCEICAO").await;
    browser.click("tbody tr:only-child a", "Conceição").await;
    browser.click("dialog button", "Cancelar").await;
    browser.click("dialog button", "Reenviar").await;
    browser.shows("dialog [data-status=pending]", "espera pela retomada").await;
    browser.click("dialog a", "Fechar").await;

    browser.click("button", "English").await;
    browser.click("nav a", "Overview").await;
    browser.click(".destination button", "Resume").await;
    browser.shows(".tile[data-key=delivered]", "1").await;
    browser.close().await;
}

#[actix::test]
async fn a_mark_is_in_its_sessions_timeline() {
    let campus = Campus::open().await;
    let id = campus.finish(STUDENT, campus.add(json!({})).await).await;
    let browser = Browser::start("en").await;
    browser.open(&format!("http://{}/admin#overview/{id}", campus.node.address)).await;
    sign_in(&browser, ADMIN_KEY).await;
    browser.click("dialog button", "Timeline").await;
    browser.shows("dialog .events", "Mark given · 100 / 100").await;
    browser.close().await;
}

#[actix::test]
async fn waiting_and_cancelled_rows_are_listed_and_a_search_stays_current() {
    let school = School::new();
    let server = school.run(&[]).serve().await;
    server.steer("pause", json!({})).await.ok();
    server.finish(json!({ "student": { "id": "s-1", "name": "Student 1" } })).await;
    let browser = open(&server, "en").await;
    sign_in(&browser, ADMIN_KEY).await;
    browser.click(".attention .choice button", "Waiting").await;
    browser.click(".attention [data-status=pending] button", "Cancel").await;
    browser.click(".attention .choice button", "Cancelled").await;
    browser.shows(".attention [data-status=cancelled]", "Student 1").await;
    browser.audit("dashboard-cancelled").await;

    browser.click("nav a", "Sessions").await;
    browser.fill("input[name=words]", "obrien").await;
    browser.shows(".sessions", "No session was found").await;
    server.begin(json!({ "student": { "id": "s-2", "name": "O’Brien" } })).await;
    browser.shows("tbody tr:only-child", "O’Brien").await;
    browser.close().await;
}
