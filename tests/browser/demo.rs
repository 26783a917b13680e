//! A newcomer's way through `organizer demo`, with no model.

use crate::support::School;
use crate::webdriver::Browser;

#[actix::test]
async fn a_visitor_enters_in_each_role_and_every_page_says_that_it_is_a_sample() {
    let school = School::new();
    let (server, path) = school.run(&["demo", "--serve"]).serve_demo().await;
    let (entrance, browser) =
        (format!("http://{}{path}", server.address), Browser::start("en").await);
    browser.open(&entrance).await;
    browser.audit("demo-entrance").await;

    browser.click("a", "Enter as the teacher").await;
    browser.enter_other_window().await;
    browser.shows(".sample-label", "written for this demo").await;
    browser.click("button", "Insights").await;
    browser.shows(".misconceptions", "Adds the tops").await;
    browser.shows(".about", "were written for it").await;
    browser.shows(".about math", "").await;
    browser.audit("demo-insights").await;

    browser.open(&format!("{entrance}/student")).await;
    browser.shows(".replay", "No model is set up").await;
    browser.shows(".bubble.student", "Sample student").await;
    browser.audit("demo-replay").await;
    browser.click(".replay button", "").await;
    browser.shows(".top", "1 turn left").await;
    browser.click(".replay button", "").await;
    browser.shows(".ending", "The conversation has ended").await;

    browser.open(&format!("{entrance}/operator")).await;
    browser.shows(".sample-label", "written for this demo").await;
    browser.shows("button", "Retry now").await;
    browser.audit("demo-dashboard").await;
    browser.close().await;
}
