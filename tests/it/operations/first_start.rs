//! Which commands create a database, and what a start does with an `admin.key` that it finds.

use std::fs;

use crate::support::{Api, Model, School, pick, text};

const SESSION: &str = "0198c5de-7a3b-7c41-9e02-5b1f6d8a4c77";

/// Whether anything was created: the data folder, or a table in PostgreSQL.
fn has_created_anything(school: &School) -> bool {
    let has_tables = || school.database.count("pg_tables WHERE schemaname = 'public'") > 0;
    school.path("data").exists() || (school.database.url().is_some() && has_tables())
}

#[actix::test]
async fn a_command_that_needs_a_database_says_where_it_looked_and_creates_none() {
    let school = School::new();
    let place = match school.database.url() {
        Some(url) => url.path().to_owned(),
        None => school.path("data/organizer.db").display().to_string(),
    };
    for command in [
        &["key", "list"][..],
        &["key", "revoke", "0a1b2c3d"],
        &["lti", "list"],
        &["lti", "key"],
        &["lti", "remove", "--issuer", "https://moodle.invalid", "--client-id", "c"],
        &["queue", "list"],
        &["queue", "pause"],
        &["queue", "replay"],
        &["queue", "rewrite-files"],
        &["session", "list"],
        &["session", "show", SESSION],
        &["session", "report"],
        &["erase", "--student", "s-1", "--yes"],
        &["verify"],
    ] {
        let complaint = school.run(command).output().await.failure();
        assert!(complaint.contains("There is no database"), "{command:?}: {complaint}");
        assert!(complaint.contains(&place), "{command:?}: {complaint}");
        assert!(!has_created_anything(&school), "{command:?}");
    }
}

#[actix::test]
async fn doctor_and_config_need_no_database_and_create_none() {
    let school = School::new();
    assert!(school.run(&["config"]).output().await.ok().contains("data_dir"));
    let findings = school.run(&["doctor", "--json"]).output().await.json();
    assert!(text(&findings[0]["message"]).contains("There is no database yet"), "{findings}");
    assert!(pick(findings, "check").as_array().unwrap().contains(&"folder".into()));
    assert!(!has_created_anything(&school));
}

#[actix::test]
async fn a_command_that_sets_something_up_creates_the_database() {
    let add = "lti add --issuer https://moodle.invalid --client-id c --deployment-id 1 \
               --auth-url https://moodle.invalid/auth --token-url https://moodle.invalid/token \
               --keys-url https://moodle.invalid/keys";
    for command in ["key create --role agent", "lti invite", add] {
        let school = School::new().set("public_url", "https://tutor.example.invalid");
        school.run(&command.split(' ').collect::<Vec<_>>()).output().await.ok();
        school.run(&["verify"]).output().await.ok();
    }
    let model = Model::up();
    let school = School::new().taught_by(&model);
    school.run(&["chat", "--question", "Why is summer warm?"]).typing("The tilt.\n").await.ok();
    assert_eq!(school.database.count("chat_sessions"), 1);
}

#[actix::test]
async fn a_start_on_another_database_keeps_the_admin_key_and_takes_it() {
    let first = School::new().set("admin_key", "").start().await.stop().await;
    let key = fs::read_to_string(first.path("data/admin.key")).unwrap();

    let second = School::new().set("admin_key", "");
    let file = second.write("data/admin.key", &key);
    let node = second.start().await;
    assert_eq!(fs::read_to_string(file).unwrap(), key);
    Api::anonymous(node.address).holding(key.trim()).get("/v1/admin/queue").await.ok();
}

#[actix::test]
async fn a_start_leaves_an_admin_key_file_that_holds_something_else_and_says_so() {
    let school = School::new().set("admin_key", "");
    let file = school.write("data/admin.key", "a note to myself\n");
    let server = school.run(&[]).serve().await;
    let guess = Api::anonymous(server.address).holding("a note to myself");
    assert_eq!(guess.get("/v1/admin/queue").await.status, 401);
    let printed = server.terminate().await.stdout;
    assert!(printed.contains("organizer key create --role admin"), "{printed}");
    assert_eq!(fs::read_to_string(file).unwrap(), "a note to myself\n");
}

#[actix::test]
async fn a_key_in_the_admin_key_file_gains_no_rights_by_a_start() {
    let school = School::new().set("admin_key", "");
    let key = school.run(&["key", "create", "--role", "monitor"]).output().await.ok();
    school.write("data/admin.key", &key);
    let node = school.start().await;
    let monitor = Api::anonymous(node.address).holding(key.trim());
    monitor.get("/v1/admin/queue").await.error(403, "FORBIDDEN");
}
