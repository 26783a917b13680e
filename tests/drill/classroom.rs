//! Students who are launched by LTI, and their teacher, who gives marks and changes them.

use std::cell::Cell;

use awc::http::Method;
use serde_json::{Value, json};

use crate::client::Client;
use crate::played::Played;
use crate::support::platform::signing::FIRST_KEY;
use crate::support::platform::{Role, TEACHER};
use crate::support::{Api, Campus, Platform, Reply, text};
use crate::turns;

const LAUNCHED: &str = "launches: of a student";
const LAUNCHED_AGAIN: &str = "launches: of a student, again";
const REOPENED: &str = "launches: of the teacher";
const EARNED: &str = "marks: for taking part";
const GIVEN: &str = "marks: given by the teacher";
const CHANGED: &str = "marks: changed";
const TAKEN_BACK: &str = "marks: taken back";
pub(crate) const EVENTS: [&str; 7] =
    [LAUNCHED, LAUNCHED_AGAIN, REOPENED, EARNED, GIVEN, CHANGED, TAKEN_BACK];

pub(crate) struct Classroom {
    activities: Vec<Activity>,
    last_user: Cell<u64>,
}

struct Activity {
    link: usize,
    is_research: bool,
    marks_taking_part: bool,
    /// A teacher's launch sends the marks that are missing, which would hide a lost one. So the
    /// teacher opens only some activities again.
    is_reopened: bool,
    /// The teacher's `authorization` header.
    teacher: String,
}

impl Classroom {
    /// Registers Organizer at the platform and adds the activities, before any fault.
    pub(crate) async fn open(client: &mut Client<'_>) -> Self {
        let (world, api) = (client.world, client.any_api().unwrap());
        let platform = &world.platform;
        let keys = api.get("/lti/jwks").await.ok();
        platform.site().tool_keys = Some(keys);
        platform.register(&api, &Platform::invitation(&world.school, &api).await).await.ok();
        // Each node would read the list of thousands of students again after each kill.
        platform.site().share(false, false);

        let mut activities = Vec::new();
        for (mode, marking, is_reopened) in [
            ("socratic", "participation", false),
            ("socratic", "teacher", false),
            ("socratic", "participation", true),
            ("research", "teacher", true),
        ] {
            let is_research = mode == "research";
            let plan = match is_research {
                true => json!({ "mode": mode, "marking": marking }),
                false => Campus::plan(json!({ "marking": marking, "max_turns": 2 })),
            };
            let selecting = text(&launch(client, TEACHER, None).await.unwrap()["token"]);
            let form = json!({ "title": "Seasons", "plan": plan });
            let saved = api.holding(&selecting).post("/v1/select-content", form).await.ok();
            let link = platform.accept(&text(&saved["jwt"])).await;
            let token = text(&launch(client, TEACHER, Some(link)).await.unwrap()["token"]);
            let (teacher, marks_taking_part) = (format!("Bearer {token}"), marking != "teacher");
            activities.push(Activity {
                link,
                is_research,
                marks_taking_part,
                is_reopened,
                teacher,
            });
        }
        Self { activities, last_user: Cell::new(100) }
    }

    /// A new student's session, from the launch to its last mark.
    pub(crate) async fn play(
        &self,
        client: &mut Client<'_>,
        session: &mut Played,
    ) -> Result<(), String> {
        let (world, activity) = (client.world, client.rng.choice(&self.activities).unwrap());
        self.last_user.update(|user| user + 1);
        (session.user, session.link) = (self.last_user.get(), Some(activity.link));
        world.platform.site().people.enrol(session.user, Role::Student, "");

        let told = launch(client, session.user, session.link).await?;
        session.id = text(&told["session_id"]);
        world.tally.count(LAUNCHED);
        turns::converse(client, session, &text(&told["token"]), activity.is_research).await?;
        if client.one_in(4) {
            if launch(client, session.user, session.link).await?["session_id"] != session.id {
                return Err("a second launch led to another session".into());
            }
            world.tally.count(LAUNCHED_AGAIN);
        }
        if session.has_ended { activity.mark(client, session).await } else { Ok(()) }
    }
}

impl Activity {
    async fn mark(&self, client: &mut Client<'_>, session: &mut Played) -> Result<(), String> {
        let tally = &client.world.tally;
        if self.marks_taking_part {
            session.mark = Some(100.0);
            tally.count(EARNED);
        }
        if self.is_reopened && client.one_in(3) {
            launch(client, TEACHER, session.link).await?;
            tally.count(REOPENED);
        }
        for _ in 0..client.rng.u8(..5) {
            // The mark before may be waiting, on its way, or there.
            client.wait(0..300).await;
            let (points, event) = match session.mark {
                Some(_) if client.one_in(2) => (None, TAKEN_BACK),
                Some(_) => (Some(client.rng.u8(..=100)), CHANGED),
                None => (Some(client.rng.u8(..=100)), GIVEN),
            };
            let headers = [("authorization", self.teacher.as_str())];
            let body = json!({ "points": points });
            client.send(Method::PUT, &session.path("/mark"), &body, &headers).await?;
            session.mark = points.map(f64::from);
            tally.count(event);
        }
        Ok(())
    }
}

/// What the page is told as it signs in. Each of the three steps goes to any node. After a step
/// with no answer the user clicks the link again, since its nonce or its ticket may be spent.
async fn launch(client: &mut Client<'_>, user: u64, link: Option<usize>) -> Result<Value, String> {
    let (world, platform) = (client.world, &client.world.platform);
    let answered = |reply: Result<Reply, String>| reply.ok().filter(|reply| reply.status < 500);
    let launched = world.persist("a launch", async || {
        let mut browser = || client.any_api().map(|node| Api::anonymous(node.address));
        let mut attempt = platform.try_log_in(&browser()?, user, link).await.ok()?;
        attempt.tool = browser()?;
        let arrival = answered(attempt.try_post_token(&FIRST_KEY.sign(&attempt.claims)).await)?;
        let Some((_, ticket)) = arrival.header("location").and_then(|it| it.split_once('#')) else {
            return Some(Err(format!("its launch answered {}", arrival.text)));
        };
        let body = json!({ "ticket": ticket }).to_string().into();
        let told = answered(browser()?.try_send(Method::POST, "/v1/sign-in", body).await)?;
        Some(if told.status < 300 { Ok(told.json) } else { Err(told.text) })
    });
    launched.await
}
