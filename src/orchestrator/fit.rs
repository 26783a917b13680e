//! Fits texts into a model's context. No tokenizer is at hand, so a count errs on the high side.

use std::borrow::Cow;

/// It stands where text was left out.
pub(super) const GAP: &str = " […] ";

/// What a message costs beside its text: its tags, and the chat template's own tokens.
pub(super) const FRAME: usize = 20;

/// However long a school's prompts are, the data gets this many tokens.
pub(super) const LEAST_ROOM: usize = 500;

/// In tokens: a shorter passage of a sample would say too little to ask about.
const SHORTEST_SAMPLED: usize = 400;
const MOST_SAMPLED: usize = 20;

/// In thirds of a token. Prose has about four letters to a token, a digit or a mark may be one
/// alone, and a rare character may be one for each of its bytes.
fn weight(c: char) -> usize {
    match c {
        'a'..='z' | 'A'..='Z' | ' ' => 1,
        _ => 1 + 2 * c.len_utf8(),
    }
}

/// The characters' weights, added up byte by byte, which the compiler does for many bytes at once.
pub(crate) fn tokens(text: &str) -> usize {
    let of_byte = |byte: &u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b' ' => 1_u16,
        // It continues a character.
        0x80..0xC0 => 2,
        _ => 3,
    };
    let of_chunk = |chunk: &[u8]| usize::from(chunk.iter().map(of_byte).sum::<u16>());
    text.as_bytes().chunks(4096).map(of_chunk).sum::<usize>().div_ceil(3)
}

/// `text`, or as much of its beginning and its end as `room` tokens hold.
pub(crate) fn cut(text: &str, room: usize) -> Cow<'_, str> {
    if tokens(text) <= room {
        return text.into();
    }
    let thirds = 3 * room.saturating_sub(tokens(GAP));
    let head: String = within(text.chars(), thirds - thirds / 4).collect();
    let tail: Vec<_> = within(text.chars().rev(), thirds / 4).collect();
    (head + GAP + &tail.into_iter().rev().collect::<String>()).into()
}

/// `text`, or passages that are spread evenly over it, in `room` tokens.
pub(crate) fn sample(text: &str, room: usize) -> Cow<'_, str> {
    if tokens(text) <= room {
        return text.into();
    }
    let count = (room / SHORTEST_SAMPLED).clamp(1, MOST_SAMPLED);
    let thirds = 3 * (room / count).saturating_sub(tokens(GAP));
    let passage = |place: usize| {
        let [start, end] =
            [place, place + 1].map(|it| text.ceil_char_boundary(it * text.len() / count));
        let part = text.get(start..end).unwrap_or_default();
        within(part.chars(), thirds).collect::<String>() + GAP
    };
    (0..count).map(passage).collect::<String>().into()
}

/// As much of the beginning of `text` as `room` tokens hold.
pub(super) fn head(text: &str, room: usize) -> &str {
    text.split_at(within(text.chars(), 3 * room).map(char::len_utf8).sum()).0
}

fn within(characters: impl Iterator<Item = char>, thirds: usize) -> impl Iterator<Item = char> {
    characters.scan(thirds, |left, c| {
        *left = left.checked_sub(weight(c))?;
        Some(c)
    })
}

/// Divides `room`: a part that needs little gets all of it, and the others share the rest equally.
/// The result gives each need its share.
pub(crate) fn share(room: usize, needs: &[usize]) -> impl Fn(usize) -> usize + use<> {
    let mut sorted = needs.to_vec();
    sorted.sort_unstable();
    let (mut left, mut most) = (room, usize::MAX);
    for (served, need) in sorted.into_iter().enumerate() {
        let equal = left / (needs.len() - served);
        if need > equal {
            most = equal;
            break;
        }
        left -= need;
    }
    move |need| need.min(most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_text_fits_and_keeps_its_ends_and_its_characters() {
        let text = format!("First {} last", "😀 é ".repeat(200));
        for room in 30..60 {
            let cut = cut(&text, room);
            assert!(
                tokens(&cut) <= room && cut.starts_with("First 😀") && cut.ends_with("last"),
                "{cut}"
            );
        }
        assert_eq!(cut(&text, tokens(&text)), text);
    }

    #[test]
    fn a_sample_fits_and_comes_from_all_over_its_text() {
        let text = ["é😀 ", "second ", "third ", "fourth "]
            .map(|it| it.repeat(14_000 / it.len()))
            .concat();
        for room in [3000, 3001, 9000] {
            let sample = sample(&text, room);
            assert!(tokens(&sample) <= room && tokens(&sample) > room * 9 / 10, "{room}");
            assert!(["é😀", "second", "third", "fourth"].iter().all(|it| sample.contains(it)));
        }
        assert_eq!(sample(&text, tokens(&text)), text);
    }

    #[test]
    fn bytes_weigh_what_their_characters_do() {
        let text = "Tilt 23°, é 中 😀\n".repeat(3000);
        assert_eq!(tokens(&text), text.chars().map(weight).sum::<usize>().div_ceil(3));
    }

    #[test]
    fn room_goes_to_the_modest_first() {
        let shares = |room, needs: [usize; 4]| needs.map(share(room, &needs));
        assert_eq!(shares(100, [10, 500, 20, 60]), [10, 35, 20, 35]);
        assert_eq!(shares(100, [10, 70, 20, 0]), [10, 70, 20, 0]);
        assert_eq!(shares(0, [1, 0, 0, 0]), [0; 4]);
    }
}
