//! The bill, and budgets. The stand-in model reports 100 tokens of input and 20 of output for a call.

mod budgets;
mod counting;
mod reports;

use serde_json::{Value, json};

use crate::support::model::{DIAGNOSIS, LEAK_CHECK};
use crate::support::{Api, Model, Node, Reply, School};

const USAGE: &str = "/v1/admin/usage";

/// The tutor makes three calls.
const TURN: u64 = 360;

/// Its clock stands at 23:00 on 14 March in São Paulo, which is the next day in UTC.
async fn start(school: &School) -> Node {
    let node = school.set("timezone", "America/Sao_Paulo").start().await;
    node.controls.freeze("2031-03-15T02:00:00Z".parse().unwrap());
    node
}

async fn begin(api: &Api, student: &str, course: &str) -> String {
    let chapter = json!({ "id": "c", "course_id": course });
    api.begin(json!({ "student": { "id": student }, "chapter": chapter, "max_turns": 9 })).await
}

async fn first_turn(api: &Api, student: &str, course: &str) -> Reply {
    api.turn(&begin(api, student, course).await, 1, "The distance.").await
}

/// These fields of each line.
async fn lines(api: &Api, query: &str, fields: &[&str]) -> Value {
    let items = api.items(&format!("{USAGE}?{query}")).await;
    items.iter().map(|item| fields.iter().map(|it| item[it].clone()).collect::<Value>()).collect()
}

fn calls(model: &Model) -> usize {
    model.calls().len() + model.readings(DIAGNOSIS).len() + model.readings(LEAK_CHECK).len()
}
