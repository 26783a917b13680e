//! The Methodologist judges whether a hypothesis can be tested.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{PromptSections, Specialist, SpecialistContext, SpecialistOutput, WithConflict};
use crate::domain::{Agent, Artifact, Locale, Phrase, named_enum, phrase};
use crate::orchestrator::{ModelError, PromptFile};

pub(super) const SPECIALIST: Specialist = Specialist {
    agent: Agent("methodologist"),
    kind: "method",
    purpose: "validate the hypothesis: check whether it can be tested, and how to improve it",
    work: |context| Box::pin(work(context)),
};

named_enum! {
    enum MethodVerdict {
        Approved = "approved",
        NeedsRefinement = "needs_refinement",
        Rejected = "rejected",
    }
}

/// The verdict comes last, after its grounds.
#[derive(Serialize, Deserialize, JsonSchema)]
struct MethodReview {
    hypothesis: String,
    testability: String,
    falsifiability: String,
    specificity: String,
    operationalisation: String,
    improvements: Vec<Improvement>,
    status: MethodVerdict,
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

async fn work(context: SpecialistContext<'_>) -> Result<SpecialistOutput, ModelError> {
    let WithConflict::<MethodReview> { result, conflict } = context
        .ask(PromptFile::METHODOLOGIST, PromptSections::default(), &context.sources())
        .await?;
    let page = context
        .page()
        .title(&context.say(&phrase!("method-title")))
        .text(&context.say(&verdict(result.status)))
        .section(&phrase!("method-hypothesis"), &result.hypothesis)
        .list(
            &phrase!("method-improvements"),
            result.improvements.iter().map(Improvement::in_words),
        )
        .section(&phrase!("method-testability"), &result.testability)
        .section(&phrase!("method-falsifiability"), &result.falsifiability)
        .section(&phrase!("method-specificity"), &result.specificity)
        .section(&phrase!("method-operationalisation"), &result.operationalisation);
    Ok(SpecialistOutput::new(&result, page, conflict))
}

fn verdict(status: MethodVerdict) -> Phrase {
    match status {
        MethodVerdict::Approved => phrase!("method-approved"),
        MethodVerdict::NeedsRefinement => phrase!("method-needs-refinement"),
        MethodVerdict::Rejected => phrase!("method-rejected"),
    }
}

/// What a review holds against the hypothesis. An approval's suggestions are no objections.
pub(super) fn objections(artifact: &Artifact, locale: Locale) -> Vec<String> {
    let review = serde_json::from_value::<MethodReview>(artifact.content.clone().into());
    match review.ok().filter(|review| review.status != MethodVerdict::Approved) {
        None => Vec::new(),
        Some(review) if review.improvements.is_empty() => vec![locale.say(&verdict(review.status))],
        Some(review) => review.improvements.iter().map(Improvement::in_words).collect(),
    }
}
