//! What a research session has beside its messages: decisions, the focal argument, and artifacts.

use schemars::JsonSchema;
use std::borrow::Borrow;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::text::telling_words;
use super::{JsonObject, SessionId, Step, named_enum};

named_enum! {
    /// What the facilitator does in a turn.
    pub enum NextStep {
        /// It asks what the student is after.
        Explore = "explore",
        /// It asks about an ambiguity or a contradiction.
        Clarify = "clarify",
        /// A specialist works.
        CallAgent = "call_agent",
        /// It offers a specialist's work, under `delegation = "ask"`.
        SuggestAgent = "suggest_agent",
        /// It answers a greeting, or what is out of scope.
        RespondDirect = "respond_direct",
    }
}

named_enum! {
    /// What the student wants to do.
    #[derive(Default)]
    pub enum Intent {
        /// To test a hypothesis.
        TestHypothesis = "test_hypothesis",
        /// To learn what has been published.
        ReviewLiterature = "review_literature",
        /// To build a theory.
        BuildTheory = "build_theory",
        /// To look around.
        Explore = "explore",
        /// It is not known yet.
        #[default]
        Unclear = "unclear",
    }
}

/// What the research is about, as far as the student has said.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct FocalArgument {
    /// What the student wants to do.
    pub intent: Intent,
    /// The topic.
    pub subject: Option<String>,
    /// Who or what is studied.
    pub population: Option<String>,
    /// What is measured.
    pub metrics: Option<String>,
    /// The kind of article, such as a review.
    pub article_type: Option<String>,
}

/// A specialist that ran, or is suggested.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct AgentCall {
    /// `structurer`, `methodologist`, `researcher` or `writer`.
    pub agent: String,
    /// Why.
    pub justification: String,
}

/// A disagreement between specialists, which the student decides.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
#[non_exhaustive]
pub struct Conflict {
    /// At least two.
    pub positions: Vec<Position>,
}

/// One side of a [`Conflict`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
#[non_exhaustive]
pub struct Position {
    /// What this side holds.
    pub claim: String,
    /// Why.
    pub argument: String,
}

/// A specialist's result. A rework is a new version, and overwrites nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Artifact {
    /// `question`, `method`, `literature` or `article`.
    pub kind: String,
    /// From 1, for each kind.
    pub version: u32,
    /// The turn that made it.
    pub turn_number: u32,
    /// The subject of the focal argument when it was made, if there was one.
    #[serde(default)]
    pub topic: Option<String>,
    /// False while the student is at another topic. Only the present topic's artifacts are delivered.
    #[serde(default = "Artifact::is_current_unless_told")]
    pub topic_is_current: bool,
    /// The fields of its kind, and `markdown`: all of them for people to read.
    #[schema(value_type = Object)]
    pub content: serde_json::Map<String, serde_json::Value>,
}

impl Artifact {
    pub(crate) const MARKDOWN: &str = "markdown";

    /// The kind whose `question` is what the research asks.
    pub(crate) const QUESTION: &str = "question";

    /// The kind that the student takes away. Its `missing` lists what it lacks.
    pub(crate) const ARTICLE: &str = "article";

    /// The kind whose `works` are those that a search found.
    pub(crate) const LITERATURE: &str = "literature";

    /// True in the content of one that only reports that nothing came of the work.
    pub(crate) const IS_EMPTY: &str = "is_empty";

    /// The artifact for people to read. It holds a model's words, so show it as text, or sanitise it.
    pub fn markdown(&self) -> &str {
        self.content.get(Self::MARKDOWN).and_then(|text| text.as_str()).unwrap_or_default()
    }

    fn is_current_unless_told() -> bool {
        true
    }

    /// Whether it only reports that nothing came of the work.
    pub(crate) fn is_empty(&self) -> bool {
        self.content.get(Self::IS_EMPTY) == Some(&true.into())
    }

    /// The present topic's latest of each kind, in the order in which the kinds began. `all` is
    /// oldest first. An empty one does not take the place of one that has something.
    pub(crate) fn latest_of_each_kind(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        Self::latest_among(all.into_iter().filter(|it| it.topic_is_current))
    }

    /// The same, whatever their topics.
    pub(crate) fn latest_among<A: Borrow<Self>>(all: impl IntoIterator<Item = A>) -> Vec<A> {
        let mut latest: Vec<A> = Vec::new();
        for artifact in all {
            let new: &Self = artifact.borrow();
            match latest.iter_mut().find(|it| A::borrow(it).kind == new.kind) {
                Some(earlier) if new.is_empty() && !A::borrow(earlier).is_empty() => {}
                Some(earlier) => *earlier = artifact,
                None => latest.push(artifact),
            }
        }
        latest
    }
}

/// What a turn of a research session decided and made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ResearchTurn {
    /// What the facilitator did.
    pub next_step: NextStep,
    /// Why, in the model's words.
    pub reasoning: String,
    /// The specialist that ran, or is suggested.
    pub agent_call: Option<AgentCall>,
    /// As it stands after this turn.
    pub focal_argument: FocalArgument,
    /// The options that this turn offers.
    pub options: Vec<String>,
    /// What the student chose in this turn, of what was offered before.
    pub choice: Option<String>,
    /// The open conflict, until the student decides it.
    pub conflict: Option<Conflict>,
    /// What the specialist made.
    pub artifact: Option<Artifact>,
    /// Whether the article lacks nothing. The student ends the session, by finalizing it.
    pub end_proposed: bool,
    /// Who worked on this turn, in order.
    pub backstage: Vec<Step>,
}

/// Where a research session stands after its latest turn.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ResearchState {
    /// What it is about, once the facilitator has held a turn.
    pub focal_argument: Option<FocalArgument>,
    /// The conflict that the student has yet to decide.
    pub conflict: Option<Conflict>,
    /// Whether the article lacks nothing.
    pub end_proposed: bool,
}

impl From<ResearchTurn> for ResearchState {
    fn from(ResearchTurn { focal_argument, conflict, end_proposed, .. }: ResearchTurn) -> Self {
        Self { focal_argument: Some(focal_argument), conflict, end_proposed }
    }
}

/// A research turn as it is stored. A field that is added needs a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TurnRecord {
    pub answer: ResearchTurn,
    /// The hidden assumption that this turn named.
    pub assumption: Option<String>,
    /// The topic that the turn is about, as the turn in which that began.
    pub topic: u32,
}

impl TurnRecord {
    /// A turn after `last` that decides nothing, and so loses nothing.
    pub(crate) fn unchanged(last: Option<&Self>) -> Self {
        let answer = ResearchTurn {
            next_step: NextStep::RespondDirect,
            reasoning: String::new(),
            agent_call: None,
            focal_argument: last.map(|it| it.answer.focal_argument.clone()).unwrap_or_default(),
            options: Vec::new(),
            choice: None,
            conflict: last.and_then(|it| it.answer.conflict.clone()),
            artifact: None,
            end_proposed: last.is_some_and(|it| it.answer.end_proposed),
            backstage: Vec::new(),
        };
        Self { answer, assumption: None, topic: last.map_or(1, |it| it.topic) }
    }

    pub(crate) fn subject(&self) -> Option<&str> {
        self.answer.focal_argument.subject.as_deref()
    }

    /// The share of the words in the shorter of two subjects that the other has too.
    pub(crate) fn likeness(&self, subject: Option<&str>) -> Option<f64> {
        let (one, other) = (telling_words(self.subject()?), telling_words(subject?));
        let fewer = Some(one.len().min(other.len())).filter(|count| *count > 0)?;
        Some(one.intersection(&other).count() as f64 / fewer as f64)
    }

    /// Which of a session's artifacts are about this turn's topic. Each is given, oldest first, as
    /// its kind and the turn that made it.
    ///
    /// A subject that changed wholly with no change of direction may only be worded anew, so its
    /// artifacts count. But they give way to an earlier one whose subject the student is back at.
    pub(crate) fn covers(&self, made: &[(&str, &Self)]) -> Vec<bool> {
        let mut kinds_on_subject = Vec::new();
        let covers = |&(kind, turn): &(_, &Self)| {
            let likeness = turn.likeness(self.subject());
            if turn.topic == self.topic && likeness > Some(0.5) {
                kinds_on_subject.push(kind);
            }
            turn.topic == self.topic && !(likeness == Some(0.0) && kinds_on_subject.contains(&kind))
        };
        made.iter().map(covers).collect()
    }
}

/// What the Observer made of a session up to one turn.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Observation {
    pub turn: u32,
    pub cognitive_model: JsonObject,
}

named_enum! {
    /// Where a memory comes from, in the order in which they are searched.
    pub(crate) enum MemoryKind {
        Summary = "summary",
        CognitiveModel = "cognitive_model",
        Student = "student",
        Tutor = "tutor",
    }
}

/// A passage that Memory found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct RecalledPassage {
    pub session_id: SessionId,
    pub turn: u32,
    pub kind: MemoryKind,
    pub text: String,
}
