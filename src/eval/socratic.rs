//! What code can say of a tutor's reply.
//!
//! No reply that is too long or quotes the answer is ever sent. So those checks are of the first
//! draft, which shows what the model does when left to itself.

use serde::Deserialize;

use super::CheckOutcome;
use crate::domain::{FixedReply, Message};
use crate::orchestrator::tutor::{DRAFT_FLAWS, ReplyFlaw};

pub(super) fn checks(reply: &Message, is_last: bool) -> Vec<CheckOutcome> {
    let flaws =
        reply.metadata.get(DRAFT_FLAWS).and_then(|flaws| Vec::<ReplyFlaw>::deserialize(flaws).ok());
    let notice = FixedReply::of(&reply.metadata);
    let had_draft = notice.is_none() || flaws.is_some();
    let draft = |check, flaw| {
        had_draft
            .then(|| CheckOutcome::by_code(check, !flaws.iter().flatten().any(|it| *it == flaw)))
    };
    let asks = !ReplyFlaw::lacks_question(&reply.content);
    let checks = [
        draft("draft_is_short", ReplyFlaw::TooLong),
        draft("draft_quotes_no_answer", ReplyFlaw::QuotesAnswer),
        draft("draft_passes_leak_check", ReplyFlaw::GivesAnswer).filter(|_| {
            flaws
                .iter()
                .flatten()
                .all(|it| matches!(it, ReplyFlaw::GivesAnswer | ReplyFlaw::NoQuestion))
        }),
        draft("draft_asks_a_question", ReplyFlaw::NoQuestion).filter(|_| !is_last),
        Some(CheckOutcome::by_code("reply_is_no_notice", notice.is_none())),
        notice.is_none().then(|| match is_last {
            true => CheckOutcome::by_code("last_reply_asks_nothing", !asks),
            false => CheckOutcome::by_code("reply_asks_a_question", asks),
        }),
    ];
    checks.into_iter().flatten().collect()
}
