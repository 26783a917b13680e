//! The Observer: it alone keeps the cognitive model. It informs a decision, and commands nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{ResearchContext, Sections, Sources};
use crate::domain::rules::NewObservation;
use crate::domain::{Agent, JsonObject, Locale, MemoryKind, Observation, named_enum};
use crate::orchestrator::{ModelCall, ModelError, Part, Tag, TurnContext};

pub(super) const OBSERVER: Agent = Agent("observer");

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
    fn stored(&self) -> JsonObject {
        let scored = |it: &Proposition| json!({ "text": it.text, "support": it.support, "solidity": it.solidity() });
        let mut fields = json!(self).as_object().cloned().unwrap_or_default();
        fields.extend([
            ("propositions".into(), self.propositions.iter().map(scored).collect::<Value>()),
            ("solidity".into(), self.solidity().into()),
            ("completeness".into(), self.completeness().into()),
        ]);
        fields
    }

    fn in_words(&self) -> String {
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
    pub(super) fn sections(&self) -> Sections {
        let figures = format!("Solidity {}, completeness {}", self.solidity(), self.completeness());
        Sections::default()
            .text(Tag::CognitiveModel, self.in_words() + &figures)
            .json(Tag::Insight, Some(&self.insight))
    }

    fn memories(&self) -> Vec<(MemoryKind, String)> {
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

/// The cognitive model after this turn.
pub(super) async fn observe(
    turn_context: &TurnContext<'_>,
    research_context: &ResearchContext,
) -> Result<NewObservation, ModelError> {
    let look = turn_context.step(OBSERVER, async |call| {
        call.is_background = true;
        look(turn_context, research_context, call).await
    });
    let model = look.await?;
    let observation =
        Observation { turn: research_context.turn(), cognitive_model: model.stored() };
    Ok(NewObservation {
        observation,
        memories: model.memories(),
        backstage: turn_context.backstage(),
    })
}

/// Its view of the current message, for a decision that is unsure. It is not stored, and a failure
/// is only no advice.
pub(super) async fn consult(
    turn_context: &TurnContext<'_>,
    research_context: &ResearchContext,
) -> Option<Sections> {
    let look = turn_context.step(OBSERVER, async |call| {
        // The rest of the turn needs its time too.
        call.deadline = Instant::now() + (call.deadline - Instant::now()) / 3;
        look(turn_context, research_context, call).await
    });
    let model = look.await.inspect_err(|error| {
        let (session_id, cause) = (research_context.session_id(), Locale::En.say(&error.cause()));
        log::warn!(session_id:%, cause; "observer_failed");
    });
    Some(model.ok()?.sections())
}

async fn look(
    turn_context: &TurnContext<'_>,
    research_context: &ResearchContext,
    call: &mut ModelCall<'_>,
) -> Result<CognitiveModel, ModelError> {
    call.is_long = true;
    let rules = turn_context.prompts.get(Part::OBSERVER, research_context.locale());
    let before = research_context
        .cognitive_model
        .as_ref()
        .map(|(_, it)| format!("{}Summary: {}", it.in_words(), it.summary));
    let sections = Sections::default().text(Tag::CognitiveModel, before);
    let prompt = research_context.prompt(call.room_for::<CognitiveModel>(), rules, sections, "");
    let mut model: CognitiveModel =
        Sources::of(research_context, None).check_all(call.structured(prompt).await?)?;
    model.insight.confidence = model.insight.confidence.clamp(0.0, 1.0);
    model.contradictions.retain(|text| !text.trim().is_empty());
    Ok(model)
}
