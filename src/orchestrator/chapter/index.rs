//! Ranks a text's passages by BM25. A search reads only the entries of its own words.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use super::split;
use crate::domain::text::{telling_words, words};
use crate::orchestrator::fit;

/// BM25's usual constants: how soon a word's repeats stop counting, and how much a passage's length does.
const SATURATION: f32 = 1.2;
const LENGTH_WEIGHT: f32 = 0.75;

/// An answer often stands beside the passage that has the question's words. So a passage gets this
/// share of each neighbour's score.
const FROM_NEIGHBOUR: f32 = 0.15;

/// In characters. Words that begin alike for this long are forms of one word, in most languages.
const STEM: usize = 6;

/// In tokens, of each text that is searched for.
const LONGEST_QUERY: usize = 600;

pub(super) struct PassageIndex {
    pub passages: Vec<Range<usize>>,
    /// Sorted by term.
    entries: Vec<Entry>,
}

struct Entry {
    term: u32,
    passage: u32,
    /// How much the term says of this passage, before its rarity is taken into account.
    weight: f32,
}

impl PassageIndex {
    pub(super) fn new(text: &str) -> Self {
        let passages = split::passages(text);
        let terms_in = |range: &Range<usize>| -> Vec<u32> {
            let words = words(text.get(range.clone()).unwrap_or_default());
            words.iter().flat_map(|word| terms(word)).collect()
        };
        let found: Vec<_> = passages.iter().map(terms_in).collect();
        let usual_length = found.iter().map(Vec::len).sum::<usize>() as f32 / found.len() as f32;
        let mut entries = Vec::new();
        for (passage, mut terms) in (0..).zip(found) {
            let length = 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * terms.len() as f32 / usual_length;
            terms.sort_unstable();
            entries.extend(terms.chunk_by(u32::eq).filter_map(|repeats| {
                let count = repeats.len() as f32;
                let weight = count / (count + SATURATION * length);
                Some(Entry { term: *repeats.first()?, passage, weight })
            }));
        }
        entries.sort_unstable_by_key(|entry| entry.term);
        entries.shrink_to_fit();
        Self { passages, entries }
    }

    /// The numbers of the passages that have to do with these texts, the best first. Each text comes
    /// with how much it counts.
    pub(super) fn search(&self, texts: &[(&str, f32)]) -> Vec<usize> {
        let mut scores = vec![0.0; self.passages.len()];
        for (text, importance) in texts {
            let words = telling_words(&fit::cut(text, LONGEST_QUERY));
            for term in words.iter().flat_map(|word| terms(word)) {
                self.add_scores(&mut scores, term, *importance);
            }
        }
        let at = |place: Option<usize>| place.and_then(|it| scores.get(it).copied()).unwrap_or(0.0);
        let with_neighbours = |place: usize| {
            let around = at(place.checked_sub(1)) + at(Some(place + 1));
            (place, at(Some(place)) + FROM_NEIGHBOUR * around)
        };
        let mut ranked: Vec<_> =
            (0..scores.len()).map(with_neighbours).filter(|(_, score)| *score > 0.0).collect();
        ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        ranked.into_iter().map(|(place, _)| place).collect()
    }

    fn add_scores(&self, scores: &mut [f32], term: u32, importance: f32) {
        let from = self.entries.split_at(self.entries.partition_point(|it| it.term < term)).1;
        let entries = from.split_at(from.partition_point(|it| it.term == term)).0;
        let (all, with_term) = (scores.len() as f32, entries.len() as f32);
        let rarity = ((all - with_term + 0.5) / (with_term + 0.5)).ln_1p();
        for entry in entries {
            if let Some(score) = scores.get_mut(entry.passage as usize) {
                *score += importance * rarity * entry.weight;
            }
        }
    }
}

/// The word in the singular, and its stem if that is shorter. Hashes keep the index small, and two
/// words that share one only spoil a ranking a little.
fn terms(word: &str) -> impl Iterator<Item = u32> + use<> {
    let whole = word.trim_end_matches('s');
    let bare = ["ing", "ed", "e"].into_iter().find_map(|ending| whole.strip_suffix(ending));
    let bare = bare.filter(|bare| bare.len() > 2).unwrap_or(whole);
    let stem = bare.char_indices().nth(STEM).map_or(bare, |(at, _)| bare.split_at(at).0);
    let hash = |text: &str| BuildHasherDefault::<DefaultHasher>::default().hash_one(text) as u32;
    std::iter::once(hash(whole)).chain((stem != whole).then(|| hash(stem)))
}
