//! An action on the dashboard applies to just what was on the screen, and a pause is always in sight.

use serde_json::{Value, json};

use crate::dashboard::{open, sign_in};
use crate::support::model::TEXT;
use crate::support::moodle::LIST_COURSES;
use crate::support::{
    ADMIN_KEY, Act, Database, Inbox, Model, Moodle, Move, School, Server, pick, text, until,
};
use crate::webdriver::Browser;

async fn signed_in(server: &Server) -> Browser {
    let browser = open(server, "en").await;
    sign_in(&browser, ADMIN_KEY).await;
    browser.shows("[data-link=live]", "Live").await;
    browser
}

/// A page that lists three given-up rows, in a window so high that no change makes it scroll.
async fn with_three_dead_rows(server: &Server) -> Browser {
    for n in 0..3 {
        server.finish(json!({ "student": { "id": format!("s-{n}"), "external_id": 2 } })).await;
    }
    server.shows(|s| s["queue"]["dead"] == 3 && s["alerts"] != json!([])).await;
    let browser = signed_in(server).await;
    resize(&browser, 1280, 1600).await;
    browser.shows(".legend", "Failed attempts 3").await;
    lists(3, &browser).await;
    browser
}

async fn resize(browser: &Browser, width: u32, height: u32) {
    let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
    browser.command("Emulation.setDeviceMetricsOverride", size).await;
    let is_resized = async || (browser.run("return innerHeight").await == height).then_some(());
    until("the window's new size", is_resized).await;
}

async fn lists(count: usize, browser: &Browser) {
    let rows = "return document.querySelectorAll('.attention [data-status=dead]').length";
    until("the rows", async || (browser.run(rows).await == count).then_some(())).await;
}

/// The middle of the first row's Cancel button.
async fn aim_at_cancel(browser: &Browser) -> Value {
    let script = "const button = [...document.querySelectorAll('.attention button')]
            .find((one) => one.textContent === 'Cancel');
        const box = button.getBoundingClientRect();
        return { x: box.x + box.width / 2, y: box.y + box.height / 2 }";
    browser.run(script).await
}

/// A click of the mouse, as the first or the second of a double click.
async fn click_at(browser: &Browser, point: &Value, count: u32) {
    for kind in ["mousePressed", "mouseReleased"] {
        let event = json!({ "type": kind, "x": point["x"], "y": point["y"], "button": "left", "clickCount": count });
        browser.command("Input.dispatchMouseEvent", event).await;
    }
}

/// From now on the page notes each change that it asks for.
async fn record_requests(browser: &Browser) {
    let script = "const send = window.fetch;
        window.changes = [];
        window.fetch = (path, options) => {
            if (options.method !== 'GET') window.changes.push(path);
            return send(path, options);
        }";
    browser.run(script).await;
}

#[actix::test]
async fn replay_sends_the_note_to_the_user_in_the_form_though_it_was_not_saved() {
    let moodle = Moodle::up();
    let school = School::new().with(&moodle);
    let server = school.run(&[]).serve().await;
    server.steer("pause", json!({})).await.ok();
    let id = server.finish(json!({})).await;
    server.steer("cancel", json!({ "session_id": id })).await.ok();
    server.steer("resume", json!({})).await.ok();

    let browser = signed_in(&server).await;
    browser.run(&format!("location.hash = 'overview/{id}'")).await;
    browser.fill("input[name=user]", "6").await;
    browser.click("dialog button", "Replay").await;
    browser.shows("dialog [data-status=delivered]", "Moodle").await;
    assert!(matches!(&moodle.notes()[..], [note] if note.user == 6));
    browser.screenshot("dashboard-replay-unsaved").await;
    browser.close().await;
}

#[actix::test]
async fn retry_sends_the_note_to_the_user_in_the_form_and_retries_no_other_row() {
    let (moodle, inbox) = (Moodle::up(), Inbox::up());
    moodle.on(LIST_COURSES, Act::page(500));
    inbox.answer(500);
    let school = School::new().with(&moodle).posting_to(&inbox).set("export.retry_delays", "1h");
    let server = school.run(&[]).serve().await;
    let id = server.finish(json!({})).await;
    server.shows(|s| s["queue"]["failed"] == 2).await;
    moodle.mend();

    let browser = signed_in(&server).await;
    browser.run(&format!("location.hash = 'overview/{id}'")).await;
    browser.fill("input[name=user]", "6").await;
    browser.click("dialog [data-key$=moodle] button", "Retry").await;
    browser.shows("dialog [data-status=delivered]", "Moodle").await;
    assert!(matches!(&moodle.notes()[..], [note] if note.user == 6));
    let requeued = pick(server.timeline_events(&id, "export_requeued").await, "data");
    assert_eq!(pick(requeued, "destination"), json!(["moodle"]));
    browser.close().await;
}

#[actix::test]
async fn a_double_click_on_cancel_cancels_one_row() {
    let moodle = Moodle::up();
    let school = School::new().with(&moodle);
    let server = school.run(&[]).serve().await;
    let browser = with_three_dead_rows(&server).await;
    record_requests(&browser).await;

    let point = aim_at_cancel(&browser).await;
    click_at(&browser, &point, 1).await;
    lists(2, &browser).await;
    click_at(&browser, &aim_at_cancel(&browser).await, 2).await;
    assert_eq!(browser.run("return changes").await, json!(["/v1/admin/queue/cancel"]));
    assert_eq!(server.items("/v1/admin/queue?status=cancelled").await.len(), 1);
    browser.close().await;
}

#[actix::test]
async fn a_row_that_slides_under_the_pointer_is_not_cancelled() {
    let moodle = Moodle::up();
    let school = School::new().with(&moodle);
    let server = school.run(&[]).serve().await;
    let browser = with_three_dead_rows(&server).await;
    record_requests(&browser).await;
    let point = aim_at_cancel(&browser).await;
    // However slow this machine is, for the page the click comes in the instant of the move.
    browser.run("const now = performance.now(); performance.now = () => now").await;

    let first = browser.run("return document.querySelector('.attention li').dataset.key").await;
    let first = text(&first).split(' ').next().unwrap().to_owned();
    server.steer("cancel", json!({ "session_id": first })).await.ok();
    lists(2, &browser).await;
    assert_eq!(aim_at_cancel(&browser).await, point);
    click_at(&browser, &point, 1).await;
    browser.shows(".toast", "The page moved").await;
    assert_eq!(browser.run("return changes").await, json!([]));
    browser.screenshot("dashboard-moved").await;

    browser.run("delete performance.now").await;
    let click_again = async || {
        click_at(&browser, &point, 1).await;
        (browser.run("return changes.length").await == 1).then_some(())
    };
    until("a later click to count", click_again).await;
    lists(1, &browser).await;
    browser.close().await;
}

#[actix::test]
async fn cancel_all_spares_a_row_that_is_queued_while_it_asks() {
    let school = School::new();
    let server = school.run(&[]).serve().await;
    server.steer("pause", json!({ "destination": "folder" })).await.ok();
    server.finish_many(2).await;
    let late = server.begin(json!({})).await;
    server.say(&late, 1, "student", "The tilt.").await.ok();

    let browser = signed_in(&server).await;
    let answer_late = format!(
        "window.confirm = (question) => {{
            const request = new XMLHttpRequest();
            request.open('POST', '/v1/sessions/{late}/finalize', false);
            request.setRequestHeader('authorization', 'Bearer {ADMIN_KEY}');
            request.send('{{}}');
            return question.endsWith(' 2');
        }}"
    );
    browser.run(&answer_late).await;
    browser.click(".destination button", "Cancel all").await;
    browser.shows(".toast", "Cancelled: 2").await;
    assert_eq!(server.session(&late).await["exports"][0]["status"], "pending");
    browser.close().await;
}

/// Fails unless the words of a pause are on top, and inside the window, when it is scrolled down.
async fn assert_pause_in_sight(browser: &Browser, name: &str) {
    browser.audit(name).await;
    let script = "const drawer = document.querySelector('dialog[open]');
        (drawer ?? window).scrollTo(0, 1e6);
        const words = (drawer ?? document).querySelector('.pauses strong');
        const box = words.getClientRects()[0];
        return document.elementFromPoint(box.x + 2, box.y + box.height / 2) === words";
    resize(browser, 390, 400).await;
    assert_eq!(browser.run(script).await, true, "{name}");
    browser.screenshot(&format!("{name}-scrolled")).await;
}

#[actix::test]
async fn after_a_restore_the_pause_is_in_sight_everywhere_until_all_is_resumed() {
    let school = School::on(Database::sqlite);
    let server = school.run(&[]).serve().await;
    server.finish(json!({})).await;
    school.run(&["backup", "copy.db"]).output().await.ok();
    server.terminate().await;
    school.run(&["restore", "copy.db"]).output().await.ok();

    let server = school.run(&[]).serve().await;
    let browser = signed_in(&server).await;
    browser.shows(".alerts", "The database was restored").await;
    assert_pause_in_sight(&browser, "dashboard-restored").await;
    browser.run("location.hash = 'sessions'").await;
    browser.shows("tbody a", "Student One").await;
    assert_pause_in_sight(&browser, "dashboard-paused-search").await;
    browser.click("tbody a", "Student One").await;
    browser.shows("dialog .student", "The tilt.").await;
    assert_pause_in_sight(&browser, "dashboard-paused-session").await;

    browser.run("location.hash = 'overview'").await;
    browser.click(".pauses button", "Resume all").await;
    browser.shows(".alerts", "All is well").await;
    browser.close().await;
}

#[actix::test]
async fn a_pause_shows_on_a_destination_that_is_not_set_up_or_is_held() {
    let moodle = Moodle::down();
    let school = School::new().with(&moodle);
    let server = school.run(&[]).serve().await;
    let browser = signed_in(&server).await;
    server.steer("pause", json!({ "destination": "webhook" })).await.ok();
    browser.shows(".pauses", "Webhook").await;
    browser.click(".destination[data-key=webhook] button", "Resume").await;
    browser.shows(".alerts", "All is well").await;

    server.finish_many(3).await;
    browser.shows(".alerts", "Deliveries are held").await;
    server.steer("pause", json!({ "destination": "moodle" })).await.ok();
    browser.shows(".pauses", "Moodle").await;
    browser.shows(".destination[data-key=moodle] .badge", "Paused").await;
    browser.close().await;
}

#[actix::test]
async fn a_model_that_keeps_failing_is_shown_with_its_cause() {
    let model = Model::up();
    model.always(TEXT, Move::fail(401, "Wrong key"));
    let school = School::new().taught_by(&model);
    let server = school.run(&[]).serve().await;
    let browser = signed_in(&server).await;
    for _ in 0..3 {
        server.first_turn().await.error(502, "MODEL_ERROR");
    }
    browser.shows(".alerts", "The tutor does not answer").await;
    browser.shows(".alerts", "Check model.api_key").await;
    browser.audit("dashboard-model").await;
    browser.close().await;
}
