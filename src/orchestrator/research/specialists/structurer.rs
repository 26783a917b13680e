//! The Structurer turns an idea into a question. Its answer has no place for a rejection.

use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::{PromptSections, Specialist, SpecialistContext, SpecialistOutput, WithConflict};
use crate::domain::{Agent, named_enum, phrase};
use crate::orchestrator::{ModelError, PromptFile};

pub(super) const SPECIALIST: Specialist = Specialist {
    agent: Agent("structurer"),
    kind: crate::domain::Artifact::QUESTION,
    purpose: "turn the idea into a structured research question",
    work: |context| Box::pin(work(context)),
};

named_enum! {
    enum Framework {
        Pico = "PICO",
        Spider = "SPIDER",
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct StructuredQuestion {
    context: String,
    problem: String,
    contribution: String,
    #[serde(deserialize_with = "some_text")]
    question: String,
    framework: Option<Framework>,
    #[serde(default)]
    elements: Vec<FrameworkElement>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct FrameworkElement {
    name: String,
    value: String,
}

/// An answer with no question is repaired, as an unreadable one is.
fn some_text<'de, D: Deserializer<'de>>(json: D) -> Result<String, D::Error> {
    let text = Some(String::deserialize(json)?).filter(|text| !text.trim().is_empty());
    text.ok_or_else(|| D::Error::custom("the question is empty"))
}

async fn work(context: SpecialistContext<'_>) -> Result<SpecialistOutput, ModelError> {
    let WithConflict::<StructuredQuestion> { result, conflict } =
        context.ask(PromptFile::STRUCTURER, PromptSections::default(), &context.sources()).await?;
    let mut page = context
        .page()
        .title(&context.say(&phrase!("question-title")))
        .text(&result.question)
        .section(&phrase!("question-context"), &result.context)
        .section(&phrase!("question-problem"), &result.problem)
        .section(&phrase!("question-contribution"), &result.contribution);
    if let Some(framework) = result.framework {
        let elements = result.elements.iter().map(|it| format!("{}: {}", it.name, it.value));
        page = page.list(&phrase!("question-elements", framework = framework), elements);
    }
    Ok(SpecialistOutput::new(&result, page, conflict))
}
