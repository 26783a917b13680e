//! `organizer demo`: its sample, its entrance and its folder.

use std::fs;

use awc::http::Method;
use serde_json::{Value, json};

use crate::support::model::{TEXT, USUAL_REPLY};
use crate::support::{Api, Inbox, Model, Moodle, Move, School, Server, pick, text, until};

struct Demo {
    server: Server,
    entrance: String,
}

impl Demo {
    async fn start(school: &School) -> Self {
        let (server, entrance) = school.run(&["demo", "--serve"]).serve_demo().await;
        Self { server, entrance }
    }

    /// The API as the page gets it, and the path of its activity or its session.
    async fn enter(&self, role: &str) -> (Api, String) {
        let sent_on = self.server.get(&format!("{}/{role}", self.entrance)).await;
        let (_, ticket) = sent_on.header("location").unwrap().split_once('#').unwrap();
        let granted = self.server.post("/v1/sign-in", json!({ "ticket": ticket })).await.ok();
        let path = match granted["activity_id"].as_str() {
            Some(id) => format!("/v1/activities/{id}"),
            None => format!("/v1/sessions/{}", text(&granted["session_id"])),
        };
        (self.server.holding(&text(&granted["token"])), path)
    }

    async fn operator(&self) -> Api {
        let sent_on = self.server.get(&format!("{}/operator", self.entrance)).await;
        let (cookie, _) = sent_on.header("set-cookie").unwrap().split_once(';').unwrap();
        self.server.with("cookie", cookie).with("x-requested-with", "dashboard")
    }
}

fn count(rows: &[Value], pointer: &str, wanted: impl Into<Value>) -> usize {
    let wanted = wanted.into();
    rows.iter().filter(|row| row.pointer(pointer) == Some(&wanted)).count()
}

#[actix::test]
async fn the_sample_class_is_whole_in_each_language_and_keeps_the_rules() {
    for (locale, name) in [("en", "Sample student 25"), ("pt-BR", "Estudante de exemplo 25")] {
        let school = School::new().set("locale", locale);
        let demo = Demo::start(&school).await;
        let (teacher, activity) = demo.enter("teacher").await;
        let platform = json!({ "sends_groups": true, "sends_members": true, "has_gradebook_column": true, "gradebook_fault": null });
        assert_eq!(teacher.get(&activity).await.ok()["platform"], platform);
        let rows = teacher.items(&format!("{activity}/students")).await;
        let stages = ["not_started", "active"].map(|it| count(&rows, "/status", it));
        assert_eq!((rows.len(), stages, count(&rows, "/needs_help", true)), (25, [3, 6], 1));
        assert_eq!(count(&rows, "/mark/gradebook", "confirmed"), 10);
        assert!(teacher.get(&format!("{activity}/report")).await.text.contains(name));
        assert_eq!(teacher.items("/v1/concerns?open=true").await.len(), 1);
        let insights = teacher.get(&format!("{activity}/insights")).await.ok();
        let ideas = insights["misconceptions"].as_array().unwrap().iter();
        let sizes: Vec<_> = ideas.map(|it| it["students"].as_array().unwrap().len()).collect();
        assert_eq!((sizes, &insights["undiagnosed"]), (vec![7, 4, 2, 2, 1], &json!(0)));

        let (operator, id) = (demo.operator().await, text(&rows[11]["session_id"]));
        let exports = rows.iter().flat_map(|row| row["exports"].as_array().unwrap().clone());
        assert_eq!(count(&Vec::from_iter(exports), "/status", "failed"), 1);
        operator.action("retry_export", json!({ "session_id": id })).await.ok();
        operator.reaches(&id, "exported").await;

        demo.server.signal("INT");
        let output = demo.server.terminate().await;
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let own = school.set("data_dir", "organizer-demo/run-1").set("database_url", "");
        own.run(&["verify"]).output().await.ok();
    }
}

#[actix::test]
async fn only_the_printed_address_lets_anybody_in_and_the_replay_takes_none_of_their_words() {
    let demo = Demo::start(&School::new()).await;
    let secret = demo.entrance.trim_start_matches("/demo/");
    for (path, status) in [("/", 200), ("/demo", 200), ("/demo/0", 403), ("/demo/0/operator", 403)]
    {
        let reply = demo.server.get(path).await;
        assert_eq!((reply.status, reply.header("set-cookie")), (status, None), "{path}");
        assert!(!reply.text.contains(secret), "{path}");
    }
    demo.server.post("/demo/replay/1", json!({})).await.error(401, "UNAUTHORIZED");

    let (student, session) = demo.enter("student").await;
    let typed = json!({ "turn_number": 1, "content": "Is it 7?" });
    student.post(&format!("{session}/turns"), typed).await.error(503, "MODEL_NOT_CONFIGURED");
    for turn in [1, 1, 2, 3] {
        student.post(&format!("/demo/replay/{turn}"), json!({})).await.ok();
    }
    let (again, same) = demo.enter("student").await;
    let played = again.get(&same).await.ok();
    assert_eq!((same, &played["next_turn"]), (session.clone(), &Value::Null));

    let (teacher, activity) = demo.enter("teacher").await;
    let edit = json!({ "version": 1, "plan": { "question": "Why is summer warm?" } });
    teacher.send(Method::PUT, &activity, edit.to_string()).await.ok();
    let (next, other) = demo.enter("new-student").await;
    let refusal = next.post("/demo/replay/1", json!({})).await.error(400, "VALIDATION_ERROR");
    assert!(other != session && refusal.contains("edited"), "{refusal}");
}

#[actix::test]
async fn a_visitor_talks_to_the_model_and_the_sample_asks_it_nothing() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let demo = Demo::start(&school).await;
    model.has_been_called(1).await;
    let (teacher, activity) = demo.enter("teacher").await;
    assert_eq!(teacher.get(&format!("{activity}/insights")).await.ok()["is_grouping"], false);
    let calls = model.take_calls();
    assert!(calls.len() == 1 && calls[0].text().contains("connection test"), "{calls:?}");
    assert!(model.take_readings().is_empty());

    let (student, session) = demo.enter("student").await;
    let typed = json!({ "turn_number": 1, "content": "Is it 7?" });
    assert!(student.post(&format!("{session}/turns"), typed).await.text.contains(USUAL_REPLY));
    assert_ne!(student.post("/demo/replay/2", json!({})).await.status, 204);
    let names = pick(pick(teacher.items(&format!("{activity}/students")).await, "student"), "name");
    assert_eq!(names[25], "Visitor 1");

    model.always(TEXT, Move::fail(401, "Unknown key"));
    let refused = Demo::start(&school).await.server;
    let is_told = async || refused.stdout().contains("The model does not answer").then_some(());
    until("the model's failure", is_told).await;
    let complaint = school.set("model.provider", "").run(&["demo"]).output().await.failure();
    assert!(complaint.contains("model.provider"), "{complaint}");
}

#[actix::test]
async fn off_a_terminal_each_run_delivers_to_a_folder_of_its_own_and_touches_nothing_else() {
    let (moodle, inbox, model) = (Moodle::up(), Inbox::up(), Model::up());
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let school = School::new().with(&moodle).posting_to(&inbox).telling(&inbox).taught_by(&model);
    let school = school.set("listen", &taken.local_addr().unwrap().to_string());
    let left = ["organizer-demo/organizer.db", "organizer-demo/run-1/organizer.db"];
    let left = left.map(|file| school.write(file, "left by another run"));

    let run = || school.run(&["demo"]).output();
    let (first, second) = tokio::join!(run(), run());
    let pages = [first, second].map(|output| {
        assert!(output.stderr.is_empty() && output.stdout.contains("--serve"), "{output:?}");
        let printed = output.ok();
        printed.lines().map(str::trim).find(|line| line.ends_with(".html")).unwrap().to_owned()
    });
    for page in &pages {
        assert!(fs::read_to_string(page).unwrap().contains("Sample student 01"));
    }
    assert!(["run-2", "run-3"].iter().all(|run| pages.concat().contains(run)), "{pages:?}");
    assert!(left.iter().all(|file| fs::read_to_string(file).unwrap() == "left by another run"));
    assert!(moodle.notes().is_empty() && inbox.count() == 0 && model.calls().is_empty());
    assert!(!school.path("data").exists());
}

#[actix::test]
async fn the_demo_says_when_it_cannot_make_its_folder() {
    let school = School::new();
    school.write("organizer-demo", "a file");
    let complaint = school.run(&["demo"]).output().await.failure();
    assert!(complaint.contains("cannot write to organizer-demo"), "{complaint}");
}

#[actix::test]
async fn a_server_has_nothing_of_the_demo() {
    let node = School::new().start().await;
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/ui/assets/demo"));
    let files =
        files.unwrap().map(|it| format!("/assets/demo/{}", it.unwrap().file_name().display()));
    let others =
        ["/demo", "/demo/0/operator", "/assets/demo/words.js", "/assets/demo%2Fchat/words.js"];
    for path in files.chain(others.map(String::from)) {
        node.get(&path).await.error(404, "NOT_FOUND");
    }
    node.post("/demo/replay/1", json!({})).await.error(404, "NOT_FOUND");
    let words = ["common", "chat", "class", "dashboard"].map(|it| format!("/assets/{it}/words.js"));
    let pages = ["/", "/chat", "/class", "/admin", "/concerns", "/openapi.json"].map(String::from);
    for path in words.iter().chain(&pages) {
        let reply = node.get(path).await;
        let has_demo =
            ["/demo", " demo ", "Sample student"].iter().any(|it| reply.text.contains(it));
        assert_eq!((reply.status, has_demo), (200, false), "{path}");
    }
}
