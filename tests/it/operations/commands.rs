//! The commands, their settings and their log.

use std::fs;

use serde_json::{Value, json};

use crate::support::moodle::{CREATE_NOTE, TOKEN, exception};
use crate::support::{ADMIN_KEY, Act, Moodle, Run, School, pick, text};

#[actix::test]
async fn the_first_start_makes_an_admin_key_that_only_its_owner_reads() {
    let school = School::new().set("admin_key", "");
    let server = school.run(&[]).serve().await;
    let file = school.path("data/admin.key");
    let key = fs::read_to_string(&file).unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    let output = server.terminate().await;
    assert!(
        output.stdout.contains("folder, ") && output.stdout.contains("admin.key"),
        "{output:?}"
    );
    assert!(!format!("{output:?}").contains(key.trim()));

    school.run(&[]).serve().await.holding(key.trim()).get("/v1/admin/queue").await.ok();
    assert_eq!(fs::read_to_string(&file).unwrap(), key);
}

#[actix::test]
async fn keys_are_printed_once_stored_hashed_and_listed() {
    let school = School::new();
    let key =
        school.run(&["key", "create", "--role", "Agent", "--name", "a\nb"]).output().await.ok();
    assert_eq!(key.lines().count(), 1);
    let secret = key.trim().splitn(3, '_').last().unwrap();
    assert_eq!(school.database.count(&format!("api_keys WHERE hash LIKE '%{secret}%'")), 0);

    let table = school.run(&["key", "list"]).output().await.ok();
    assert!(
        table.lines().count() == 2 && table.contains(r"a\nb") && !table.contains(secret),
        "{table}"
    );
    let list = async || -> Value {
        serde_json::from_str(&school.run(&["key", "list", "--json"]).output().await.ok()).unwrap()
    };
    school.run(&["key", "revoke", &text(&list().await[0]["id"])]).output().await.ok();
    assert!(list().await[0]["revoked_at"].is_string());
    assert!(school.run(&["key", "revoke", "nope"]).output().await.failure().contains("key list"));
}

#[actix::test]
async fn config_shows_the_file_under_the_environment_with_secrets_masked() {
    let school = School::new();
    let file = "[sessions]\nmax_turns = 5\n[moodle]\nurl = 'https://m.example.edu'\ntoken = 'hush'";
    fs::write(school.path("organizer.toml"), file).unwrap();
    let config = Run::new(&school.path(""), &["config"])
        .env("ORGANIZER_MOODLE__USER_FIELD", "email")
        .env("DATABASE_URL", "postgres://app:hush@db.example.edu/organizer")
        .env("ORGANIZER_SERVICE_PORT", "tcp://10.0.0.1:80");
    let output = config.output().await;
    assert_eq!(pick(output.log(), "action"), json!(["unknown_variable_ignored"]));
    let printed = output.ok();
    assert!(!printed.contains("hush"));
    insta::assert_snapshot!(printed);
}

#[actix::test]
async fn a_bad_setting_a_missing_file_or_a_taken_port_stops_the_start_and_is_named() {
    let school = School::new();
    fs::write(school.path("typo.toml"), "[export]\ntimout = '5s'").unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let closed = Moodle::down().url.replace("http://", "postgres://app:hush@");
    for (run, expected) in [
        (school.run(&["--config", "typo.toml"]), "Did you mean export.timeout?"),
        (school.run(&["--config", "missing.toml"]), "missing.toml"),
        (school.set("export.timeout", "30").run(&[]), "ORGANIZER_EXPORT__TIMEOUT"),
        (school.set("listen", &taken.local_addr().unwrap().to_string()).run(&[]), "listen setting"),
        (school.set("database_url", &closed).run(&[]), "Cannot open the database"),
    ] {
        let complaint = run.output().await.failure();
        assert!(complaint.contains(expected) && !complaint.contains("hush"), "{complaint}");
    }
}

#[actix::test]
async fn a_database_of_a_later_release_is_left_alone() {
    let school = School::new().start().await.stop().await;
    school
        .database
        .execute("INSERT INTO __diesel_schema_migrations (version) VALUES ('9999')")
        .unwrap();
    assert!(school.run(&[]).output().await.failure().contains("A later release"));
}

#[actix::test]
async fn the_log_is_json_lines_with_no_credential_and_no_student_text() {
    let moodle = Moodle::up();
    moodle.on(CREATE_NOTE, Act::json(exception("e", "odd", &format!("PRIVATE {TOKEN}"))));
    for (arguments, saves) in [(&[][..], 0), (&["--verbose"], 1)] {
        let server = School::new().with(&moodle);
        let (server, _school) = (server.run(arguments).serve().await, server);
        let student = json!({ "id": "s", "external_id": 5, "name": "PRIVATE\nname" });
        let created = server.create(json!({ "student": student })).await.ok();
        let id = text(&created["session_id"]);
        server.say(&id, 1, "student", "PRIVATE").await.ok();
        server.say(&id, 1, "student", "PRIVATE too").await.error(409, "DUPLICATE_MESSAGE");
        server.finalize(&id).await.ok();
        server.reaches(&id, "export_failed").await;
        assert!(!server.get(&format!("/v1/sessions/{id}/timeline")).await.text.contains(TOKEN));

        let output = server.terminate().await;
        for secret in ["PRIVATE", TOKEN, ADMIN_KEY, &text(&created["session_token"])] {
            assert!(!output.stderr.contains(secret), "{}", output.stderr);
        }
        let log = output.log();
        for line in &log {
            let fields: Vec<_> = line.as_object().unwrap().keys().collect();
            assert_eq!(fields, ["action", "component", "data", "level", "timestamp"]);
        }
        let count = |action| log.iter().filter(|line| line["action"] == action).count();
        assert_eq!(
            (count("status_changed"), count("export_failed"), count("message_saved")),
            (2, 1, saves)
        );
    }
}
