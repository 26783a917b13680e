//! The specialists. Each is one file and its prompt, and one line of [`SPECIALISTS`].
//!
//! An artifact carries its own Markdown, so nothing outside a specialist's file knows its fields.

mod markdown_builder;
mod methodologist;
mod needs;
mod researcher;
mod specialist;
mod structurer;
mod writer;

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use markdown_builder::MarkdownBuilder;
pub(super) use needs::ArticleMaterial;
pub(super) use specialist::{Specialist, SpecialistOutput};
use specialist::{SpecialistContext, WithConflict};
pub(super) use writer::has_whole_article;

use super::PromptSections;

pub(super) const SPECIALISTS: &[Specialist] = &[
    structurer::SPECIALIST,
    methodologist::SPECIALIST,
    researcher::SPECIALIST,
    writer::SPECIALIST,
];

/// A specialist, as a model names it.
#[derive(Debug, Clone, Copy)]
pub(super) struct SpecialistName(pub &'static Specialist);

impl Serialize for SpecialistName {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.agent.serialize(out)
    }
}

impl<'de> Deserialize<'de> for SpecialistName {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let name = String::deserialize(json)?;
        let found = SPECIALISTS.iter().find(|it| it.agent.0.eq_ignore_ascii_case(name.trim()));
        found.map(Self).ok_or_else(|| D::Error::custom("no such agent"))
    }
}

impl JsonSchema for SpecialistName {
    fn schema_name() -> Cow<'static, str> {
        "SpecialistName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names: Vec<_> = SPECIALISTS.iter().map(|specialist| specialist.agent).collect();
        json_schema!({ "type": "string", "enum": names })
    }
}
