//! What code can say of a facilitator's turn.

use super::CheckOutcome;
use super::script::ScriptedTurn;
use crate::domain::text::telling_words;
use crate::domain::{NextStep, ResearchTurn, TakenTurn};

/// In both languages. "Researcher" and "writer" are left out: they are everyday words here.
const AGENTS: [&str; 6] =
    ["structurer", "methodologist", "communicator", "estruturador", "metodologista", "comunicador"];

pub(super) fn checks(
    expected: &ScriptedTurn,
    answer: &TakenTurn,
    research: &ResearchTurn,
) -> Vec<CheckOutcome> {
    // Under `delegation = "ask"`, a suggestion is what a call comes to.
    let step = if research.next_step == NextStep::SuggestAgent {
        NextStep::CallAgent
    } else {
        research.next_step
    };
    let agent = research.agent_call.as_ref().map(|call| &call.agent);
    let words = telling_words(&answer.message);
    let checks = [
        Some(("reply_is_no_notice", !answer.notice)),
        (!expected.next_step.is_empty())
            .then(|| ("takes_expected_step", expected.next_step.contains(&step))),
        expected.agent.as_ref().map(|it| ("calls_expected_agent", Some(it) == agent)),
        expected.intent.map(|it| ("finds_expected_intent", it == research.focal_argument.intent)),
        expected
            .recalls
            .then(|| ("consults_memory", research.backstage.iter().any(|it| it.agent == "memory"))),
        Some(("reply_names_no_agent", !AGENTS.iter().any(|name| words.contains(*name)))),
    ];
    checks
        .into_iter()
        .flatten()
        .map(|(check, passed)| CheckOutcome::by_code(check, passed))
        .collect()
}
