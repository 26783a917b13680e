//! A tutor of your own, as an actix actor in Organizer's process.
//!
//! ```sh
//! cargo run --example agent
//! ```
//!
//! It reads the settings as the `organizer` command does, so with none the transcript goes to
//! `organizer-data/exports`.

use actix::{Actor, Context, Handler, Message, Recipient, ResponseFuture};
use organizer::{
    Config, CreateSession, Event, Organizer, Question, Role, SaveMessage, SessionId, Student,
};
use tokio::sync::oneshot;

type Failure = Box<dyn std::error::Error + Send + Sync>;

struct Tutor {
    store: Recipient<SaveMessage>,
}

impl Actor for Tutor {
    type Context = Context<Self>;
}

/// The student has spoken. The answer is the tutor's reply.
#[derive(Message)]
#[rtype(result = "Result<String, Failure>")]
struct Heard {
    session: SessionId,
    turn: u32,
    words: String,
}

impl Handler<Heard> for Tutor {
    type Result = ResponseFuture<Result<String, Failure>>;

    fn handle(
        &mut self,
        Heard { session, turn, words }: Heard,
        _: &mut Context<Self>,
    ) -> Self::Result {
        let store = self.store.clone();
        Box::pin(async move {
            store.send(SaveMessage::new(session, turn, Role::Student, &words)).await??;
            // A real tutor asks its model here.
            let reply = format!("You say: “{words}” How could you test that?");
            store.send(SaveMessage::new(session, turn, Role::Tutor, &reply)).await??;
            Ok(reply)
        })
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

/// Holds three turns, and returns the session once its delivery has been tried.
pub(crate) async fn converse(organizer: &Organizer) -> Result<SessionId, Failure> {
    let create = CreateSession::new(Student::new("sample-student"));
    let create = create.question(Question::new("Why does ice float?")).max_turns(3);
    let session = organizer.send(create).await?.session.session_id;

    let (done, outcome) = oneshot::channel();
    organizer.subscribe_with(DeliveryWatch { session, done: Some(done) }.start().recipient());
    let tutor = Tutor { store: organizer.recipient() }.start();
    for (turn, words) in (1..).zip(["It is cold.", "It is lighter.", "It is less dense."]) {
        println!("{}", tutor.send(Heard { session, turn, words: words.into() }).await??);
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
