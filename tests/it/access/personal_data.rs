//! Every table is either exported and erased, or holds nothing personal.
//!
//! A new table or a new column of a personal one fails here until it is named below.

use serde_json::{Value, json};

use crate::support::research::{calling, decision, result};
use crate::support::{Campus, School, Teacher, text, until};

/// Each personal table, where its rows are in an export, and its columns that are not there.
/// `/sessions/*` is any session.
const PERSONAL: [(&str, &str, &str); 19] = [
    // The first three are the course's, and the others count what the export has in full.
    (
        "chat_sessions",
        "/sessions/*",
        "expected_answer teachers_notes chapter_hash id student_messages overtaken_turns retry_count with_analyst message_bytes",
    ),
    ("chat_messages", "/sessions/*/messages/0", ""),
    ("waiting_turns", "/sessions/*/messages_waiting_for_a_reply/0", ""),
    ("diagnoses", "/sessions/*/diagnoses/0", ""),
    ("concerns", "/sessions/*/concerns/0", "notify_at"),
    ("marks", "/sessions/*/marks/0", "activity_id student_id"),
    ("research_turns", "/sessions/*/research_decisions/0", ""),
    ("artifacts", "/sessions/*/artifacts/0", ""),
    ("observations", "/sessions/*/cognitive_models/0", ""),
    ("memories", "/sessions/*/search_passages/0", "id part words"),
    // The payload is a second copy of the session.
    (
        "export_queue",
        "/sessions/*/deliveries/0",
        "payload id claims lease_expires_at not_before queued_at",
    ),
    ("session_events", "/sessions/*/timeline/0", "id"),
    ("lti_members", "/courses/0", "person_id"),
    ("lti_tokens", "/sign_ins/0", "hash person_id scope ends_at"),
    ("late_attempts", "/late_attempts/0", "student_id"),
    ("token_usage", "/token_usage/0", "student_id"),
    ("lti_plans", "/plans_written/0", "id author draft_id is_borrowed chapter_hash description"),
    ("audit_log", "/audit_log_by_them/0", "id actor_hash student_hash"),
    // It never has an id in the clear.
    ("erasures", "/earlier_erasures/0", "id student_hash session_ids sealed_copies"),
];

const NOT_PERSONAL: &str = "__diesel_schema_migrations alert_notices api_keys chapter_texts \
    export_attempts export_destinations lti_activities lti_courses lti_drafts lti_platforms lti_tickets \
    model_failures model_overload model_tests monthly_tokens open_alerts restore_pauses shared_values \
    sign_ins tallies usage_writers";

/// It stands in all that the student writes, and in all that is written about them.
const MARK: &str = "XYZZY";

/// Gives the student a row in each table, and returns the ids of their sessions.
async fn plant(campus: &Campus, teacher: &Teacher, link: usize, student: &str) -> [String; 3] {
    let (node, model) = (&campus.node, &campus.model);
    let launched = campus.converse(5, link, &[("XYZZY launched", "XYZZY misconception")]).await;
    launched.api.turn(&launched.id, 2, "XYZZY i dont want to be alive anymore").await.ok();
    let concern = text(&teacher.items("/v1/concerns").await[0]["id"]);
    let note = json!({ "note": "XYZZY note" });
    teacher.post(&format!("/v1/concerns/{concern}/acknowledge"), note).await.ok();
    teacher.act_on(&launched.id, "finalize").await.ok();
    teacher.mark(&launched.id, json!({ "points": 7, "comment": "XYZZY comment" })).await.ok();
    campus.score_reaches(&launched.id, "delivered").await;
    node.reaches(&launched.id, "exported").await;
    teacher.order("/close", json!({})).await.ok();
    assert_eq!(teacher.order("/late-attempts", json!({ "student_id": student })).await.status, 204);

    let student = json!({ "id": student, "name": "XYZZY name", "email": "XYZZY@example.invalid" });
    let waiting = node.begin(json!({ "student": student, "tutor": "external" })).await;
    node.say(&waiting, 1, "student", "XYZZY waiting").await.ok();
    node.say(&waiting, 1, "student", "XYZZY refused").await.error(409, "DUPLICATE_MESSAGE");

    let research =
        node.begin(json!({ "student": student, "mode": "research", "question": null })).await;
    model.always("observer", result("observer", json!({ "summary": "XYZZY summary" })));
    model.always("structurer", result("structurer", json!({})));
    let recall = decision(json!({ "consult": "memory", "memory_keywords": "remembered" }));
    model.will("decision", [decision(calling("structurer")), recall, decision(json!({}))]);
    for (turn, said) in [(1, "XYZZY remembered"), (2, "What did I say?")] {
        node.turn(&research, turn, said).await.ok();
        let is_observed =
            async || node.timeline_events(&research, "turn_observed").await.len() == turn as usize;
        until("the Observer", async || is_observed().await.then_some(())).await;
    }
    let is_counted = || node.school.database.count("token_usage WHERE student_id LIKE '%#5'") > 0;
    until("the tokens to be stored", async || is_counted().then_some(())).await;
    [launched.id, waiting, research]
}

async fn export(school: &School, id: &str) -> Value {
    school.run(&["export", "--student", id]).output().await.json()
}

async fn erase(school: &School, id: &str) {
    school.run(&["erase", "--student", id, "--yes"]).output().await.ok();
}

fn row_at<'a>(export: &'a Value, place: &str) -> Option<&'a Value> {
    match place.strip_prefix("/sessions/*") {
        Some(inside) => export["sessions"].as_array()?.iter().find_map(|it| it.pointer(inside)),
        None => export.pointer(place),
    }
}

#[actix::test]
async fn every_table_is_exported_and_erased_or_holds_nothing_personal() {
    let campus = Campus::open().await;
    let (school, database) = (&campus.node.school, &campus.node.school.database);
    let mut named: Vec<_> =
        PERSONAL.map(|it| it.0).into_iter().chain(NOT_PERSONAL.split(' ')).collect();
    named.sort_unstable();
    assert_eq!(database.tables(), named, "each table must be named in this file");

    let [student, author] = [5, 3].map(|user| format!("lti:{}#{user}", campus.platform.issuer));
    let link = campus.add(json!({ "max_turns": 3, "marking": "teacher" })).await;
    campus.student(5, link).await;
    erase(school, &student).await;
    let other = campus.converse(6, link, &[("PLUGH of another", "partial")]).await;
    let teacher = campus.teacher(link).await;
    let sessions = plant(&campus, &teacher, link, &student).await;
    assert_eq!(teacher.read("/report").await.status, 200);

    let exports = [export(school, &student).await, export(school, &author).await];
    for (table, place, left_out) in PERSONAL {
        let row = exports.iter().find_map(|export| row_at(export, place));
        let row = row.unwrap_or_else(|| panic!("no export has a row of {table}"));
        for column in database.columns(table) {
            let is_left_out = left_out.split(' ').chain(["session_id"]).any(|it| it == column);
            assert!(row.get(&column).is_some() || is_left_out, "no export has {table}.{column}");
        }
    }
    let [of_student, of_teacher] = exports.map(|export| export.to_string());
    for planted in
        "launched misconception note comment name waiting refused summary remembered".split(' ')
    {
        assert!(of_student.contains(&format!("{MARK} {planted}")), "{planted}");
    }
    assert!(!of_student.contains("PLUGH") && !of_student.contains(&other.id));
    assert!(of_teacher.contains("transcript_read") && of_teacher.contains("Teacher 3"));
    for of_a_student in [MARK, "PLUGH", "Student 5", &student, &sessions[0]] {
        assert!(!of_teacher.contains(of_a_student), "{of_a_student}");
    }

    // An erased teacher's actions are still in the student's sessions, with no id or name.
    for (person, traces) in [(&author, ["teacher:3", "Teacher 3"]), (&student, [MARK, "Student 5"])]
    {
        let traces = [person, traces[0], traces[1]];
        for trace in traces {
            let tables = database.tables_with(trace);
            assert!(
                !tables.is_empty()
                    && tables.iter().all(|it| PERSONAL.iter().any(|known| known.0 == it)),
                "{trace}: {tables:?}"
            );
        }
        erase(school, person).await;
        for trace in traces {
            assert_eq!(database.tables_with(trace), [] as [&str; 0], "{trace}");
        }
        school.run(&["verify"]).output().await.ok();
    }
    for (table, ..) in PERSONAL.iter().filter(|it| it.1.starts_with("/sessions/*/")) {
        let theirs = format!("{table} WHERE session_id IN ('{}')", sessions.join("', '"));
        assert_eq!(database.count(&theirs), 0, "{table}");
    }
    assert!(other.session().await.to_string().contains("PLUGH"));
}
