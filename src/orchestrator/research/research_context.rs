//! All that is known of a research session at one turn, and how it is put before a model.

use std::cell::Cell;

use super::cognitive_model::CognitiveModel;
use super::literature::{Publication, works_in};
use super::{PromptSections, citations};
use crate::domain::text::excerpt;
use crate::domain::{Artifact, Locale, Phrase, Result, Role, SessionId, TurnRecord};
use crate::orchestrator::chapter::ChapterExcerpt;
use crate::orchestrator::conversation::Conversation;
use crate::orchestrator::fit::{self, FRAME, LEAST_ROOM, cut, tokens};
use crate::orchestrator::{Prompt, PromptTag};
use crate::persistence::{Persistence, research};

/// In tokens, beyond what any prompt gives its data.
const LEAST_FOR_SECTIONS: usize = 200;

/// How much of an older message stands for it, in characters.
const OPENING: usize = 100;

pub(super) struct ResearchContext {
    pub conversation: Conversation,
    /// The earlier turns, oldest first.
    pub turns: Vec<(u32, TurnRecord)>,
    /// Every version, oldest first.
    pub artifacts: Vec<Artifact>,
    /// All that the session's searches have found.
    pub works: Vec<Publication>,
    /// With the turn that it is of.
    pub cognitive_model: Option<(u32, CognitiveModel)>,
    /// Whether the literature search is on.
    pub can_search: bool,
    /// Whether any prompt has had room for only a part of the student's message.
    pub has_cut_message: Cell<bool>,
}

impl ResearchContext {
    pub(super) async fn load(
        persistence: &Persistence,
        mut conversation: Conversation,
        can_search: bool,
    ) -> Result<Self> {
        let (id, turn) = (conversation.state.id, conversation.latest.turn_number);
        // All turns share the orchestrator's thread, so what grows with the session is done in the read.
        let read = persistence.read(move |db| {
            let research::StoredResearch { mut turns, mut artifacts } = research::load(db, id)?;
            turns.retain(|(number, _)| *number < turn);
            artifacts.retain(|artifact| artifact.turn_number < turn);
            artifacts.iter_mut().for_each(cite_by_markers);
            Ok((works_in(&artifacts), turns, artifacts))
        });
        let (works, turns, artifacts) = read.await?;
        let observation = conversation.observation.take().filter(|it| it.turn < turn);
        let cognitive_model = observation.and_then(|it| {
            Some((it.turn, serde_json::from_value(it.cognitive_model.into()).ok()?))
        });
        Ok(Self {
            conversation,
            turns,
            artifacts,
            works,
            cognitive_model,
            can_search,
            has_cut_message: Cell::default(),
        })
    }

    pub(super) fn session_id(&self) -> SessionId {
        self.conversation.state.id
    }

    pub(super) fn turn(&self) -> u32 {
        self.conversation.latest.turn_number
    }

    pub(super) fn locale(&self) -> Locale {
        self.conversation.state.locale
    }

    pub(super) fn say(&self, phrase: &Phrase) -> String {
        self.locale().say(phrase)
    }

    pub(super) fn last_record(&self) -> Option<&TurnRecord> {
        self.turns.last().map(|(_, record)| record)
    }

    /// Every version that was made about the topic of that turn, oldest first.
    pub(super) fn artifacts_of(&self, turn: &TurnRecord) -> Vec<&Artifact> {
        let made_in = |artifact: &Artifact| {
            let found =
                self.turns.binary_search_by_key(&artifact.turn_number, |(number, _)| *number);
            found.ok().and_then(|place| self.turns.get(place)).map_or(turn, |(_, record)| record)
        };
        let made: Vec<_> =
            self.artifacts.iter().map(|it| (it.kind.as_str(), made_in(it))).collect();
        let covered = self.artifacts.iter().zip(turn.covers(&made));
        covered.filter_map(|(artifact, is_covered)| is_covered.then_some(artifact)).collect()
    }

    pub(super) fn latest_artifacts(&self, turn: &TurnRecord) -> Vec<Artifact> {
        // The stored mark is as of the last turn, and this one may have changed the topic.
        let current = |it: &Artifact| Artifact { topic_is_current: true, ..it.clone() };
        Artifact::latest_among(self.artifacts_of(turn)).into_iter().map(current).collect()
    }

    /// `rules`, the conversation, `sections`, the latest message and `task`, in `room` tokens.
    pub(super) fn prompt(
        &self,
        room: usize,
        rules: String,
        sections: PromptSections,
        task: &str,
    ) -> Prompt {
        let Conversation { details, latest, .. } = &self.conversation;
        let PromptSections(setting) = PromptSections::default()
            .text(PromptTag::Question, details.question.text.clone())
            .text(PromptTag::Guidance, details.question.guidance.clone());
        let PromptSections(sections) = sections.text(PromptTag::Student, latest.content.clone());
        let for_chapter = self.conversation.chapter.need();
        let parts = setting.len() + usize::from(for_chapter > 0) + sections.len();
        let fixed = tokens(&rules) + tokens(task) + FRAME * (3 + parts);
        let room = room.saturating_sub(fixed).max(LEAST_ROOM + LEAST_FOR_SECTIONS);

        // The conversation counts as two parts.
        let half = self.conversation.history_tokens().div_ceil(2);
        let needs = setting.iter().chain(&sections).map(|(_, text)| tokens(text));
        let share = fit::share(room, &needs.chain([for_chapter, half, half]).collect::<Vec<_>>());
        let quote = |(tag, text): &(PromptTag, String)| tag.quote(&cut(text, share(tokens(text))));
        let fits = |text: &str| share(tokens(text)) == tokens(text);
        self.has_cut_message.update(|known| known || !fits(&latest.content));

        // A whole class shares the setting, and a session's next turn repeats its history.
        let is_setting_whole =
            setting.iter().all(|(_, text)| fits(text)) && share(for_chapter) == for_chapter;
        let ChapterExcerpt { lasting, for_this_turn } =
            self.conversation.chapter_excerpt(share(for_chapter));
        let [lasting, for_this_turn] = [lasting, for_this_turn]
            .map(|text| (!text.is_empty()).then(|| PromptTag::Chapter.quote(&text)));
        let setting = setting.iter().map(quote).chain(lasting);
        let prompt = setting.fold(Prompt::new(rules), Prompt::user);
        let history = self.history(2 * share(half)).into_iter();
        let prompt = history.fold(prompt.cached_if(is_setting_whole), Prompt::user);
        let rest = for_this_turn.into_iter().chain(sections.iter().map(quote));
        let rest = rest.chain((!task.is_empty()).then(|| task.into()));
        rest.fold(prompt.cached_if(is_setting_whole && share(half) == half), Prompt::user)
    }

    /// All of it, or its latest messages after a summary of the rest.
    fn history(&self, room: usize) -> Vec<String> {
        let for_summary = if self.conversation.history_tokens() > room { room * 2 / 5 } else { 0 };
        let recent = self.conversation.recent(room - for_summary);
        let older = self.conversation.history.len() - recent.len();
        let summary =
            (older > 0).then(|| PromptTag::EarlierTurns.quote(&self.summary(older, for_summary)));
        let quote =
            |(role, text): &(Role, std::borrow::Cow<'_, str>)| PromptTag::from(*role).quote(text);
        summary.into_iter().chain(recent.iter().map(quote)).collect()
    }

    /// The Observer's summary, and how the student began each of the `older` messages, or of an
    /// even sample of them. The second needs no model, so it is there when the Observer has failed.
    fn summary(&self, older: usize, room: usize) -> String {
        let summary = self.cognitive_model.as_ref().map(|(_, model)| model.summary.as_str());
        let summary = cut(summary.unwrap_or_default(), room * 2 / 3);
        let older =
            self.conversation.history.iter().take(older).filter(|it| it.role == Role::Student);
        let openings: Vec<_> = older
            .map(|it| format!("\nTurn {}: {}", it.turn_number, excerpt(&it.content, OPENING)))
            .collect();
        let left = room.saturating_sub(tokens(&summary)).max(1);
        let stride = openings.iter().map(|line| tokens(line)).sum::<usize>().div_ceil(left).max(1);
        let sample: String = openings.into_iter().step_by(stride).collect();
        format!("{summary}{}", cut(&sample, left))
    }
}

/// Only what a model is shown changes. The stored artifact stays as the student has read it.
fn cite_by_markers(artifact: &mut Artifact) {
    let listed = ["works", "references"].map(|field| artifact.content.get(field)?.as_array());
    let listed = listed.into_iter().flatten().flatten();
    let works: Vec<usize> =
        listed.filter_map(|work| work.get("number")?.as_u64()?.try_into().ok()).collect();
    if !works.is_empty() {
        let markdown = citations::with_markers(artifact.markdown(), &works);
        artifact.content.insert(Artifact::MARKDOWN.into(), markdown.into());
    }
}
