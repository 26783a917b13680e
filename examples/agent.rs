//! A tutor of your own, as an actix actor in Organizer's process.
//!
//! ```sh
//! cargo run --example agent
//! ```
//!
//! It reads the settings as the `organizer` command does, so with none the transcript goes to
//! `organizer-data/exports`.

use std::time::Duration;

use actix::prelude::*;
use organizer::{
    Config, CreateSession, Event, ListWaitingTurns, Organizer, Question, Role, SaveMessage,
    SessionId, Student, TakeTurn, Tutor, WaitingTurn,
};
use tokio::sync::oneshot;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Answers the waiting turns of every session, whichever page or client they came from.
#[derive(Clone)]
struct Agent {
    list: Recipient<ListWaitingTurns>,
    save: Recipient<SaveMessage>,
}

impl Actor for Agent {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        self.work(ctx);
    }
}

impl Agent {
    /// After a failure it pauses: the database is away, or another agent was first.
    fn work(&mut self, ctx: &mut Context<Self>) {
        ctx.spawn(self.clone().answer_waiting().into_actor(self).map(|result, _, ctx| {
            ctx.run_later(Duration::from_secs(result.is_err().into()), Self::work);
        }));
    }

    async fn answer_waiting(self) -> Result<(), Failure> {
        let list = ListWaitingTurns::new().wait(Duration::from_secs(30));
        let mut all = Ok(());
        for turn in self.list.send(list).await??.items {
            let reply =
                SaveMessage::new(turn.session_id, turn.turn_number, Role::Tutor, reply_to(&turn));
            all = all.and(self.save.send(reply).await?.map(drop));
        }
        Ok(all?)
    }
}

/// A real tutor asks its model here.
fn reply_to(turn: &WaitingTurn) -> String {
    match turn.has_concern {
        true => "Thank you for telling me. Please talk to an adult you trust today.".into(),
        false => format!("You say: “{:.200}” How could you test that?", turn.content),
    }
}

/// Waits for the first attempt to deliver one session.
struct DeliveryWatch {
    session: SessionId,
    done: Option<oneshot::Sender<Event>>,
}

impl Actor for DeliveryWatch {
    type Context = Context<Self>;
}

impl Handler<Event> for DeliveryWatch {
    type Result = ();

    fn handle(&mut self, event: Event, _: &mut Context<Self>) {
        if let Event::ExportDelivered { session_id, .. } | Event::ExportFailed { session_id, .. } =
            event
            && session_id == self.session
            && let Some(done) = self.done.take()
        {
            let _ = done.send(event);
        }
    }
}

/// Plays a sample student for three turns, and returns the session once its delivery has been tried.
pub(crate) async fn converse(organizer: &Organizer) -> Result<SessionId, Failure> {
    let create = CreateSession::new(Student::new("sample-student")).tutor(Tutor::External);
    let create = create.question(Question::new("Why does ice float?")).max_turns(3);
    let session = organizer.send(create).await?.session.session_id;

    let (done, outcome) = oneshot::channel();
    organizer.subscribe_with(DeliveryWatch { session, done: Some(done) }.start().recipient());
    Agent { list: organizer.recipient(), save: organizer.recipient() }.start();
    for (turn, words) in (1..).zip(["It is cold.", "It is lighter.", "It is less dense."]) {
        println!("{}", organizer.send(TakeTurn::new(session, turn, words)).await?.message);
    }
    println!("{:?}", outcome.await?);
    Ok(session)
}

#[actix::main]
async fn main() -> Result<(), Failure> {
    let organizer = Organizer::builder(Config::load()?).start().await?;
    let result = converse(&organizer).await;
    organizer.shutdown().await;
    result.map(drop)
}
