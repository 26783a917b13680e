//! Whether Moodle is there, and set up for what Organizer asks of it.

use serde::Deserialize;
use serde_json::Value;

use super::MoodleClient;
use super::reply::{MoodleStep, refused};
use crate::config::UserField;
use crate::domain::{Failure, phrase};

/// Moodle's answer can hold a private key, so nothing else of it is read.
#[derive(Deserialize)]
pub(crate) struct SiteInfo {
    #[serde(default)]
    pub release: String,
    /// The token's own user.
    #[serde(default)]
    pub(super) userid: u64,
    functions: Vec<PublicSetting>,
    #[serde(default)]
    advancedfeatures: Vec<PublicSetting>,
}

#[derive(Deserialize)]
struct PublicSetting {
    name: String,
    #[serde(default)]
    value: Value,
}

impl SiteInfo {
    pub(super) fn offers(&self, step: MoodleStep<'_>) -> bool {
        self.functions.iter().any(|function| function.name == step.function())
    }

    fn has_notes_off(&self) -> bool {
        let is_off = |value: &Value| *value == 0 || *value == "0" || *value == false;
        self.advancedfeatures
            .iter()
            .any(|entry| entry.name == "enablenotes" && is_off(&entry.value))
    }
}

impl MoodleClient {
    /// It writes nothing.
    pub(crate) async fn probe(&self) -> Result<SiteInfo, Failure> {
        let site: SiteInfo = self.call(MoodleStep::SiteInfo, &[]).await?;
        let missing = self.steps().into_iter().filter(|step| !site.offers(*step));
        let missing: Vec<_> = missing.map(MoodleStep::function).collect();
        if !missing.is_empty() {
            let functions = missing.join(", ");
            return Err(refused(phrase!("moodle-functions-missing", functions = functions)));
        }
        if self.function.is_none() && site.has_notes_off() {
            return Err(refused(phrase!("moodle-notes-off", said = "enablenotes: 0")));
        }
        Ok(site)
    }

    fn steps(&self) -> Vec<MoodleStep<'_>> {
        let note = [MoodleStep::ListCourses, MoodleStep::ListNotes, MoodleStep::CreateNote];
        let look_up = (self.user_field != UserField::Id).then_some(MoodleStep::FindUser);
        match &self.function {
            Some(function) => vec![MoodleStep::Submit(function)],
            None => look_up.into_iter().chain(note).collect(),
        }
    }
}
