//! A database that a release wrote opens whole, and its work goes on.

use std::path::Path;

use chrono::DateTime;
use serde_json::{Value, json};

use crate::support::moodle::TOKEN;
use crate::support::platform::{Link, Role};
use crate::support::{Api, Campus, Database, Model, Platform, School, pick, postgres_school, text};

/// The server on the first release's database, at the time of its writing, with what that release
/// answered. The platform has the links and the registration of that time.
async fn first_release() -> (Campus, Value) {
    first_release_at(School::new(), async |school| school).await
}

/// `prepare` gets the school before any server has started, and says where one is to.
async fn first_release_at(
    school: School,
    prepare: impl AsyncFnOnce(School) -> School,
) -> (Campus, Value) {
    let (platform, model) = (Platform::up(), Model::up());
    let school = school.taught_by(&model).set("moodle.url", &platform.issuer);
    let school = school.set("moodle.token", TOKEN);
    let read = |extension| {
        let engine = if school.database.url().is_some() { "postgres" } else { "sqlite" };
        let file = Path::new("tests/it/released/1").join(engine).with_extension(extension);
        std::fs::read_to_string(file).unwrap().replace("http://platform.invalid", &platform.issuer)
    };
    std::fs::create_dir(school.path("data")).unwrap();
    school.database.execute(&read("sql")).unwrap();
    let then: Value = read("json").parse().unwrap();

    let controls = organizer::test_support::Controls::new();
    let written_at = DateTime::parse_from_rfc3339(&text(&then["written_at"])).unwrap();
    controls.shift(written_at.to_utc() - chrono::Utc::now() + chrono::TimeDelta::minutes(1));
    let node = prepare(school).await.start_with(controls).await;
    {
        let (mut site, root) = (platform.site(), format!("http://{}/lti", node.address));
        site.tool = json!({ "redirect_uris": [format!("{root}/launch")], "jwks_uri": format!("{root}/jwks") });
        site.share(false, false);
        site.people.enrol(2, Role::Teacher, "");
        for link in then["links"].as_array().unwrap() {
            let (course, title) = (link["course"].as_u64().unwrap(), text(&link["title"]));
            let id =
                site.add(Link { course, title, custom: link["custom"].clone(), ..Link::default() });
            site.renew_column(id);
            site.links[id].column.take_if(|_| link["has_line_item"] == false);
        }
    }
    (Campus { platform, model, node }, then)
}

/// A later release may add fields.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (_, Value::Object(fields)) => {
            for (name, value) in fields {
                assert_holds(&now[name], value, &format!("{path}.{name}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (now, then) in now.iter().zip(then) {
                assert_holds(now, then, path);
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[actix::test]
async fn every_session_and_plan_of_the_first_release_reads_as_it_did() {
    reads_as_it_did(first_release().await).await;
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn its_sqlite_database_reads_the_same_and_goes_on_once_it_is_copied_to_postgresql() {
    let copied = async |target: &School| {
        let url = target.database.url().unwrap();
        let copy = async |school: School| {
            school.run(&["copy", "--to", url.as_str()]).output().await.ok();
            school.set("database_url", url.as_str())
        };
        first_release_at(School::on(Database::sqlite), copy).await
    };
    let targets = [postgres_school(), postgres_school()];
    reads_as_it_did(copied(&targets[0]).await).await;
    goes_on(copied(&targets[1]).await).await;
}

async fn reads_as_it_did((campus, then): (Campus, Value)) {
    let key = campus.holding(&text(&then["api_key"]));
    for (name, stored) in then["sessions"].as_object().unwrap() {
        let id = text(&stored["id"]);
        assert_holds(&key.session(&id).await, &stored["session"], name);
        assert_holds(&key.transcript(&id, "json").await.ok(), &stored["transcript"], name);
    }
    let research = &then["sessions"]["research"];
    let artifacts = key.items(&format!("/v1/sessions/{}/artifacts", text(&research["id"]))).await;
    assert_holds(&artifacts.into(), &research["artifacts"], "artifacts");
    assert_holds(&key.get("/v1/admin/snapshot").await.ok(), &then["counts"], "counts");

    for (name, user, link) in [("scored", 3, 0), ("copy", 2, 2)] {
        let mut stored = then["activities"][name].clone();
        assert_eq!(stored["plan"].as_object_mut().unwrap().remove("is_scored").unwrap(), true);
        let now = campus.staff(user, link).await.activity().await;
        assert_holds(&now["plan"], &stored["plan"], name);
        assert_eq!(now["plan"]["marking"], "participation");
        assert_eq!(now["hides_answer"], stored["hides_answer"]);
        assert_eq!(now["platform"]["sends_groups"], false);
    }
    assert_eq!(campus.teacher(1).await.activity().await["plan"]["marking"], "none");
    assert_eq!(campus.question(5, 3).await.unwrap(), "Why is there no eclipse each month?");
    campus.node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn its_unfinished_sessions_and_waiting_rows_go_on_and_lost_marks_come_back() {
    goes_on(first_release().await).await;
}

async fn goes_on((campus, then): (Campus, Value)) {
    let id = |name: &str| text(&then["sessions"][name]["id"]);
    campus.node.steer("resume", json!({})).await.ok();
    campus.node.reaches(&id("waiting"), "exported").await;
    assert_eq!(campus.platform.site().column(0).marks(), [(6, 100.0)]);

    let pupil = campus.student(7, 0).await;
    assert_eq!(pupil.id, id("unfinished"));
    pupil.say(2).await;
    campus.node.reaches(&pupil.id, "exported").await;
    assert_eq!(campus.platform.moodle.notes().len(), 2);
    assert_eq!(campus.student(8, 0).await.id, id("second_attempt"));

    // That release called these two delivered without looking, so nobody has cleared them.
    let teacher = campus.teacher(0).await;
    let states = async || pick(pick(teacher.students().await, "mark"), "gradebook");
    let are_confirmed = async || (states().await == json!(vec!["confirmed"; 4])).then_some(());
    crate::support::until("all four marks", are_confirmed).await;
    assert_eq!(campus.platform.site().column(0).marks().len(), 4);
    campus.node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn what_its_launches_handed_out_has_ended_and_its_other_tokens_work() {
    let (campus, then) = first_release().await;
    let holder = |name: &str| -> Api { campus.holding(&text(&then["sessions"][name]["token"])) };
    for name in ["delivered", "unfinished", "trial"] {
        holder(name).get("/chat/view").await.error(401, "UNAUTHORIZED");
    }
    let pass = campus.holding(&text(&then["passes"]["scored"]));
    pass.get("/v1/select-content").await.error(401, "UNAUTHORIZED");
    let id = text(&then["sessions"]["api_unfinished"]["id"]);
    holder("api_unfinished").turn(&id, 2, "The tilt.").await.ok();

    campus.platform.site().people.enrol(3, Role::TeacherAsStudent, "");
    let switched = campus.student(3, 0).await;
    assert_eq!(campus.node.session(&switched.id).await["trial"], true);
}
