//! Says what retention would erase under these settings, and what it would spare.

use std::sync::Arc;

use super::Doctor;
use crate::app::Organizer;
use crate::domain::phrase;
use crate::domain::retention::RetentionVerdict;
use crate::erasure::Retention;

const CHECK: &str = "retention";

impl Doctor<'_> {
    pub(super) async fn retention(&mut self, organizer: &Organizer) {
        if self.config.retention.shortest().is_none() {
            return;
        }
        let (config, persistence) =
            (Arc::new(self.config.clone()), organizer.persistence().clone());
        let mut counts = match (Retention { config, persistence }).survey().await {
            Ok(counts) => counts,
            Err(error) => return self.fail(CHECK, error.phrase()),
        };
        let due = counts.remove(&RetentionVerdict::Due).unwrap_or(0);
        let spared: u64 = counts.values().sum();
        self.pass(CHECK, &phrase!("retention-due", due = due, spared = spared));
        for (verdict, count) in counts {
            let words = match verdict {
                RetentionVerdict::Due => continue,
                RetentionVerdict::OpenConcern => phrase!("retention-open-concern", count = count),
                RetentionVerdict::Undelivered => phrase!("retention-undelivered", count = count),
                RetentionVerdict::AwaitsMark => phrase!("retention-awaits-mark", count = count),
                RetentionVerdict::MarkNotInGradebook => {
                    phrase!("retention-mark-not-in-gradebook", count = count)
                }
                RetentionVerdict::AwaitsClosing => {
                    phrase!("retention-awaits-closing", count = count)
                }
                RetentionVerdict::SignedIn => phrase!("retention-signed-in", count = count),
                RetentionVerdict::NeverEnded => phrase!("retention-never-ended", count = count),
                RetentionVerdict::OtherAttemptStays => {
                    phrase!("retention-other-attempt", count = count)
                }
            };
            self.warn(CHECK, &words);
        }
    }
}
