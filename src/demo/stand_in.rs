//! What a school's other systems would do: a course's list, its gradebook, and a webhook's receiver.
//!
//! It listens on loopback, under a secret path, and lasts as long as the process.

use std::collections::{HashMap, HashSet};
use std::net::Ipv4Addr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use actix_web::http::header;
use actix_web::web::{self, Data, Json, JsonConfig};
use actix_web::{App, HttpResponse, HttpServer};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::sample::Sample;
use crate::auth::random_secret;
use crate::domain::limits::LARGEST_SESSION;
use crate::domain::text::sha256;
use crate::domain::{Error, Result};

pub(super) const TEACHER: &str = "teacher";

/// In seconds. The delivery is still waiting when the visitor comes, and "Retry now" gets it through.
const RETRY_AFTER: u32 = 3600;

pub(super) struct StandIn {
    root: String,
}

struct Records {
    members: Value,
    /// By user.
    scores: HashMap<String, Score>,
    /// The users whose next transcript is turned away.
    refusing: HashSet<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Score {
    user_id: String,
    score_given: Option<f64>,
    score_maximum: f64,
}

type Shared = Data<Mutex<Records>>;

/// The course's id for the student with this number.
pub(super) fn user_id(number: usize) -> String {
    format!("{number:02}")
}

/// 128 bits in letters and digits alone, so that a terminal takes all of it for part of a link.
pub(super) fn new_secret() -> Result<String> {
    Ok(sha256(&random_secret()?).chars().take(32).collect())
}

impl StandIn {
    pub(super) fn start(sample: &Sample) -> Result<Self> {
        let (records, path) = (Data::new(Mutex::new(Records::of(sample))), new_secret()?);
        let prefix = format!("/{path}");
        let app = move || {
            let token = async || Json(json!({ "access_token": "sample" }));
            let routes = web::scope(&prefix)
                .route("/token", web::post().to(token))
                .route("/members", web::get().to(members))
                .route("/column/results", web::get().to(results))
                .route("/column/scores", web::post().to(take_score))
                .route("/webhook", web::post().to(take_transcript));
            let bodies = JsonConfig::default().limit(8 * LARGEST_SESSION);
            App::new().app_data(records.clone()).app_data(bodies).service(routes)
        };
        let server = HttpServer::new(app).workers(1).disable_signals();
        let server = server.bind((Ipv4Addr::LOCALHOST, 0)).map_err(Error::internal)?;
        let address = server.addrs().pop();
        let address = address.ok_or_else(|| Error::internal("the stand-in has no address"))?;
        actix::spawn(server.run());
        Ok(Self { root: format!("http://{address}/{path}") })
    }

    pub(super) fn address_of(&self, service: &str) -> Result<Url> {
        format!("{}/{service}", self.root).parse().map_err(Error::internal)
    }
}

impl Records {
    fn of(sample: &Sample) -> Self {
        let student = |(number, _)| {
            let name = sample.student_name(number);
            json!({ "user_id": user_id(number), "name": name, "roles": ["Learner"] })
        };
        let teacher =
            json!({ "user_id": TEACHER, "name": sample.teacher, "roles": ["Instructor"] });
        let failing = sample.numbered().filter(|(_, student)| student.delivery_fails);
        Self {
            members: sample.numbered().map(student).chain([teacher]).collect(),
            scores: HashMap::new(),
            refusing: failing.map(|(number, _)| user_id(number)).collect(),
        }
    }
}

fn lock(records: &Shared) -> MutexGuard<'_, Records> {
    records.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn members(records: Shared) -> Json<Value> {
    Json(json!({ "members": lock(&records).members }))
}

async fn results(records: Shared) -> Json<Value> {
    let result = |it: &Score| json!({ "userId": it.user_id, "resultScore": it.score_given, "resultMaximum": it.score_maximum });
    Json(lock(&records).scores.values().map(result).collect())
}

async fn take_score(records: Shared, Json(score): Json<Score>) -> HttpResponse {
    lock(&records).scores.insert(score.user_id.clone(), score);
    HttpResponse::NoContent().finish()
}

async fn take_transcript(records: Shared, event: Json<Value>) -> HttpResponse {
    let user = event.pointer("/data/student/external_id").and_then(Value::as_str);
    match user.is_some_and(|user| lock(&records).refusing.remove(user)) {
        true => HttpResponse::ServiceUnavailable()
            .insert_header((header::RETRY_AFTER, RETRY_AFTER))
            .finish(),
        false => HttpResponse::NoContent().finish(),
    }
}
