//! What an article needs, which follows from its intent and from whether searching is on.

use super::{methodologist, structurer};
use crate::domain::{Artifact, Intent, Locale, Phrase, TurnRecord, phrase};
use crate::orchestrator::research::ResearchContext;
use crate::orchestrator::research::literature::works_in;

/// The work on one topic, as the ground for its article.
pub(in crate::orchestrator::research) struct ArticleMaterial<'a> {
    /// Every version, oldest first.
    pub artifacts: Vec<&'a Artifact>,
    pub intent: Intent,
    pub can_search: bool,
}

impl<'a> ArticleMaterial<'a> {
    /// As it stands after the turn of `record`.
    pub(in crate::orchestrator::research) fn of(
        record: &'a TurnRecord,
        research: &'a ResearchContext,
    ) -> Self {
        let (mut artifacts, answer) = (research.artifacts_of(record), &record.answer);
        artifacts.extend(&answer.artifact);
        Self { artifacts, intent: answer.focal_argument.intent, can_search: research.can_search }
    }

    /// What is still to be done, in whichever order.
    pub(super) fn gaps(&self, cites_works: bool) -> Vec<Phrase> {
        let questions =
            || self.artifacts.iter().filter(|it| it.kind == structurer::SPECIALIST.kind);
        let lacks_method = match self.method() {
            None => self.intent == Intent::TestHypothesis,
            // A first question only words what was checked. Another one replaces it.
            Some(method) => {
                let checked = questions().rfind(|it| it.turn_number < method.turn_number);
                let asked = |question: &&Artifact| question.content.get("question").cloned();
                checked.is_some()
                    && checked.and_then(asked) != questions().next_back().and_then(asked)
            }
        };
        // A hypothesis takes the place of a question.
        let needs_question = self.intent != Intent::TestHypothesis && self.method().is_none();
        let has_works = cites_works || !works_in(self.artifacts.iter().copied()).is_empty();
        let gaps = [
            (needs_question && questions().next().is_none())
                .then(|| phrase!("article-lacks-question")),
            lacks_method.then(|| phrase!("article-lacks-method")),
            (self.can_search && !has_works).then(|| phrase!("article-lacks-literature")),
        ];
        gaps.into_iter().flatten().collect()
    }

    pub(super) fn objections(&self, locale: Locale) -> Vec<String> {
        self.method().map(|it| methodologist::objections(it, locale)).unwrap_or_default()
    }

    /// What this article does without, for the Writer, who might otherwise list it as missing.
    pub(super) fn exemptions(&self) -> impl Iterator<Item = &'static str> {
        let tests_nothing = self.intent != Intent::TestHypothesis && self.method().is_none();
        let exemptions = [
            tests_nothing.then_some("a hypothesis, and a check of its method"),
            (!self.can_search).then_some("published sources, since the search is turned off"),
        ];
        exemptions.into_iter().flatten()
    }

    /// The latest check of the method. A review tests nothing, so no check bears on it.
    fn method(&self) -> Option<&Artifact> {
        let latest = self.artifacts.iter().rfind(|it| it.kind == methodologist::SPECIALIST.kind);
        latest.copied().filter(|_| self.intent != Intent::ReviewLiterature)
    }
}
