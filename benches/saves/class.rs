//! A class that has finished an activity, as its teacher's page reads it.

use std::time::Instant;

use serde_json::json;

use crate::load::{MESSAGE_BYTES, Target, content};
use crate::subject::{Store, median_ms, settle};
use crate::support::platform::Role;
use crate::support::{ADMIN_KEY, Campus, Teacher, until};

const IDEAS: [&str; 3] = ["Closer in summer", "Fewer clouds", "The sun burns hotter"];

/// The stand-in platform's own people have lower ids.
const FIRST_USER: u64 = 100;

pub(crate) struct Class {
    _campus: Campus,
    teacher: Teacher,
    students: usize,
}

impl Class {
    /// Each student launches, takes three diagnosed turns and gets a mark. So many `others` are
    /// stored first, with six messages and three diagnoses each.
    pub(crate) async fn teach(store: Store<'_>, students: u64, others: u64) -> Self {
        let campus = Campus::open_at(store.school(), |school| school).await;
        let (node, users) = (&campus.node, FIRST_USER..FIRST_USER + students);
        node.steer("pause", json!({})).await.ok();
        let target = Target { address: node.address, key: ADMIN_KEY.into() };
        if others > 0 {
            target.create(0..others).await;
            target.save(0..others, 6, MESSAGE_BYTES).await;
        }
        let (database, diagnosis) =
            (&node.school.database, json!({ "understanding": "partial", "trusted": true }));
        let diagnose = format!(
            "INSERT INTO diagnoses (session_id, turn_number, diagnosis) \
             SELECT session_id, turn_number, '{diagnosis}' FROM chat_messages WHERE role = 'student'"
        );
        database.execute(&diagnose).unwrap();

        campus.platform.site().people.roles.retain(|_, role| *role != Role::Student);
        users.clone().for_each(|user| campus.platform.site().people.enrol(user, Role::Student, ""));
        let link = campus.add(json!({ "max_turns": 3, "misconceptions": IDEAS })).await;
        let text = content(MESSAGE_BYTES);
        for user in users {
            let last = if user % 2 == 0 { "correct" } else { IDEAS[0] };
            let said = [IDEAS[user as usize % 3], "partial", last].map(|reading| (&*text, reading));
            campus.converse(user, link, &said).await;
            campus.model.take_calls();
            campus.model.take_readings();
        }
        assert_eq!(database.count("diagnoses") as u64, 3 * (students + others));
        assert_eq!(database.count("marks") as u64, students);
        let teacher = campus.teacher(link).await;
        let is_whole =
            async || teacher.read("/students?limit=1").await.ok()["is_whole_class"] == true;
        until("the course's list", async || is_whole().await.then_some(())).await;
        settle(database);
        Self { _campus: campus, teacher, students: students as usize }
    }

    /// The median time to read every page of the list, in ms.
    pub(crate) async fn list(&self) -> f64 {
        self.time(async || {
            let (mut rows, mut cursor) = (0, Some(String::new()));
            while let Some(after) = cursor {
                let page =
                    self.teacher.read(&format!("/students?limit=500&cursor={after}")).await.ok();
                rows += page["items"].as_array().unwrap().len();
                cursor = page["next_cursor"].as_str().map(Into::into);
            }
            rows
        })
        .await
    }

    pub(crate) async fn insights(&self) -> f64 {
        self.time(async || {
            self.teacher.read("/insights").await.ok()["students"].as_array().unwrap().len()
        })
        .await
    }

    /// `read` returns how many students it was given.
    async fn time(&self, read: impl AsyncFn() -> usize) -> f64 {
        let mut times = Vec::new();
        for _ in 0..21 {
            let start = Instant::now();
            assert_eq!(read().await, self.students);
            times.push(start.elapsed());
        }
        median_ms(times)
    }
}
