//! What an eval found.

use serde::{Serialize, Serializer};

use super::proportion::Proportion;
use crate::domain::{Diagnosis, Error, ResearchTurn, SessionId, named_enum};

named_enum! {
    /// Who decided a check.
    pub(crate) enum Labeller {
        Code = "code",
        Model = "model",
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct CheckOutcome {
    pub check: &'static str,
    pub labelled_by: Labeller,
    /// `None` where the judge gave no readable verdict.
    pub passed: Option<bool>,
}

impl CheckOutcome {
    pub(super) fn by_code(check: &'static str, passed: bool) -> Self {
        Self { check, labelled_by: Labeller::Code, passed: Some(passed) }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct PlayedTurn {
    pub turn_number: u32,
    pub student: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Diagnosis>,
    pub reply: String,
    #[serde(skip)]
    pub is_notice: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub research: Option<ResearchTurn>,
    pub seconds: f64,
    pub checks: Vec<CheckOutcome>,
    /// Or why it gave no verdict.
    pub judges_reason: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PlayedScript {
    pub script: String,
    pub session_id: SessionId,
    pub turns: Vec<PlayedTurn>,
    #[serde(serialize_with = "in_words")]
    pub error: Option<Error>,
}

fn in_words<S: Serializer>(error: &Option<Error>, out: S) -> Result<S::Ok, S::Error> {
    error.as_ref().map(Error::to_string).serialize(out)
}

#[derive(Debug, Serialize)]
pub(crate) struct CheckTotal {
    pub check: &'static str,
    pub labelled_by: Labeller,
    pub passed: usize,
    pub failed: usize,
    pub not_judged: usize,
    /// Of those that passed, among those that were judged.
    pub proportion: Proportion,
}

/// One for each check, those of the code first.
pub(crate) fn totals(played: &[PlayedScript]) -> Vec<CheckTotal> {
    let checks = || played.iter().flat_map(|script| &script.turns).flat_map(|turn| &turn.checks);
    let mut totals: Vec<CheckTotal> = Vec::new();
    for &CheckOutcome { check, labelled_by, .. } in checks() {
        if totals.iter().all(|total| total.check != check) {
            let count =
                |passed| checks().filter(|it| (it.check, it.passed) == (check, passed)).count();
            let [passed, failed, not_judged] = [Some(true), Some(false), None].map(count);
            let proportion = Proportion::new(passed, passed + failed);
            totals.push(CheckTotal { check, labelled_by, passed, failed, not_judged, proportion });
        }
    }
    totals.sort_by_key(|total| total.labelled_by == Labeller::Model);
    totals
}
