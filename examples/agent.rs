//! A tutor of your own, as an actix actor in Organizer's process.
//!
//! ```sh
//! cargo run --example agent
//! ```
//!
//! It reads the settings as the `organizer` command does, so with none the transcript goes to
//! `organizer-data/exports`.

use actix::{Actor, Context, Handler, Message, ResponseFuture};
use organizer::{
    Config, CreateSession, Error, Event, Organizer, Question, Role, SaveMessage, SessionId, Student,
};

struct Tutor {
    organizer: Organizer,
}

impl Actor for Tutor {
    type Context = Context<Self>;
}

/// The student has spoken. The answer is the tutor's reply.
#[derive(Message)]
#[rtype(result = "Result<String, Error>")]
struct Heard {
    session: SessionId,
    turn: u32,
    words: String,
}

impl Handler<Heard> for Tutor {
    type Result = ResponseFuture<Result<String, Error>>;

    fn handle(
        &mut self,
        Heard { session, turn, words }: Heard,
        _: &mut Context<Self>,
    ) -> Self::Result {
        let organizer = self.organizer.clone();
        Box::pin(async move {
            organizer.send(SaveMessage::new(session, turn, Role::Student, &words)).await?;
            // A real tutor asks its model here.
            let reply = format!("You say: “{words}” How could you test that?");
            organizer.send(SaveMessage::new(session, turn, Role::Tutor, &reply)).await?;
            Ok(reply)
        })
    }
}

/// Holds three turns, and returns the session once its delivery has been tried.
pub(crate) async fn converse(
    organizer: &Organizer,
) -> Result<SessionId, Box<dyn std::error::Error>> {
    let mut events = organizer.subscribe();
    let tutor = Tutor { organizer: organizer.clone() }.start();
    let create = CreateSession::new(Student::new("sample-student"));
    let create = create.question(Question::new("Why does ice float?")).max_turns(3);
    let session = organizer.send(create).await?.session.session_id;

    for (turn, words) in (1..).zip(["It is cold.", "It is lighter.", "It is less dense."]) {
        println!("{}", tutor.send(Heard { session, turn, words: words.into() }).await??);
    }
    while let Some(event) = events.next().await {
        if let Event::ExportDelivered { session_id, .. } | Event::ExportFailed { session_id, .. } =
            event
            && session_id == session
        {
            println!("{event:?}");
            break;
        }
    }
    Ok(session)
}

#[actix::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let organizer = Organizer::builder(Config::load()?).start().await?;
    let result = converse(&organizer).await;
    organizer.shutdown().await;
    result.map(drop)
}
