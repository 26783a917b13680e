//! A chapter, and the passages of it that fit a call.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::index::PassageIndex;
use super::split::LONGEST_PASSAGE;
use crate::domain::{Message, Question};
use crate::orchestrator::fit::{self, FRAME, GAP, tokens};

/// The most tokens of a chapter in one call, however large the context.
const MOST_TOKENS: usize = 4000;

/// In bytes. No token has more than three, so a longer text is never sent whole.
pub(super) const LONGEST_WHOLE: usize = 3 * MOST_TOKENS;

/// How much the two messages before the latest count. They tell what "that" or "why?" is about.
const EARLIER_MESSAGES: f32 = 0.3;

/// How many passages are looked through for a title or a link.
const MOST_LOOKED_THROUGH: usize = 12;

pub(crate) struct IndexedChapter {
    pub(super) text: String,
    pub(super) index: OnceLock<PassageIndex>,
}

/// Either part may be empty.
#[derive(Default)]
pub(crate) struct ChapterExcerpt {
    /// The same in every turn that has as much room: the whole chapter, or passages on the question.
    pub lasting: String,
    /// Other passages, on what has just been said.
    pub for_this_turn: String,
}

impl IndexedChapter {
    pub(super) fn new(text: String) -> Self {
        Self { text, index: OnceLock::new() }
    }

    pub(super) fn index(&self) -> &PassageIndex {
        self.index.get_or_init(|| PassageIndex::new(&self.text))
    }

    /// The tokens that a prompt should leave for it.
    pub(crate) fn need(&self) -> usize {
        if self.fits(MOST_TOKENS) { tokens(&self.text) } else { MOST_TOKENS }
    }

    fn fits(&self, room: usize) -> bool {
        self.text.len() <= LONGEST_WHOLE && tokens(&self.text) <= room
    }

    /// The question and the latest words get half of `room` each. With no question, or with room for
    /// only one passage, there is one part.
    pub(crate) fn excerpt(
        &self,
        question: &Question,
        history: &[Message],
        latest: &Message,
        room: usize,
    ) -> ChapterExcerpt {
        if self.fits(room) {
            return ChapterExcerpt { lasting: self.text.clone(), ..ChapterExcerpt::default() };
        }
        // The answer only helps to choose the passages. It is never quoted.
        let asked = [&question.text, &question.expected_answer];
        let asked: Vec<_> = asked.into_iter().flatten().map(|it| (it.as_str(), 1.0)).collect();
        let earlier =
            history.iter().rev().take(2).map(|it| (it.content.as_str(), EARLIER_MESSAGES));
        let said: Vec<_> = earlier.chain([(latest.content.as_str(), 1.0)]).collect();

        let half = room.saturating_sub(FRAME) / 2;
        if asked.is_empty() || half < LONGEST_PASSAGE + tokens(GAP) {
            let chosen = self.choose(self.ranked(&[asked, said].concat()), room);
            return ChapterExcerpt {
                for_this_turn: self.join(&chosen, room),
                ..Default::default()
            };
        }
        let lasting = self.choose(self.ranked(&asked), half);
        let others = self.index().search(&said).into_iter().filter(|it| !lasting.contains(it));
        ChapterExcerpt {
            for_this_turn: self.join(&self.choose(others, half), half),
            lasting: self.join(&lasting, half),
        }
    }

    /// The chapter, or its passages on `topic`, in `room` tokens.
    pub(crate) fn passages_on(&self, topic: &str, room: usize) -> String {
        match self.fits(room) {
            true => self.text.clone(),
            false => self.join(&self.choose(self.ranked(&[(topic, 1.0)]), room), room),
        }
    }

    /// The parts in which `words` would stand, if the chapter has them.
    pub(crate) fn parts_that_may_hold(&self, words: &str) -> Vec<&str> {
        if self.text.len() <= LONGEST_WHOLE {
            return vec![&self.text];
        }
        let PassageIndex { passages, .. } = self.index();
        let with_neighbours = |place: usize| {
            let last = passages.get(place + 1).or(passages.last())?;
            self.text.get(passages.get(place.saturating_sub(1))?.start..last.end)
        };
        let best = self.index().search(&[(words, 1.0)]).into_iter().take(MOST_LOOKED_THROUGH);
        best.filter_map(with_neighbours).collect()
    }

    /// Where few passages have to do with `texts`, the chapter's beginning follows them.
    fn ranked(&self, texts: &[(&str, f32)]) -> impl Iterator<Item = usize> + use<> {
        self.index().search(texts).into_iter().chain(0..self.index().passages.len())
    }

    /// The first is taken even if it is too long, and is then cut.
    fn choose(&self, ranked: impl Iterator<Item = usize>, mut room: usize) -> BTreeSet<usize> {
        let mut chosen = BTreeSet::new();
        for place in ranked {
            if chosen.contains(&place) {
                continue;
            }
            let cost = tokens(self.passage(place)) + tokens(GAP);
            if cost > room && !chosen.is_empty() {
                break;
            }
            room = room.saturating_sub(cost);
            chosen.insert(place);
        }
        chosen
    }

    /// In the chapter's order, with a mark wherever text is left out between two.
    fn join(&self, chosen: &BTreeSet<usize>, room: usize) -> String {
        let mut text = String::new();
        for &place in chosen {
            if !text.is_empty() && !chosen.contains(&(place - 1)) {
                text.push_str(GAP);
            }
            text.push_str(self.passage(place));
        }
        fit::cut(text.trim(), room).into_owned()
    }

    fn passage(&self, place: usize) -> &str {
        let range = self.index().passages.get(place).cloned();
        range.and_then(|range| self.text.get(range)).unwrap_or_default()
    }
}
