//! `organizer chat`, through a pipe.

use serde_json::json;

use crate::support::model::{TEXT, USUAL_REPLY};
use crate::support::{Model, Move, School, pick, text};

#[actix::test]
async fn a_chat_is_left_and_resumed_and_its_delivery_waits_for_a_server() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    school.write("Seasons.txt", "The Earth leans.");
    let new = [
        "chat",
        "--question",
        "Why?",
        "--answer",
        "Tilt",
        "--chapter",
        "Seasons.txt",
        "--turns",
        "2",
    ];
    model.will(TEXT, [Move::say("Red \x1b[31m?")]);
    let output = school.run(&new).typing("\n/halp\n  First \r\n/quit\nNever read\n").await;
    assert_eq!(output.stderr, "");
    let id =
        text(&school.run(&["session", "list", "--json"]).output().await.json()[0]["session_id"]);
    insta::assert_snapshot!(output.ok().replace(&id, "ID"));
    assert!(model.calls()[0].text().contains("<chapter>The Earth leans."));

    let printed = school.run(&["chat", "--resume", &id]).typing("Second").await.ok();
    assert!(printed.contains("  First") && printed.contains("waits for a server"), "{printed}");
    let session = school.start().await.reaches(&id, "exported").await;
    assert_eq!(
        pick(session["messages"].clone(), "content"),
        json!(["  First ", "Red \x1b[31m?", "Second", USUAL_REPLY])
    );
    assert!(
        school.run(&["chat", "--resume", &id]).output().await.ok().contains("Delivered to folder")
    );
}

#[actix::test]
async fn a_message_that_got_no_reply_is_answered_on_resuming() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    model.will(TEXT, [Move::limit("86400")]);
    let output = school.run(&["chat", "--trial"]).typing("Hm\nNever read\n").await;
    let id = output.stdout.split("--resume ").nth(1).unwrap().trim().to_owned();
    assert!(output.failure().contains("You can try again"));

    let printed = school.run(&["chat", "--resume", &id]).typing("/end\n").await.ok();
    assert!(printed.contains(USUAL_REPLY) && printed.contains("delivered nowhere"), "{printed}");
    assert_eq!(
        (school.database.count("chat_messages"), school.database.count("export_queue")),
        (2, 0)
    );
    assert!(
        school.run(&["chat", "--resume", "x"]).output().await.failure().contains("no such session")
    );
}
