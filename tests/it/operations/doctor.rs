//! `organizer doctor`

use serde_json::json;

use crate::support::moodle::{CREATE_NOTE, LIST_NOTES, TOKEN, exception};
use crate::support::{Act, Inbox, Mailbox, Moodle, School, pick};

#[actix::test]
async fn with_all_in_order_it_passes_and_sends_only_tests() {
    let (moodle, receiver, inbox, mailbox) =
        (Moodle::up(), Inbox::up(), Inbox::up(), Mailbox::up().await);
    let school =
        School::new().with(&moodle).posting_to(&receiver).telling(&inbox).mailing(&mailbox);
    let school = school.set("export.folder", "out");
    for example in [&[][..], &["--user", "5", "--course", "4"]] {
        let findings = school.run(&[&["doctor", "--json"], example].concat()).output().await.json();
        let checks = [
            "database",
            "moodle",
            "moodle",
            "webhook",
            "folder",
            "model",
            "alerts.webhook_url",
            "alerts.smtp_url",
            "safeguarding",
        ];
        assert_eq!(pick(findings.clone(), "check"), json!(checks));
        assert_eq!(pick(findings, "verdict"), json!(["ok"; 9].to_vec()));
    }
    assert_eq!(receiver.posts()[0].json["type"], "organizer.test");
    assert_eq!(inbox.posts()[0].json["state"], "test");
    assert!(mailbox.has(1).await[0].text.contains("Subject: [Organizer] Test"));
    assert_eq!((moodle.calls(CREATE_NOTE), school.path("out").read_dir().unwrap().count()), (0, 0));
}

#[actix::test]
async fn each_fault_of_moodle_gets_its_remedy() {
    type Fault = fn(&Moodle);
    fn thrown(code: &str) -> Act {
        Act::json(exception("e", code, "In the site's language"))
    }
    let cases: [(Fault, &str); 7] = [
        (|moodle| moodle.on_all(thrown("invalidtoken")), "set moodle.token"),
        (|moodle| moodle.on_all(Act::answer(403, "text/html", "")), "Enable web services"),
        (|moodle| moodle.site().unlisted = Some(CREATE_NOTE), "lacks core_notes_create_notes"),
        (|moodle| moodle.site().has_notes_off = true, "Enable notes"),
        (|moodle| moodle.site().lacks_notes_manage = true, "moodle/notes:manage"),
        (|moodle| moodle.on(LIST_NOTES, thrown("nopermissions")), "moodle/notes:view"),
        (|moodle| moodle.on(LIST_NOTES, thrown("requireloginerror")), "moodle/course:view"),
    ];
    let school = School::new();
    for (fault, remedy) in cases {
        let moodle = Moodle::up();
        fault(&moodle);
        let output = school.with(&moodle).run(&["doctor"]).output().await;
        let is_named = |line: &str| line.starts_with("FAULT    moodle: ") && line.contains(remedy);
        assert!(output.stdout.lines().any(is_named), "{remedy}: {output:?}");
        assert!(output.failure().contains("Faults: 1"));
    }
    let moodle = Moodle::up();
    let output =
        school.with(&moodle).run(&["doctor", "--user", "2", "--course", "4"]).output().await;
    assert!(output.stdout.contains("Enrol the student"), "{output:?}");
}

#[actix::test]
async fn one_fault_hides_no_other_and_none_shows_a_secret() {
    let (moodle, inbox, mailbox, school) =
        (Moodle::down(), Inbox::up(), Mailbox::up().await, School::new());
    inbox.answer(404);
    std::fs::write(school.path("out"), "A file stands where the folder should.").unwrap();
    let school = school.with(&moodle).posting_to(&inbox).telling(&inbox).mailing(&mailbox);
    let school = school
        .set("database_url", &moodle.url.replace("http://", "postgres://app:HUSH@"))
        .set("alerts.smtp_url", &mailbox.url.replace("HUSH", "HUSH-not"))
        .set("export.folder", "out");
    let output = school.run(&["doctor"]).output().await;
    let remedies = [
        "database_url",
        "moodle.url",
        "webhook.url",
        "export.folder",
        "No model is set up",
        "alerts.webhook_url is",
        "535",
    ];
    assert!(
        output.stdout.lines().zip(remedies).all(|(line, remedy)| line.contains(remedy)),
        "{output:?}"
    );
    assert!(!output.stdout.contains("HUSH") && !output.stdout.contains(TOKEN), "{output:?}");
    assert!(output.failure().contains("Faults: 6"));
}
