//! The student's page from a `chat_url`: by keyboard, through trouble, and in research.

use serde_json::json;

use crate::AWKWARD;
use crate::support::model::TEXT;
use crate::support::research::{Lab, SUBJECT, calling, decision, result};
use crate::support::{Model, Move, School, pick, text};
use crate::webdriver::Browser;

/// WebDriver's codes for keys.
const TAB: &str = "\u{E004}";
const ENTER: &str = "\u{E007}";
const CONTROL: &str = "\u{E009}";

async fn send(browser: &Browser, words: &str) {
    browser.fill("#draft", &format!("{words}{CONTROL}{ENTER}")).await;
}

#[actix::test]
async fn a_draft_outlives_a_reload_and_a_turn_outlives_its_server() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let server = school.run(&[]).serve().await;
    let created = server.create(json!({})).await.ok();
    let (id, browser) = (text(&created["session_id"]), Browser::start("en").await);
    browser.open(&format!("{}x", text(&created["chat_url"]))).await;
    browser.shows("h1", "opens no conversation").await;
    browser.audit("chat-wrong-link").await;
    browser.open(&text(&created["chat_url"])).await;

    browser.fill("#draft", &format!("One line{ENTER}and another")).await;
    browser.reload().await;
    browser.shows(".top", "3 turns left").await;
    assert_eq!(browser.run("draft.focus(); return draft.value").await, "One line\nand another");
    model.hold(TEXT);
    browser.press(TAB).await;
    browser.press(ENTER).await;
    model.has_been_called(1).await;
    browser.run("const real = Date.now; Date.now = () => real() + 45_000").await;
    browser.shows(".pending", "longer than usual. Your message is saved").await;
    let school = school.set("listen", &server.address.to_string());
    server.kill().await;
    browser.shows(".pending", "sent again automatically").await;
    browser.shows(".pending button", "Try now").await;
    browser.audit("chat-cut-off").await;
    model.release();
    let server = school.run(&[]).serve().await;
    browser.shows(".top", "2 turns left").await;
    browser.shows("[role=status]", "Reply:").await;

    // This message never leaves before the page is closed.
    browser.command("Network.enable", json!({})).await;
    browser.command("Network.setBlockedURLs", json!({ "urls": ["*/turns"] })).await;
    send(&browser, "The second.").await;
    browser.shows(".pending", "sent again automatically").await;
    browser.open("about:blank").await;
    browser.command("Network.setBlockedURLs", json!({ "urls": [] })).await;
    browser.open(&text(&created["chat_url"])).await;
    browser.shows("label", "Your last message").await;

    model.will(TEXT, [Move::fail(401, "Bad key")]);
    send(&browser, "The third.").await;
    browser.shows("[role=alert] button", "Try again").await;
    browser.audit("chat-failed").await;
    browser.click("button", "Try again").await;
    browser.shows(".ending", "has ended").await;
    assert_eq!(browser.run("return document.activeElement.id").await, "ending");
    assert!(
        browser
            .download("Download the conversation", "conversation.html")
            .await
            .contains("The third.")
    );
    let said = pick(server.session(&id).await["messages"].take(), "content");
    assert_eq!(
        [&said[0], &said[2], &said[4], &said[6]],
        [
            &json!("One line\nand another"),
            &json!("The second."),
            &json!("The third."),
            &json!(null)
        ]
    );
    browser.close().await;
}

#[actix::test]
async fn a_message_that_is_overtaken_or_barred_comes_back_as_the_draft() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let chapter = json!({ "id": "c-2", "title": "Fotossíntese nas plantas" });
    let created = node.create(json!({ "locale": "pt-BR", "chapter": chapter })).await.ok();
    let browser = Browser::start("en").await;
    browser.open(&text(&created["chat_url"])).await;
    browser.shows(".top", "Restam 3 mensagens").await;
    node.turn(&text(&created["session_id"]), 1, "From the other window.").await.ok();
    send(&browser, "Desta janela.").await;
    browser.shows("[role=alert]", "outra janela").await;
    browser.shows(".student", "From the other window.").await;
    assert_eq!(browser.run("return draft.value").await, "Desta janela.");
    browser.audit("chat-portuguese").await;
    browser.click("button", "English").await;
    browser.shows(".top", "2 turns left").await;

    // As a proxy's firewall answers, once.
    let refuse = "const real = fetch; fetch = async () => (fetch = real, new Response('<h1>', { status: 403 }))";
    browser.run(refuse).await;
    send(&browser, "SELECT").await;
    browser.shows("[role=alert]", "HTTP 403").await;
    assert_eq!(browser.run("return draft.value").await, "SELECT");
    browser.close().await;
}

#[actix::test]
async fn a_research_session_shows_its_argument_versions_conflict_backstage_and_article() {
    let lab = Lab::new();
    let server = lab.school.run(&[]).serve().await;
    // A model's text streams once it has given a whole reply with no reasoning in it.
    server.first_turn().await.ok();
    let created = server.create(json!({ "mode": "research", "question": null })).await.ok();
    let (id, browser) = (text(&created["session_id"]), Browser::start("en").await);
    browser.open(&text(&created["chat_url"])).await;
    lab.model.will(TEXT, [Move::Stall("As it comes. More will follow. And ".into())]);
    send(&browser, "Assistants make me faster.").await;
    browser.shows(".pending", "As it").await;
    browser.audit("research-streaming").await;
    let school = lab.school.set("listen", &server.address.to_string());
    server.kill().await;
    let server = school.run(&[]).serve().await;
    browser.shows(".focal", SUBJECT).await;

    let mut turns = 1;
    let mut turn = async |decided| {
        lab.model.will("decision", [decision(decided)]);
        send(&browser, "Please do.").await;
        turns += 1;
        browser.shows(&format!("[data-key='{turns} tutor']"), "").await;
    };
    turn(json!({ "options": ["Sprints", "Bugs"] })).await;
    browser.click(".options button", "Sprints").await;
    assert_eq!(browser.run("return draft.value").await, "Sprints");
    turn(calling("structurer")).await;
    browser.click(".panel [data-key=finish]", "").await;
    browser.shows(".confirm", "no article").await;
    browser.click(".confirm button", "Cancel").await;
    lab.model.will("structurer", [result("structurer", json!({ "question": AWKWARD }))]);
    turn(calling("structurer")).await;
    browser.click(".made", "Version 2").await;
    browser.shows("#artifact-question", AWKWARD).await;
    browser.click("#artifact-question .choice button", "1").await;
    browser.shows("#artifact-question", "Do assistants shorten sprints?").await;

    turn(calling("researcher")).await;
    let sides = json!([{ "claim": "Count hours", "argument": "It is easy." }, { "claim": "Count bugs", "argument": "It tells more." }]);
    lab.model.will(
        "methodologist",
        [result("methodologist", json!({ "conflict": { "positions": sides } }))],
    );
    turn(calling("methodologist")).await;
    browser.click("label", "Show the backstage").await;
    browser.shows(".backstage", "Decided: To have a specialist work on it").await;
    browser.shows(".backstage", "Why: ").await;
    browser.click(".panel [data-key=finish]", "").await;
    browser.shows(".confirm", "a disagreement").await;
    browser.click(".confirm button", "Cancel").await;
    browser.click(".made", "Literature").await;
    browser.shows("#artifact-literature a", "https://doi.org/").await;
    browser.run("scrollTo(0, 1e6)").await;
    browser.audit("research-conflict").await;
    browser.click(".conflict li:last-child button", "Choose").await;
    browser.click(".conflict button", "Choose").await;
    assert_eq!(browser.run("return draft.value").await, "I choose this: Count hours");
    turn(json!({ "choice": "Count hours", "conflict_settled": true })).await;
    turn(calling("writer")).await;

    browser.click(".made", "Article").await;
    browser.run("document.querySelector('.top [data-key=research]').click()").await;
    browser.audit("research-documents").await;
    browser.click(".proposal button", "Finish and hand in").await;
    browser.click(".confirm .primary", "").await;
    browser.shows(".ending", "has ended").await;
    assert!(
        browser
            .download("Download the article", "article-1.md")
            .await
            .starts_with("# Assistants and sprints")
    );
    server.reaches(&id, "exported").await;
    browser.close().await;
}

#[actix::test]
async fn the_page_shows_the_article_that_is_handed_in_and_names_each_versions_topic() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let created = node.create(json!({ "mode": "research", "question": null })).await.ok();
    let study = lab.resume(&node, text(&created["session_id"]), text(&created["session_token"]));
    for (subject, mut decided) in
        [("Sleep", calling("writer")), ("School gardens", calling("writer")), ("Sleep", json!({}))]
    {
        decided["focal_argument"] = json!({ "subject": subject });
        decided["changed_direction"] = true.into();
        lab.model.always("writer", result("writer", json!({ "title": subject })));
        study.say("Please do.", decided).await;
    }
    let browser = Browser::start("en").await;
    browser.open(&text(&created["chat_url"])).await;
    browser.click(".made", "Version 2").await;
    browser.shows("#artifact-article", "Topic: School gardens").await;
    browser.shows("#artifact-article .warning", "not handed in").await;
    browser.audit("research-earlier-topic").await;

    browser.reload().await;
    browser.shows("[data-key='3 tutor']", "").await;
    browser.run("document.querySelector('.top [data-key=research]').click()").await;
    browser.click("#artifact-article summary", "Version 1").await;
    browser.shows("#artifact-article", "Topic: Sleep").await;

    // The ending offers the one that was handed in, whichever was looked at last.
    browser.click("#artifact-article .choice button", "2").await;
    browser.click(".panel [data-key=finish]", "").await;
    browser.click(".confirm .primary", "").await;
    browser.shows(".ending", "Download the article (version 1)").await;
    assert!(browser.download("(version 1)", "article-1.md").await.starts_with("# Sleep"));

    browser.open(&format!("http://{}/admin#overview/{}", node.address, study.id)).await;
    crate::dashboard::sign_in(&browser, crate::support::ADMIN_KEY).await;
    browser.click("#drawer .artifact summary", "Article").await;
    browser.shows("#drawer .artifact h4", "Sleep").await;
    browser.shows("#drawer .tutor", "Facilitator").await;
    browser.audit("dashboard-research").await;
    browser.close().await;
}

#[actix::test]
async fn two_tabs_share_one_draft_and_a_long_reply_is_shown_from_its_first_line() {
    let model = Model::up();
    model.always(TEXT, Move::say(format!("{}Why?", "So.\n".repeat(60))));
    let node = School::new().taught_by(&model).start().await;
    let url = text(&node.create(json!({})).await.ok()["chat_url"]);
    let browser = Browser::start("en").await;
    browser.open(&url).await;
    browser.fill("#draft", "My answer").await;
    browser.run("window.open(location.href)").await;
    browser.enter_other_window().await;
    browser.click(".composer .primary[aria-disabled=false]", "").await;
    browser.shows(".top", "2 turns left").await;
    let top =
        browser.run("return document.querySelector('.tutor').getBoundingClientRect().top").await;
    assert!((50.0..100.0).contains(&top.as_f64().unwrap()), "{top}");

    browser.enter_other_window().await;
    browser.shows(".composer .primary[aria-disabled=true]", "").await;
    assert_eq!(browser.run("return draft.value").await, "");
    browser.close().await;
}

#[actix::test]
async fn a_student_who_is_turned_away_is_told_that_they_are_in_line_and_gets_their_answer() {
    let model = Model::up();
    let school = School::new().taught_by(&model).set("model.concurrency", "1");
    let node = school.set("model.timeout", "6s").start().await;
    let (created, browser) = (node.create(json!({})).await.ok(), Browser::start("en").await);
    browser.open(&text(&created["chat_url"])).await;
    browser.fill("#draft", "Because of the tilt.").await;
    model.hold(TEXT);
    let _ahead = node.follow(&node.begin(json!({})).await, 1, "I was first.").await;
    model.has_been_called(1).await;
    browser.click(".composer .send", "Send").await;
    browser.shows(".pending", "You are in line").await;
    node.shows(|it| it["alerts"].to_string().contains("model_overloaded")).await;
    browser.shows(".pending", "You are in line").await;
    model.release();
    browser.shows(".top", "2 turns left").await;
    browser.close().await;
}
