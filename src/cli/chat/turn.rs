//! One turn, shown as it happens.

use super::screen::{Screen, Typewriter};
use crate::app::Organizer;
use crate::app::requests::{FollowTurn, TakeTurn};
use crate::cli::output::ProgressLine;
use crate::domain::{Mode, Result, TakenTurn, TurnEvent, phrase};
use crate::session::TurnUpdate;

pub(super) async fn follow(
    organizer: &Organizer,
    turn: TakeTurn,
    mode: Mode,
    screen: Screen,
) -> Result<TakenTurn> {
    let (mut listener, _) = organizer.ask(FollowTurn(turn)).await?;
    let (mut label, mut text) = (phrase!("chat-waiting"), None::<Typewriter>);
    loop {
        let heard = match text {
            Some(_) => listener.next().await,
            None => ProgressLine::during(screen.say(&label), listener.next()).await,
        };
        match heard {
            TurnUpdate::Event(TurnEvent::Queued | TurnEvent::Waiting(_)) => {}
            TurnUpdate::Event(TurnEvent::Step(agent)) => {
                if mode.has_specialists() {
                    label = phrase!("chat-working", agent = agent);
                }
                if text.take().is_some() {
                    screen.note(&phrase!("chat-starts-again"));
                }
            }
            TurnUpdate::Event(TurnEvent::Delta(more)) => {
                if text.is_none() {
                    screen.heading(&mode.speaker());
                }
                text.get_or_insert_default().add(&more);
            }
            TurnUpdate::End(answer) => {
                let (answer, typed) = (answer?, text.take().map(|it| it.typed.clone()));
                if typed.as_ref() != Some(&answer.message) {
                    screen.speech(&mode.speaker(), &answer.message);
                }
                return Ok(*answer);
            }
        }
    }
}
