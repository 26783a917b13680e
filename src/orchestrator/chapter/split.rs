//! Divides a text into passages of about one paragraph, however its lines are broken.

use std::ops::Range;

use crate::orchestrator::fit;

/// In tokens. A passage is at least half as long, unless it is the last.
pub(super) const LONGEST_PASSAGE: usize = 240;

/// Where a passage would best end, the best first. A lone line break comes late, because a PDF has
/// one in the middle of most sentences.
const ENDS: [&[&str]; 5] = [
    &["\n\n", "\n\r\n"],
    &[".\n", "?\n", "!\n", ".\r\n"],
    &[". ", "? ", "! ", "。", "？", "！"],
    &["\n"],
    &[" ", "\t", "，"],
];

/// The passages follow one another with no gap.
pub(super) fn passages(text: &str) -> Vec<Range<usize>> {
    let (mut passages, mut start, mut rest) = (Vec::new(), 0, text);
    while !rest.is_empty() {
        let longest = fit::head(rest, LONGEST_PASSAGE);
        let length = if longest.len() < rest.len() { best_length(longest) } else { rest.len() };
        passages.push(start..start + length);
        (start, rest) = (start + length, rest.split_at(length).1);
    }
    passages
}

fn best_length(longest: &str) -> usize {
    let (first_half, second_half) =
        longest.split_at(longest.floor_char_boundary(longest.len() / 2));
    let after_last = |mark: &&str| Some(second_half.rfind(mark)? + mark.len());
    let end = ENDS.iter().find_map(|marks| marks.iter().filter_map(after_last).max());
    first_half.len() + end.unwrap_or(second_half.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passages_cover_any_text_and_end_with_a_sentence_where_it_has_them() {
        for (piece, end) in [("A short\nline of a PDF. Then\nmore of it. ", ". "), ("😀", "😀")]
        {
            let text = piece.repeat(500);
            let found: Vec<_> =
                passages(&text).into_iter().map(|it| text.get(it).unwrap()).collect();
            assert_eq!(found.concat(), text);
            assert!(found.iter().all(|it| it.ends_with(end) && fit::tokens(it) <= LONGEST_PASSAGE));
        }
    }
}
