//! Glyphs to words, lines, rows and paragraphs.
//!
//! It keeps the order in which they are drawn. Word processors and browsers draw in reading order:
//! a whole column before the next, and a table row by row. Distances are in font sizes.

use unicode_normalization::UnicodeNormalization;

use super::glyphs::Glyph;
use crate::classroom::documents::extract::scripts::{Script, ScriptedLine};

const WORD_GAP: f64 = 0.15;
const CELL_GAP: f64 = 1.2;
const PARAGRAPH_STEP: f64 = 1.7;

/// Where a line's spaces are drawn as glyphs, a gap without one lies between two cells.
const NARROW_CELL_GAP: f64 = 0.6;

/// Text that goes up by less than this, and to the right, begins a row's next cell and no column.
const TALLEST_CELL: f64 = 8.0;

/// Accents that TeX draws by themselves before their letter, and their combining forms.
const ACCENTS: &str = "`´ˆ˜¨¸ˇ˚";
const COMBINING: &str = "\u{300}\u{301}\u{302}\u{303}\u{308}\u{327}\u{30C}\u{30A}";

/// Glyphs on one baseline with no wide gap: a line, or a cell's part of one.
struct Piece {
    text: String,
    x: f64,
    y: f64,
    end: f64,
    size: f64,
    /// What stands between the piece before it and this one.
    separator: &'static str,
}

pub(super) fn text_of(glyphs: &[Glyph]) -> String {
    let mut pieces = Vec::<Piece>::new();
    // Where the cell before the present one ends, while a row goes on.
    let mut cell_edge = None;
    for mut piece in glyphs.chunk_by(is_adjacent).filter_map(Piece::of) {
        if let Some(last) = pieces.last() {
            let step = (last.y - piece.y) / last.size.min(piece.size);
            let is_beside = piece.x >= last.end && (-TALLEST_CELL..0.7).contains(&step);
            let is_next_line = (-0.7..PARAGRAPH_STEP).contains(&step);
            piece.separator = match cell_edge {
                _ if is_beside => "\t",
                Some(edge) if is_next_line && piece.x >= edge => " ",
                _ if is_next_line => "\n",
                _ => "\n\n",
            };
            if piece.separator != " " {
                cell_edge = is_beside.then_some(last.end);
            }
        }
        if piece.separator == "\t" {
            join_wrapped_cell(&mut pieces, &piece);
        }
        pieces.push(piece);
    }
    pieces
        .iter()
        .flat_map(|piece| [piece.separator, &piece.text])
        .collect::<String>()
        .nfc()
        .collect()
}

/// The lines that stand lower than the top of the `next` cell belong to the cell before it.
fn join_wrapped_cell(pieces: &mut [Piece], next: &Piece) {
    let is_lower =
        |piece: &&mut Piece| piece.separator == "\n" && piece.y < next.y - next.size / 2.0;
    pieces.iter_mut().rev().take_while(is_lower).for_each(|piece| piece.separator = " ");
}

fn is_adjacent(glyph: &Glyph, next: &Glyph) -> bool {
    let size = glyph.size.max(next.size);
    (next.y - glyph.y).abs() < 0.7 * size
        && (glyph.x - size..glyph.end + CELL_GAP * size).contains(&next.x)
}

impl Piece {
    /// `None` for nothing but spaces.
    fn of(glyphs: &[Glyph]) -> Option<Self> {
        let visible = || glyphs.iter().filter(|glyph| !glyph.text.trim().is_empty());
        let (first, last) = (visible().next()?, visible().next_back()?);
        let largest = visible().max_by(|a, b| a.size.total_cmp(&b.size))?;
        let (mut line, mut end, mut has_space) = (ScriptedLine::default(), None, false);
        let (mut accent, draws_spaces) = (None, glyphs.iter().any(|glyph| glyph.text == " "));
        for (index, glyph) in glyphs.iter().enumerate() {
            if glyph.text.trim().is_empty() {
                has_space |= !glyph.text.is_empty();
                continue;
            }
            let script = script_of(glyph, largest);
            if end.is_some_and(|end| has_space || glyph.x - end > WORD_GAP * largest.size) {
                let is_wide = end.is_some_and(|end| glyph.x - end > NARROW_CELL_GAP * largest.size);
                let is_cell = is_wide && draws_spaces && !has_space;
                line.push(if is_cell { "\t" } else { " " }, Script::Normal);
            }
            (end, has_space) = (Some(glyph.end), false);
            if let Some(combining) = accent_over(glyph, glyphs.get(index + 1)) {
                accent = Some(combining);
            } else if let Some(accent) = accent.take() {
                line.push(&format!("{}{accent}", glyph.text.replace('ı', "i")), script);
            } else {
                line.push(&glyph.text, script);
            }
        }
        let (y, size) = (largest.y, largest.size);
        Some(Self { text: line.finish(), x: first.x, y, end: last.end, size, separator: "" })
    }
}

fn script_of(glyph: &Glyph, largest: &Glyph) -> Script {
    let is_small = (0.45..0.9).contains(&(glyph.size / largest.size));
    match (glyph.y - largest.y) / largest.size {
        0.15.. if is_small => Script::Raised,
        ..-0.05 if is_small => Script::Lowered,
        _ => Script::Normal,
    }
}

fn accent_over(glyph: &Glyph, next: Option<&Glyph>) -> Option<char> {
    next.filter(|next| next.x < glyph.x.midpoint(glyph.end))?;
    let mut accents = ACCENTS.chars().zip(COMBINING.chars());
    Some(accents.find(|(accent, _)| glyph.text.chars().eq([*accent]))?.1)
}
