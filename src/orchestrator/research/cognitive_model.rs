//! The Observer's picture of a student's argument.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::PromptSections;
use crate::domain::{JsonObject, MemoryKind, named_enum};
use crate::orchestrator::PromptTag;

named_enum! {
    /// What the student has given for a proposition.
    enum Support {
        Assumed = "assumed",
        Observed = "observed",
        Argued = "argued",
        Evidenced = "evidenced",
    }
}

named_enum! {
    /// How far the latest message bears on what came before.
    enum Relevance {
        Full = "full",
        Partial = "partial",
        Unrelated = "unrelated",
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct CognitiveModel {
    claim: Option<String>,
    propositions: Vec<Proposition>,
    concepts: Vec<String>,
    open_questions: Vec<String>,
    unexamined_assumptions: Vec<String>,
    pub contradictions: Vec<String>,
    pub summary: String,
    insight: Insight,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
struct Proposition {
    text: String,
    support: Support,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
struct Insight {
    relevance: Relevance,
    suggestion: String,
    confidence: f64,
}

impl Proposition {
    fn solidity(&self) -> f64 {
        match self.support {
            Support::Assumed => 0.0,
            Support::Observed => 0.4,
            Support::Argued => 0.7,
            Support::Evidenced => 1.0,
        }
    }
}

impl CognitiveModel {
    /// Brings what a model wrote within the fields' ranges.
    pub(super) fn tidied(mut self) -> Self {
        self.insight.confidence = self.insight.confidence.clamp(0.0, 1.0);
        self.contradictions.retain(|text| !text.trim().is_empty());
        self
    }

    /// The propositions' mean, in which each contradiction counts as one more with none.
    fn solidity(&self) -> f64 {
        let sum = self.propositions.iter().map(Proposition::solidity).sum();
        ratio(sum, self.propositions.len() + self.contradictions.len())
    }

    /// The share of propositions among all that is stated or still open. Without a claim it is 0.
    fn completeness(&self) -> f64 {
        let has_claim = self.claim.as_ref().is_some_and(|claim| !claim.trim().is_empty());
        let stated = if has_claim { self.propositions.len() } else { 0 };
        ratio(stated as f64, stated + self.open_questions.len() + self.unexamined_assumptions.len())
    }

    /// With the figures that the code works out.
    pub(super) fn stored(&self) -> JsonObject {
        let scored = |it: &Proposition| json!({ "text": it.text, "support": it.support, "solidity": it.solidity() });
        let mut fields = json!(self).as_object().cloned().unwrap_or_default();
        fields.extend([
            ("propositions".into(), self.propositions.iter().map(scored).collect::<Value>()),
            ("solidity".into(), self.solidity().into()),
            ("completeness".into(), self.completeness().into()),
        ]);
        fields
    }

    pub(super) fn in_words(&self) -> String {
        let propositions: Vec<_> =
            self.propositions.iter().map(|it| format!("{} ({})", it.text, it.support)).collect();
        let lists = [
            ("Claim", self.claim.as_slice()),
            ("Contradictions", &self.contradictions),
            ("Unexamined assumptions", &self.unexamined_assumptions),
            ("Propositions", &propositions),
            ("Open questions", &self.open_questions),
            ("Concepts", &self.concepts),
        ];
        let given = lists.into_iter().filter(|(_, items)| !items.is_empty());
        given.map(|(name, items)| format!("{name}: {}\n", items.join("; "))).collect()
    }

    /// What a decision is told of it.
    pub(super) fn sections(&self) -> PromptSections {
        let figures = format!("Solidity {}, completeness {}", self.solidity(), self.completeness());
        PromptSections::default()
            .text(PromptTag::CognitiveModel, self.in_words() + &figures)
            .json(PromptTag::Insight, Some(&self.insight))
    }

    pub(super) fn memories(&self) -> Vec<(MemoryKind, String)> {
        let lists = [
            &self.concepts,
            &self.open_questions,
            &self.unexamined_assumptions,
            &self.contradictions,
        ];
        let stated = self.claim.iter().chain(self.propositions.iter().map(|it| &it.text));
        let texts: Vec<_> = stated.chain(lists.into_iter().flatten()).map(String::as_str).collect();
        vec![
            (MemoryKind::Summary, self.summary.clone()),
            (MemoryKind::CognitiveModel, texts.join("; ")),
        ]
    }
}

/// To two places.
fn ratio(part: f64, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { (100.0 * part.abs() / whole as f64).round() / 100.0 }
}
