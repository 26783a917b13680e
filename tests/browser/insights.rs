//! The insights on a projector, without trusted diagnoses, and in research.

use serde_json::json;

use crate::course::visit;
use crate::support::platform::TEACHER;
use crate::support::research::{calling, decision, result};
use crate::support::{Campus, text, until};
use crate::webdriver::Browser;
use crate::week::{MISTAKEN, NEARER, RIGHT, answer, class};

#[actix::test]
async fn the_projector_view_has_no_name_anywhere_and_stays_through_a_new_visit() {
    let (campus, browser) = class(json!({})).await;
    answer(&campus, 9, &[("Student 6 says that we are closer", "misconception")]).await;
    let pupil = campus.student(10, 0).await;
    pupil.api.turn(&pupil.id, 1, "my stepdad hits me").await.ok();
    let has_no_name = async || {
        let all = text(&browser.run("return document.documentElement.outerHTML").await);
        for words in ["Student ", "stepdad", "danger", "Abuse"] {
            assert!(!all.contains(words), "{words} in {all}");
        }
    };
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".concerns", "Student 10").await;
    browser.click("button", "Insights").await;
    browser.click("button", "Projector view").await;
    browser.shows(".projector .answers", "[…] 6 says that we are closer").await;
    browser.shows(".private", "a notice for the teacher").await;
    browser.audit("projector").await;
    has_no_name().await;
    for (figure, words) in [(".count", MISTAKEN.0), (".not_started", "shows no names")] {
        browser.click(figure, "").await;
        browser.shows("#drawer", words).await;
        has_no_name().await;
        browser.click("#drawer button", "Close").await;
    }

    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".projector .misconceptions", NEARER).await;
    has_no_name().await;
    browser.click("button", "Leave the projector view").await;
    browser.shows(".concerns", "Student 10").await;
    browser.close().await;
}

#[actix::test]
async fn without_trusted_diagnoses_it_says_why_and_shows_first_and_last_answers() {
    let campus = Campus::open_with(|school| school.set("model.diagnosis", "ignore")).await;
    campus.add(json!({ "max_turns": 2 })).await;
    answer(&campus, 5, &[MISTAKEN, RIGHT]).await;
    let browser = Browser::start("en").await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.counts("finished", 1).await;
    assert!(browser.lacks("Needs help").await);
    browser.click("button", "Insights").await;
    browser.shows("p.undiagnosed", "1 student has no reading").await;
    browser.shows("p.undiagnosed", "chosen not to rely on its AI").await;
    browser.shows(".answers li", MISTAKEN.0).await;
    assert!(browser.lacks(NEARER).await && browser.lacks("Stuck").await);
    browser.audit("insights-undiagnosed").await;

    browser.click(".answers blockquote", "the axis leans").await;
    browser.shows("#drawer .speech:focus", "Turn 2").await;
    browser.click("#correct-2", "Add your reading").await;
    browser.press("Mistaken").await;
    browser.fill(".correction input", "The axis wobbles").await;
    browser.click("button", "Save the reading").await;
    browser.shows("#drawer .findings", "The axis wobbles").await;
    browser.click("#drawer button", "Close").await;
    browser.shows(".misconceptions", "The axis wobbles").await;
    browser.close().await;
}

#[actix::test]
async fn in_research_it_shows_each_question_what_the_article_lacks_and_the_argument() {
    let campus = Campus::open().await;
    campus.add(json!({ "mode": "research", "max_turns": null, "expected_answer": null })).await;
    campus.model.always("observer", result("observer", json!({})));
    campus.model.always("structurer", result("structurer", json!({})));
    campus.model.always("writer", result("writer", json!({ "missing": ["A sample size"] })));
    let pupil = campus.student(5, 0).await;
    for (turn, agent) in [(1, "structurer"), (2, "writer")] {
        campus.model.will("decision", [decision(calling(agent))]);
        pupil.api.turn(&pupil.id, turn, "Please do.").await.ok();
    }
    let observed = async || campus.node.timeline_events(&pupil.id, "turn_observed").await.pop();
    until("the Observer", observed).await;

    let browser = Browser::start("en").await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click("button", "Insights").await;
    browser.shows(".topic", "Do assistants shorten sprints?").await;
    browser.shows_all(".topic .badge", &["Research question · v1", "Article · v1"]).await;
    browser.shows(".lacks", "A sample size").await;
    browser.audit("insights-research").await;
    browser.click(".tile", "Article").await;
    browser.click("#drawer .name", "Student 5").await;
    browser.shows(".argument", "Assistants help.").await;
    browser.shows(".argument", "Speed is good.").await;
    browser.audit("insights-argument").await;
    browser.close().await;
}
