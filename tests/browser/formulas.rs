//! A maths conversation in each page.

use serde_json::{Value, json};

use crate::course::{say, visit};
use crate::dashboard::sign_in;
use crate::support::model::TEXT;
use crate::support::moodle::STUDENT;
use crate::support::platform::{Link, TEACHER};
use crate::support::research::Lab;
use crate::support::{ADMIN_KEY, Campus, Move, text};
use crate::webdriver::Browser;

const QUESTION: &str = r"Why is $\frac{1}{2} + \frac{1}{3}$ not $\frac{2}{5}$?";

const ANSWER: &str = "It costs $5 and $10, so 2*3*4 and <b>x</b>\n  I get \\(\\sqrt{x^2}\\)\n```py\n# a comment\nprint(sum([1 / 2, 1 / 3]), 'is what my calculator gives me for this sum')\n```";

const REPLY: &str = r"Look at **the size** of the parts: $x^2$ and \(\frac{1}{2}\).

$$\sum_{i=1}^n i = 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + \dots + n$$

| Fraction | Numerator | Denominator | Equivalent | Decimal |
| --- | --- | --- | --- | --- |
| $\frac{1}{2}$ | 1 | 2 | $\frac{3}{6}$ | 0.5 |

1. Draw both.
2. Compare: \[a \geq b\]

<img src=x onerror=alert(1)> ![](https://example.invalid/a.png) [This](javascript:alert(1)) Which is larger?";

/// How many of each kind of thing the page shows.
async fn counts(browser: &Browser, inside: &str) -> Value {
    let script = format!(
        "return ['math', 'table', 'ol > li', 'strong', 'pre', 'img, b, a'].map((kind) =>
            document.querySelectorAll(`{inside} .rendered :is(${{kind}})`).length)"
    );
    browser.run(&script).await
}

async fn shows_the_conversation(browser: &Browser, inside: &str, name: &str) {
    browser.shows(&format!("{inside} .tutor table"), "Denominator").await;
    browser
        .shows(
            &format!("{inside} .student .rendered"),
            "It costs $5 and $10, so 2*3*4 and <b>x</b>",
        )
        .await;
    assert_eq!(counts(browser, inside).await, json!([9, 1, 2, 1, 1, 0]), "{name}");
    browser.audit(name).await;
}

#[actix::test]
async fn formulas_tables_and_code_are_shown_in_each_page_and_fit_a_phone() {
    let campus = Campus::open().await;
    campus.model.always(TEXT, Move::say(REPLY));
    campus.add(json!({ "question": QUESTION })).await;
    let browser = Browser::start("en").await;
    visit(&browser, &campus.platform, STUDENT, "id=0").await;
    browser.click("button", "Preview").await;
    browser.fill("#draft", r"Is it $\frac{5}{6}$?").await;
    browser.shows(".preview mfrac", "").await;
    browser.audit("maths-preview").await;
    say(&browser, ANSWER).await;
    shows_the_conversation(&browser, ".talk", "maths-chat").await;
    let box_of_ending =
        "const { top, bottom } = document.querySelector('.ending').getBoundingClientRect();";
    let is_in_view =
        format!("scrollTo(0, 0); {box_of_ending} return top > 0 && bottom <= innerHeight");
    assert_eq!(browser.run(&is_in_view).await, true);

    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".asked mfrac", "").await;
    browser.click("th button", "Student 5").await;
    shows_the_conversation(&browser, "#drawer", "maths-class").await;

    let id = text(&campus.node.items("/v1/sessions").await[0]["session_id"]);
    browser.open(&format!("http://{}/admin#overview/{id}", campus.node.address)).await;
    sign_in(&browser, ADMIN_KEY).await;
    shows_the_conversation(&browser, "#drawer", "maths-dashboard").await;

    let file = campus.node.school.path("transcript.html");
    std::fs::write(&file, campus.node.transcript(&id, "html").await.text).unwrap();
    browser.open(&format!("file://{}", file.display())).await;
    assert_eq!(counts(&browser, "main").await, json!([9, 1, 2, 1, 1, 0]));
    browser.audit("maths-transcript").await;
    browser.close().await;
}

#[actix::test]
async fn a_formula_is_shown_while_its_reply_streams() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    // A model's text streams once it has given a whole reply with no reasoning in it.
    node.first_turn().await.ok();
    let created = node.create(json!({ "mode": "research", "question": null })).await.ok();
    let browser = Browser::start("en").await;
    browser.open(&text(&created["chat_url"])).await;
    lab.model.will(
        TEXT,
        [Move::Stall(r"Take $\frac{1}{2}$ of **them**. More will follow. And ".into())],
    );
    say(&browser, "How many?").await;
    browser.shows(".pending strong", "them").await;
    assert_eq!(counts(&browser, ".pending").await, json!([1, 0, 0, 1, 0, 0]));
    browser.close().await;
}

#[actix::test]
async fn a_teacher_corrects_a_description_that_moodle_has_flattened() {
    let campus = Campus::open().await;
    campus.platform.site().add(Link {
        course: 4,
        description: "What is x2?".into(),
        ..Link::default()
    });
    let browser = Browser::start("en").await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".choices", "x² arrives as x2").await;
    browser.audit("class-flattened").await;
    browser.click("button", "Correct it").await;
    assert_eq!(browser.value("#question").await, "What is x2?");
    browser.fill("#question", "What is $x^2$?").await;
    browser.shows(".preview msup", "").await;
    browser.click("button", "Save").await;
    browser.shows(".asked msup", "").await;
    browser.close().await;
}
