//! Whether the configured model's diagnoses are believed.

use super::model_test::fingerprint;
use crate::config::{ChosenModel, DiagnosisSetting};
use crate::domain::{DiagnosisTrust, Result};
use crate::orchestrator::prompts::Prompts;
use crate::persistence::Persistence;
use crate::persistence::sessions::diagnoses::ReadModelTest;

/// It asks the database each time, since another node or `doctor` may have tested the model.
#[derive(Clone)]
pub(crate) struct ModelTrust {
    setting: DiagnosisSetting,
    fingerprint: String,
    persistence: Persistence,
}

impl ModelTrust {
    pub(crate) fn new(model: &ChosenModel, prompts: &Prompts, persistence: Persistence) -> Self {
        Self { setting: model.diagnosis, fingerprint: fingerprint(model, prompts), persistence }
    }

    pub(crate) async fn current(&self) -> Result<DiagnosisTrust> {
        let key = match self.setting {
            DiagnosisSetting::Trust => return Ok(DiagnosisTrust::Trusted),
            DiagnosisSetting::Ignore => return Ok(DiagnosisTrust::Ignored),
            DiagnosisSetting::Check => self.fingerprint.clone(),
        };
        Ok(match self.persistence.read_in_group(ReadModelTest(key)).await? {
            None => DiagnosisTrust::Untested,
            Some(result) if result.has_passed() => DiagnosisTrust::Trusted,
            Some(_) => DiagnosisTrust::Failed,
        })
    }
}
