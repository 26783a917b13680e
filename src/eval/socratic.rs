//! What code can say of a tutor's reply.
//!
//! No reply that is too long or quotes the answer is ever sent. So those checks are of the first
//! draft, which shows what the model does when left to itself.

use serde::Deserialize;

use super::Check;
use crate::domain::{FixedReply, Message};
use crate::orchestrator::tutor::{DRAFT_FLAWS, Flaw};

pub(super) fn checks(reply: &Message, is_last: bool) -> Vec<Check> {
    let flaws =
        reply.metadata.get(DRAFT_FLAWS).and_then(|flaws| Vec::<Flaw>::deserialize(flaws).ok());
    let notice = FixedReply::of(&reply.metadata);
    let had_draft = notice.is_none() || flaws.is_some();
    let draft = |check, flaw| {
        had_draft.then(|| Check::by_code(check, !flaws.iter().flatten().any(|it| *it == flaw)))
    };
    let asks = !Flaw::lacks_question(&reply.content);
    let checks = [
        draft("draft_is_short", Flaw::TooLong),
        draft("draft_quotes_no_answer", Flaw::QuotesAnswer),
        draft("draft_asks_a_question", Flaw::NoQuestion).filter(|_| !is_last),
        Some(Check::by_code("reply_is_no_notice", notice.is_none())),
        notice.is_none().then(|| match is_last {
            true => Check::by_code("last_reply_asks_nothing", !asks),
            false => Check::by_code("reply_asks_a_question", asks),
        }),
    ];
    checks.into_iter().flatten().collect()
}
