//! Characters of the font Symbol, which Word stores by their place in the font: π as `p`.

/// Each run of characters, with the place of its first.
const SYMBOL: [(u32, &str); 4] = [
    (0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"),
    (0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
    (0xA2, "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…"),
    (0xC4, "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"),
];

/// The fonts of symbols also have their places from here on, among Unicode's private characters.
const PRIVATE: u32 = 0xF000;

/// What `font` shows for `c`. U+FFFD where that is unknown.
pub(super) fn shown(c: char, font: &str) -> char {
    let code = u32::from(c);
    let place = code.checked_sub(PRIVATE).unwrap_or(code);
    let in_symbol =
        |(first, run): &(u32, &str)| run.chars().nth(place.checked_sub(*first)? as usize);
    let known = match (font, place) {
        (_, 0x100..) => Some(c),
        ("Symbol", _) => SYMBOL.iter().find_map(in_symbol),
        // What Word's AutoCorrect makes of `-->`, `<--` and `:)`, and the boxes of a worksheet.
        ("Wingdings", 0xE0 | 0xE8) => Some('→'),
        ("Wingdings", 0xDF | 0xE7) => Some('←'),
        ("Wingdings", 0x4A) => Some('☺'),
        ("Wingdings", 0x6F | 0x71 | 0xA8) => Some('☐'),
        ("Wingdings", 0xFC) => Some('✓'),
        _ if c == ' ' => Some(c),
        _ if code >= PRIVATE || font.starts_with("Wingdings") => None,
        _ => Some(c),
    };
    known.unwrap_or(char::REPLACEMENT_CHARACTER)
}
