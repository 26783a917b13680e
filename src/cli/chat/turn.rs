//! One turn, shown as it happens.

use super::screen::{Screen, Typewriter};
use crate::app::Organizer;
use crate::app::requests::{FollowTurn, TakeTurn};
use crate::cli::output::Progress;
use crate::domain::{Mode, Result, TakenTurn, TurnEvent, phrase};
use crate::session::Heard;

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
            None => Progress::during(screen.say(&label), listener.next()).await,
        };
        match heard {
            Heard::Event(TurnEvent::Step(agent)) => {
                if mode == Mode::Research {
                    label = phrase!("chat-working", agent = agent);
                }
                if text.take().is_some() {
                    screen.note(&phrase!("chat-starts-again"));
                }
            }
            Heard::Event(TurnEvent::Delta(more)) => {
                if text.is_none() {
                    screen.heading(&phrase!("transcript-tutor"));
                }
                text.get_or_insert_default().add(&more);
            }
            Heard::End(answer) => {
                let (answer, typed) = (answer?, text.take().map(|it| it.typed.clone()));
                if typed.as_ref() != Some(&answer.message) {
                    screen.speech(&phrase!("transcript-tutor"), &answer.message);
                }
                return Ok(*answer);
            }
        }
    }
}
