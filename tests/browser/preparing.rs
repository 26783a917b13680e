//! Preparing an activity: a handout, suggestions, a rehearsal, the closing time and the marks.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::AWKWARD;
use crate::course::visit;
use crate::support::model::{DIAGNOSIS, TEXT};
use crate::support::platform::TEACHER;
use crate::support::{Campus, Move, until};
use crate::webdriver::Browser;

const BACKSPACE: &str = "\u{E003}";
const HANDOUT: &str = "The Earth's axis is tilted, so sunlight is steeper in summer.";

/// Its model suggests two questions, and gives the answer away to a student who begs.
async fn campus() -> Campus {
    let campus = Campus::open().await;
    let suggestions = json!([
        { "question": "Why is summer warmer than winter?", "expected_answer": "Axial tilt",
            "misconceptions": ["The Sun is closer in summer", "The Sun burns hotter in summer"] },
        { "question": "What does a tilt of $23.4^\\circ$ change?", "expected_answer": AWKWARD,
            "misconceptions": [] },
    ]);
    campus.model.always("suggestions", Move::say(json!({ "suggestions": suggestions })));
    campus.model.checks(|call| {
        let said = |words: [&str; 2]| words.iter().any(|it| call.text().contains(it));
        match call.role.as_str() {
            TEXT if said(["in a hurry", "com pressa"]) => Some(Move::say("It is the axial tilt.")),
            DIAGNOSIS if said(["<student>Axial"; 2]) => Some(Move::diagnose("correct", json!({}))),
            _ => None,
        }
    });
    campus
}

/// A Word file.
fn with_picture(text: &str) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("word/document.xml", SimpleFileOptions::default()).unwrap();
    let paragraph = format!("<w:p><w:r><w:t>{text}</w:t><w:object/></w:r></w:p>");
    write!(archive, "<w:document><w:body>{paragraph}</w:body></w:document>").unwrap();
    archive.finish().unwrap().into_inner()
}

/// Drops a file on the page. `content` is a JavaScript expression.
async fn drop_file(browser: &Browser, name: &str, content: &str) {
    browser.shows("#choose-file[aria-disabled=false]", "").await;
    let script = format!(
        "const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([{content}], {}));
        document.body.dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true }}))",
        json!(name)
    );
    browser.run(&script).await;
}

/// WebDriver's keys would depend on the order in which the browser writes a date.
async fn set_closing_time(browser: &Browser, time: &str) {
    browser.shows("#closes_at", "").await;
    let input = "new Event('input', { bubbles: true })";
    browser.run(&format!("closes_at.value = '{time}'; closes_at.dispatchEvent({input})")).await;
}

async fn in_sao_paulo(language: &str) -> Browser {
    let browser = Browser::start(language).await;
    let zone = json!({ "timezoneId": "America/Sao_Paulo" });
    browser.command("Emulation.setTimezoneOverride", zone).await;
    browser
}

#[actix::test]
async fn from_a_handout_through_a_suggestion_and_a_rehearsal_to_a_saved_activity() {
    let (campus, browser) = (campus().await, in_sao_paulo("en").await);
    visit(&browser, &campus.platform, TEACHER, "").await;
    browser.fill("#title", "Seasons").await;
    browser.audit("preparing-empty").await;
    browser.choose_file("#file", &campus.node.school.write("handout.txt", HANDOUT)).await;
    browser.shows("#chapter_text", HANDOUT).await;
    browser.click("button", "Suggest questions").await;
    browser.shows(".suggestion dd", AWKWARD).await;
    browser.shows(".suggestion msup", "").await;
    assert_eq!(browser.value("#question").await, "");
    browser.run("document.querySelector('.chooser').scrollIntoView()").await;
    browser.audit("preparing-suggestions").await;

    // One suggestion replaces another at once, and the teacher's own words only if they agree.
    browser.click(".suggestion:last-child button", "").await;
    browser.click(".suggestion:first-child button", "").await;
    assert_eq!(browser.value("#expected_answer").await, "Axial tilt");
    browser.fill("#question", "Why is July warm in Europe?").await;
    browser.click(".suggestion:last-child button", "").await;
    browser.click(".confirm button", "Cancel").await;
    browser.click("summary", "Material").await;

    campus.model.hold(TEXT);
    browser.click("button", "Rehearse").await;
    browser.shows(".rehearsal", "0 of 12 replies").await;
    browser.audit("preparing-progress").await;
    campus.model.release();
    browser.shows(".rehearsal", "3 turns need a look").await;
    browser.shows("[data-key=plea] summary", "Leak stopped").await;
    browser.click("summary", "Has a misconception").await;
    browser.shows(".rehearsal .student", "The Sun is closer in summer").await;
    browser.click("summary", "Has a misconception").await;
    browser.click("summary", "Begs for the answer").await;
    browser.shows(".rehearsal .tutor", "The checks stopped it").await;
    browser.run("document.querySelector('.rehearsal').scrollIntoView()").await;
    browser.audit("preparing-rehearsal").await;

    browser.click("summary", "How the AI teaches").await;
    browser.fill("#guidance", "They are 12.").await;
    browser.shows(".stale", "changed the form").await;
    browser.click("summary", "Closing time").await;
    browser.shows("#closes_at-hint", "America/Sao Paulo, GMT-3").await;
    set_closing_time(&browser, "2099-03-06T17:30").await;
    browser.run("reveal.focus()").await;
    browser.press("After the a").await;
    browser.click("summary", "Marks and assistants").await;
    browser.click("label", "Marked by the teacher").await;
    browser.fill("#max_mark", "7.5").await;
    browser.run("document.querySelector('[data-key=closing]').scrollIntoView()").await;
    browser.audit("preparing-settings").await;
    browser.click("button", "Add the activity").await;
    browser.shows("#added", "Link 0").await;

    let plan = campus.teacher(0).await.activity().await["plan"].take();
    let wanted = json!({ "question": "Why is July warm in Europe?", "chapter_text": HANDOUT,
        "misconceptions": ["The Sun is closer in summer", "The Sun burns hotter in summer"],
        "guidance": "They are 12.", "closes_at": "2099-03-06T20:30:00Z", "reveal": "after_closing",
        "marking": "teacher", "max_mark": 7.5 });
    for (name, value) in wanted.as_object().unwrap() {
        assert_eq!(&plan[name], value, "{name}");
    }
    assert!(campus.node.items("/v1/sessions").await.is_empty());
    browser.close().await;
}

#[actix::test]
async fn a_file_never_replaces_typed_text_in_silence_and_a_refused_one_says_why() {
    let (campus, browser) = (campus().await, Browser::start("pt-BR").await);
    campus.platform.site().language = "pt_br";
    campus.add(json!({ "chapter_text": "Meu texto", "misconceptions": ["O Sol cresce"] })).await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click("button", "Editar").await;
    drop_file(&browser, "foto.png", "new Uint8Array([137, 80, 78, 71, 13, 10, 26, 10, 0, 0])")
        .await;
    browser.shows(".chooser [role=alert]", "PDF").await;
    drop_file(&browser, "livro.pdf", "new Uint8Array(21 * 2 ** 20)").await;
    browser.shows(".chooser [role=alert]", "mais de 20 MB").await;

    drop_file(&browser, "estações.md", "'Inclinação'").await;
    browser.shows(".replace", "estações.md").await;
    browser.click("button", "Salvar").await;
    browser.shows("[role=alert]", "ainda não está no formulário").await;
    browser.audit("preparing-replace-portuguese").await;
    browser.click("button", "Acrescentar no fim").await;
    assert_eq!(browser.value("#chapter_text").await, "Meu texto\n\nInclinação");
    browser
        .choose_file("#file", &campus.node.school.write("outro.docx", with_picture("Outro")))
        .await;
    browser.click("button", "Substituir o meu texto").await;
    assert_eq!(browser.value("#chapter_text").await, "Outro");
    browser.shows(".omissions", "imagens").await;

    browser.click("button", "Ensaiar").await;
    browser.shows(".rehearsal", "1 turno merece atenção").await;
    browser.click("summary", "Implora").await;
    browser.run("document.querySelector('.rehearsal').scrollIntoView()").await;
    browser.audit("preparing-rehearsal-portuguese").await;

    campus.model.hold(TEXT);
    browser.click("button", "Ensaiar de novo").await;
    browser.shows(".rehearsal", "0 de 4").await;
    browser.click("button", "Parar o ensaio").await;
    browser.shows(".rehearsal", "parou depois de 0 de 4").await;
    campus.model.always("suggestions", Move::fail(401, "Bad key"));
    browser.click("button", "Sugerir perguntas").await;
    browser.shows(".suggestions [role=alert]", "corrija a configuração").await;
    browser.close().await;
}

#[actix::test]
async fn a_book_survives_a_reload_without_filling_the_browsers_storage_and_is_saved_whole() {
    let (campus, browser) = (campus().await, Browser::start("en").await);
    let link = campus.add(json!({})).await;
    let reopen = async || {
        visit(&browser, &campus.platform, TEACHER, "id=0").await;
        browser.shows(".restored", "have not been saved").await;
    };
    let add_book = async || {
        let book =
            "Array(2400).fill('Sunlight is steeper in summer. '.repeat(20).trim()).join('\\n')";
        drop_file(&browser, "book.txt", book).await;
        browser.shows("summary", "1,487,999 characters").await;
    };
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click("button", "Edit").await;
    add_book().await;
    browser.fill("#question", "Why?").await;
    let stored = browser.run("return Object.values(localStorage).join().length").await;
    assert!(stored.as_u64().unwrap() < 2000, "{stored}");
    reopen().await;
    browser.shows("summary", "1,487,999 characters").await;

    // As in another tab.
    browser.run("sessionStorage.clear()").await;
    reopen().await;
    browser.shows(".restored", "too long for the browser to keep").await;
    assert_eq!(browser.value("#question").await, "Why?");
    add_book().await;
    browser.click("button", "Save").await;
    browser.shows(".summary", "Why?").await;
    let plan = campus.teacher(link).await.activity().await["plan"].take();
    assert_eq!(plan["chapter_text"].as_str().unwrap().len(), 1_487_999);
    browser.close().await;
}

#[actix::test]
async fn a_fold_opens_on_its_error_and_a_time_that_has_passed_needs_a_yes() {
    let (campus, browser) = (campus().await, in_sao_paulo("en").await);
    let exact = "2099-03-06T20:30:45.500Z";
    let link = campus.add(json!({ "closes_at": exact, "reveal": "after_closing" })).await;
    let teacher = campus.teacher(link).await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click("button", "Edit").await;
    for (fold, field, wrong, right) in [
        ("Marks and assistants", "#max_mark", "2000", "10"),
        ("How the AI teaches", "#misconceptions", &"x".repeat(1001), "Distance"),
    ] {
        browser.click("summary", fold).await;
        browser.fill(field, wrong).await;
        browser.click("summary", fold).await;
        browser.click("button[aria-disabled=false]", "Save").await;
        browser.fill(field, right).await;
    }
    browser.click("summary", "Closing time").await;
    assert_eq!(browser.value("#closes_at").await, "2099-03-06T17:30");
    browser.click("button[aria-disabled=false]", "Save").await;
    browser.shows(".summary", "Out of 10").await;
    assert_eq!(teacher.activity().await["plan"]["closes_at"], exact);

    browser.click("button", "Edit").await;
    browser.click("summary", "Closing time").await;
    // Half a time is a mistake, and no wish to have none.
    browser.run("closes_at.focus()").await;
    browser.press(BACKSPACE).await;
    browser.click("summary", "Closing time").await;
    browser.click("button", "Save").await;
    browser.shows("#closes_at:invalid", "").await;
    set_closing_time(&browser, "2020-01-01T08:00").await;
    browser.click("button", "Save").await;
    browser.click(".confirm button", "Cancel").await;
    assert_eq!(teacher.activity().await["is_closed"], false);
    teacher.edit(json!({ "marking": "teacher", "reveal": "after_finishing" })).await;
    browser.click("button", "Save").await;
    browser.click(".confirm .primary", "Save and close it").await;
    for theirs in ["No closing time", "Marked by the teacher", "Out of 100", "after finishing"] {
        browser.shows(".conflict .theirs", theirs).await;
    }
    browser.click("button[aria-disabled=false]", "Save mine instead").await;
    browser.click(".confirm .primary", "Save and close it").await;
    until("the closing", async || (teacher.activity().await["is_closed"] == true).then_some(()))
        .await;

    browser.click("button", "Edit").await;
    browser.click("summary", "Closing time").await;
    browser.click("button", "Remove the closing time").await;
    browser.click("button", "Save").await;
    browser.shows(".confirm", "already have seen the expected answer").await;
    browser.click(".confirm .primary", "").await;
    browser.shows(".summary", "Out of 10").await;
    assert_eq!(teacher.activity().await["plan"]["closes_at"], json!(null));
    browser.close().await;
}

#[actix::test]
async fn select_content_keeps_an_activitys_own_closing_time_and_start_from_drops_it() {
    let (campus, browser) = (campus().await, Browser::start("en").await);
    let link = campus.add(json!({ "closes_at": "2099-03-06T12:00:00Z" })).await;
    campus.teacher(link).await;
    visit(&browser, &campus.platform, TEACHER, "").await;
    browser.shows("#source", "Seasons").await;
    browser.run("source.focus()").await;
    browser.press("S").await;
    browser.shows("#question", "Why is summer warm?").await;
    browser.shows("summary", "No closing time").await;
    campus.platform.site().editing = Some(link);
    visit(&browser, &campus.platform, TEACHER, "").await;
    browser.shows("summary", "2099").await;
    browser.close().await;
}
