//! What an officer does in the dashboard: who read a transcript, an export, and the audit log.

use serde_json::{Value, json};

use crate::AWKWARD;
use crate::dashboard::sign_in;
use crate::support::Campus;
use crate::webdriver::Browser;

#[actix::test]
async fn an_operator_sees_who_read_a_transcript_exports_its_student_and_finds_that_in_the_audit_log()
 {
    let campus = Campus::open().await;
    let (node, link) = (&campus.node, campus.add(json!({})).await);
    let (id, teacher) = (campus.finish(5, link).await, campus.teacher(link).await);
    teacher.transcript(&id, "json").await.ok();
    assert_eq!(teacher.read("/report").await.status, 200);
    for _ in 0..50 {
        node.steer("resume", json!({})).await.ok();
    }
    let create = node.school.run(&["key", "create", "--role", "admin", "--name", AWKWARD]);
    let key = create.env("USER", "organizer").env("SUDO_USER", "operator").output().await.ok();

    let browser = Browser::start("en").await;
    browser.open(&format!("http://{}/admin#sessions/{id}", node.address)).await;
    sign_in(&browser, key.trim()).await;
    browser.click("#drawer button", "Timeline").await;
    browser.shows(".transcript_read", "Teacher 3 · Teacher").await;
    browser.shows(".transcript_read", AWKWARD).await;
    let file = browser.download("Export this student's data", "student-export.json").await;
    assert_eq!(serde_json::from_str::<Value>(&file).unwrap()["sessions"][0]["session_id"], id);
    browser.run("document.querySelector('.transcript_read').scrollIntoView()").await;
    browser.audit("dashboard-reads").await;
    assert_eq!(node.timeline_events(&id, "transcript_read").await.len(), 2);

    browser.click("#drawer a", "Close").await;
    browser.click("nav a", "Audit").await;
    browser.shows(".audit tr", "1 session").await;
    browser.shows_all("nav a", &["Overview", "Sessions", "Usage", "Audit"]).await;
    browser.shows_all(".audit th", &["What", "Who", "When"]).await;
    browser.fill(".person input", "nobody").await;
    browser.click(".person button", "Download").await;
    browser.shows(".toast", "Nothing is stored under that id").await;
    browser.audit("dashboard-audit").await;
    browser.click(".audit button", "Show more").await;
    browser.shows(".audit tr", "Platform registered").await;
    browser.click("button", "Português").await;
    browser.run("document.querySelector('.audit select').focus()").await;
    browser.press("Turma").await;
    browser.shows_all(".audit td strong", &["Turma baixada"]).await;
    browser.audit("dashboard-audit-filtered").await;
    browser.close().await;
}
