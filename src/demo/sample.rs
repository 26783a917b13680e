//! The sample class, as its file for each language describes it.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::domain::classroom::Plan;
use crate::domain::{Diagnosis, Error, Locale, Result, Understanding};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sample {
    pub course: String,
    pub title: String,
    pub teacher: String,
    /// A student's name, before their number.
    student: String,
    /// The same, for somebody who writes their own messages.
    pub visitor: String,
    plan: Plan,
    /// By the short names that the turns use.
    misconceptions: BTreeMap<String, String>,
    /// What the student's page plays where there is no model.
    pub replay: Vec<SampleTurn>,
    pub students: Vec<SampleStudent>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SampleStudent {
    pub turns: Vec<SampleTurn>,
    pub mark: Option<f64>,
    pub comment: Option<String>,
    /// The webhook's receiver turns their transcript away once.
    pub delivery_fails: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SampleTurn {
    pub student: String,
    /// `None` for a message that raises a concern, which Organizer answers itself.
    pub tutor: Option<SampleReply>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SampleReply {
    pub text: String,
    understanding: Understanding,
    misconception: Option<String>,
    quote: Option<String>,
}

impl Sample {
    pub(super) fn in_language(locale: Locale) -> Result<Self> {
        let file = match locale {
            Locale::En => include_str!("sample.en.toml"),
            Locale::PtBr => include_str!("sample.pt-BR.toml"),
        };
        toml::from_str(file).map_err(Error::internal)
    }

    /// It lists the misconceptions, so no model is asked to group them.
    pub(super) fn plan(&self) -> Plan {
        Plan {
            misconceptions: self.misconceptions.values().cloned().collect(),
            ..self.plan.clone()
        }
    }

    /// Each student, with their number in the class.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (usize, &SampleStudent)> {
        (1..).zip(&self.students)
    }

    pub(super) fn student_name(&self, number: usize) -> String {
        format!("{} {number:02}", self.student)
    }

    pub(super) fn diagnosis(&self, reply: &SampleReply) -> Diagnosis {
        let label = reply.misconception.as_ref().and_then(|name| self.misconceptions.get(name));
        Diagnosis {
            understanding: reply.understanding,
            misconception: label.cloned(),
            quote: reply.quote.clone(),
            look_at: None,
            trusted: true,
            corrected: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Named;

    #[test]
    fn each_misconception_is_a_listed_one_and_is_quoted_from_its_message() {
        for &locale in Locale::ALL {
            let sample = Sample::in_language(locale).unwrap();
            for turn in sample.students.iter().flat_map(|it| &it.turns).chain(&sample.replay) {
                let Some(reply) = &turn.tutor else { continue };
                let Diagnosis { misconception, quote, .. } = sample.diagnosis(reply);
                assert_eq!(misconception.is_some(), quote.is_some(), "{}", turn.student);
                assert!(turn.student.contains(&quote.unwrap_or_default()), "{}", turn.student);
            }
        }
    }
}
