//! The Methodologist judges whether a hypothesis can be tested.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bench, Opinion, Sections, Specialist, Work};
use crate::domain::{Agent, Artifact, Locale, Phrase, named_enum, phrase};
use crate::orchestrator::prompts::part;
use crate::orchestrator::{ModelError, Part};

const PROMPT: Part = part!("methodologist.txt");

pub(super) const SPECIALIST: Specialist = Specialist {
    agent: Agent("methodologist"),
    kind: "method",
    purpose: "check whether the hypothesis can be tested, and how to improve it",
    prompts: &[PROMPT],
    work: |bench| Box::pin(work(bench)),
};

named_enum! {
    enum Status {
        Approved = "approved",
        NeedsRefinement = "needs_refinement",
        Rejected = "rejected",
    }
}

/// The verdict comes last, after its grounds.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Review {
    hypothesis: String,
    testability: String,
    falsifiability: String,
    specificity: String,
    operationalisation: String,
    improvements: Vec<Improvement>,
    status: Status,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Improvement {
    aspect: String,
    gap: String,
    suggestion: String,
}

impl Improvement {
    fn in_words(&self) -> String {
        format!("{}: {} → {}", self.aspect, self.gap, self.suggestion)
    }
}

async fn work(bench: Bench<'_>) -> Result<Work, ModelError> {
    let Opinion::<Review> { result, conflict } =
        bench.ask(PROMPT, Sections::default(), &bench.sources()).await?;
    let page = bench
        .page()
        .title(&bench.research_context.say(&phrase!("method-title")))
        .text(&bench.research_context.say(&verdict(result.status)))
        .section(&phrase!("method-hypothesis"), &result.hypothesis)
        .list(
            &phrase!("method-improvements"),
            result.improvements.iter().map(Improvement::in_words),
        )
        .section(&phrase!("method-testability"), &result.testability)
        .section(&phrase!("method-falsifiability"), &result.falsifiability)
        .section(&phrase!("method-specificity"), &result.specificity)
        .section(&phrase!("method-operationalisation"), &result.operationalisation);
    Ok(Work::new(&result, page, conflict))
}

fn verdict(status: Status) -> Phrase {
    match status {
        Status::Approved => phrase!("method-approved"),
        Status::NeedsRefinement => phrase!("method-needs-refinement"),
        Status::Rejected => phrase!("method-rejected"),
    }
}

/// What a review holds against the hypothesis. An approval's suggestions are no objections.
pub(super) fn objections(artifact: &Artifact, locale: Locale) -> Vec<String> {
    let review = serde_json::from_value::<Review>(artifact.content.clone().into());
    match review.ok().filter(|review| review.status != Status::Approved) {
        None => Vec::new(),
        Some(review) if review.improvements.is_empty() => vec![locale.say(&verdict(review.status))],
        Some(review) => review.improvements.iter().map(Improvement::in_words).collect(),
    }
}
