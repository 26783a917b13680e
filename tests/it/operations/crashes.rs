//! The real binary, killed or stopped in the middle of a delivery.

use serde_json::json;

use crate::support::moodle::{CREATE_NOTE, LIST_NOTES};
use crate::support::{Act, Api, Moodle, School, until};

#[actix::test]
async fn after_kill_9_in_mid_delivery_there_is_one_note() {
    for (function, act) in [(LIST_NOTES, Act::Hang), (CREATE_NOTE, Act::WorkThenHang)] {
        let moodle = Moodle::up();
        moodle.on(function, act);
        let school = School::new().with(&moodle).set("export.retry_delays", "100ms");
        let school = school.set("export.timeout", "2s");
        let server = school.run(&[]).serve().await;
        let id = server.finish(json!({})).await;
        moodle.has_been_called(function, 1).await;
        server.kill().await;
        moodle.mend();

        let server = school.run(&[]).serve().await;
        let session = server.reaches(&id, "exported").await;
        assert_ne!(session["retry_count"], 0);
        assert_eq!(moodle.notes().len(), 1);
        assert_eq!(session["messages"].as_array().unwrap().len(), 2);
    }
}

#[actix::test]
async fn sigterm_finishes_the_attempt_in_flight_and_exits_0() {
    let moodle = Moodle::up();
    moodle.on(CREATE_NOTE, Act::Hang);
    let school = School::new().with(&moodle);
    let server = school.run(&["serve"]).serve().await;
    server.finish(json!({})).await;
    moodle.has_been_called(CREATE_NOTE, 1).await;

    let address = server.address;
    let ended = server.terminate();
    let ask = async || {
        Api::anonymous(address).try_send(Default::default(), "/healthz", vec![]).await.err()
    };
    until("the port to close", ask).await;
    moodle.mend();
    ended.await.ok();
    assert_eq!(school.database.count("chat_sessions WHERE status = 'exported'"), 1);
}

#[actix::test]
async fn an_attempt_that_outlasts_a_shutdown_is_put_back_uncounted() {
    let moodle = Moodle::up();
    moodle.on(LIST_NOTES, Act::Hang);
    let school = School::new().with(&moodle).set("export.timeout", "5m");
    let server = school.run(&[]).serve().await;
    let id = server.finish(json!({})).await;
    moodle.has_been_called(LIST_NOTES, 1).await;
    server.terminate().await.ok();

    moodle.mend();
    assert_eq!(school.start().await.reaches(&id, "exported").await["retry_count"], 0);
}
