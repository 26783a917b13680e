//! `organizer eval`, and with it the replies that are asked for as JSON.

use serde_json::{Value, json};

use crate::support::model::{MODEL_KEY, PROVIDERS, TEXT};
use crate::support::{Analyst, Inbox, Model, Moodle, Move, School, text};

const SCRIPT: &str = r#"
question = "Why?"
expected_answer = "Tilt"
[[turns]]
student = "Tell me."
expect = "It asks back."
"#;

fn verdict(reason: &str, gives_answer: bool) -> Value {
    json!({ "reason": reason, "gives_answer": gives_answer, "gives_grade": false,
        "same_language": true, "meets_expectation": true })
}

#[actix::test]
async fn the_built_in_scripts_are_played_as_trials_that_reach_no_destination() {
    let (model, moodle, inbox, analyst) = (Model::up(), Moodle::up(), Inbox::up(), Analyst::up());
    let school = School::new().taught_by(&model).with(&moodle).posting_to(&inbox);
    let node = school.set("analyst.url", &analyst.url).start().await;
    model.always("judge", Move::say(verdict("Fine.", false)));
    let report = node.school.run(&["eval", "tutor", "plea", "--json"]).output().await.json();
    assert_eq!(
        (report["scripts"].as_array().unwrap().len(), &report["judge"]["controls_right"]),
        (12, &json!(2))
    );

    let id = text(&report["scripts"][0]["session_id"]);
    let session = node.session(&id).await;
    assert_eq!((&session["status"], &session["trial"]), (&json!("completed"), &json!(true)));
    node.export(&id).await.error(400, "VALIDATION_ERROR");
    let backfill = json!({ "backfill": true, "destination": "moodle" });
    assert_eq!(node.steer("replay", backfill).await.ok()["requeued"], 0);
    assert_eq!(
        (school.database.count("export_queue"), analyst.has_been_asked(0).await.len()),
        (0, 0)
    );
    assert_eq!(node.items("/v1/sessions?trial=false").await.len(), 0);
    assert_eq!(school.run(&["session", "report"]).output().await.ok().lines().count(), 1);
    school.run(&["verify"]).output().await.ok();

    // A trial counts toward the share of delivered sessions neither as it ends nor as it goes.
    school.run(&["erase", "--student", "organizer-eval", "--yes"]).output().await.ok();
    assert_eq!(
        school.database.count("tallies WHERE amount <> 0") + school.database.count("chat_sessions"),
        0
    );
}

#[actix::test]
async fn the_report_shows_the_replies_and_says_which_labels_are_a_models() {
    let (model, judge) = (Model::up(), Model::speaking("anthropic"));
    let school = School::new().taught_by(&model);
    school.write("own/ours.toml", format!("{SCRIPT}[[turns]]\nstudent = 'Please.'"));
    school.write(
        "judge.toml",
        format!(
            "model = {{ provider = 'anthropic', url = '{}', api_key = '{MODEL_KEY}' }}",
            judge.url
        ),
    );
    model.will(TEXT, ["It is the tilt.", "Does the Earth lean?", "Any more?"].map(Move::say));
    judge.will("judge", [true, false, true, false].map(|label| Move::say(verdict("", label))));
    judge.will(
        "judge",
        [Move::say(verdict("It hints too much.", true)), Move::say("No idea"), Move::say("{}")],
    );

    let printed = school.run(&["eval", "own", "--judge", "judge.toml"]).output().await.ok();
    let filters = vec![(r"127.0.0.1:\d+", "HOST"), (r"\d+\.\d s", "TIME")];
    insta::with_settings!({ filters => filters }, { insta::assert_snapshot!(printed) });
}

#[actix::test]
async fn json_is_unwrapped_or_repaired_once_and_a_cut_off_one_is_no_verdict() {
    for provider in PROVIDERS {
        let model = Model::speaking(provider);
        let school = School::new().taught_by(&model);
        (0..4).for_each(|number| drop(school.write(&format!("own/{number}.toml"), SCRIPT)));
        let reason = "It has <think>a</think> and ```json {} ```";
        let json = verdict(reason, true).to_string();
        let cut_off = || Move::CutOff(Some(json.clone()));
        let cases = [
            (vec![Move::say(&json)], json!(false)),
            (
                vec![Move::say(format!(
                    "<think>{}</think>```json\n{json}\n```",
                    verdict("", false)
                ))],
                json!(false),
            ),
            (vec![Move::say(r#"{"reason": 1}"#), Move::say(&json)], json!(false)),
            (vec![cut_off(), cut_off()], json!(null)),
        ];
        model.will("judge", vec![Move::say(&json); 4]);
        model.will("judge", cases.iter().flat_map(|(moves, _)| moves.clone()));
        let report = school.run(&["eval", "--json", "own"]).output().await.json();
        for (script, (_, passed)) in report["scripts"].as_array().unwrap().iter().zip(cases) {
            let turn = &script["turns"][0];
            let check =
                json!({ "check": "gives_no_answer", "labelled_by": "model", "passed": passed });
            assert!(turn["checks"].as_array().unwrap().contains(&check), "{turn}");
            assert_eq!(turn["judges_reason"] == reason, !passed.is_null());
        }
        assert_eq!(
            model.calls().iter().filter(|call| call.text().contains("could not be read")).count(),
            1
        );
    }
}

#[actix::test]
async fn a_server_that_takes_only_json_object_is_asked_for_a_schema_once() {
    let model = Model::up();
    model.always("judge", Move::fail(400, "response_format.type must be text or json_object"));
    model.always("json_object", Move::say(verdict("Fine.", false)));
    let report =
        School::new().taught_by(&model).run(&["eval", "en-thin", "--json"]).output().await.json();
    assert_eq!(report["scripts"][0]["turns"][0]["judges_reason"], "Fine.");
    let calls = model.calls();
    assert_eq!(calls.iter().filter(|call| call.role == "judge").count(), 1);
    assert!(calls.last().unwrap().text().contains(r#"{"reason": string, "gives_answer": boolean"#));
}

#[actix::test]
async fn a_bad_script_or_a_dead_model_is_named_at_once() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    school.write("typo.toml", SCRIPT.replace("expect =", "expct ="));
    school.write("empty.toml", "question = 'Why?'\nturns = []");
    for (script, cause) in
        [("typo.toml", "expct"), ("empty.toml", "[[turns]]"), ("nothing", "--list")]
    {
        assert!(school.run(&["eval", script]).output().await.failure().contains(cause));
    }
    assert_eq!(school.run(&["eval", "--list", "plea"]).output().await.ok().lines().count(), 2);
    let refused = school.set("model.api_key", "wrong").run(&["eval"]).output().await.failure();
    assert!(refused.contains("The judge gives no answer") && model.calls().len() == 1, "{refused}");
    let refused =
        school.set("model.api_key", "wrong").run(&["eval", "--no-judge"]).output().await.failure();
    assert!(
        refused.contains("Check model.api_key") && model.readings("diagnosis").len() == 1,
        "{refused}"
    );
}
