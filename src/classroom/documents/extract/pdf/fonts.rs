//! Rewrites a font into the forms that pdf-extract reads rightly. Spaces are found from the widths
//! of glyphs, so a misread width splits a word or joins two.

use pdf_extract::{Dictionary, Document, Object};

use super::streams;
use crate::classroom::documents::extract::outcome::Outcome;

/// A composite font has at most this many glyphs.
const MOST_WIDTHS: usize = 1 << 16;

/// Parts of the names of the fonts that Word, LibreOffice, browsers and TeX set formulas in.
const FORMULA_FONTS: [&str; 5] = ["Math", "CMMI", "CMEX", "MTExtra", "MT-Extra"];

pub(super) fn is_for_formulas(font: &Dictionary) -> bool {
    let name = font.get(b"BaseFont").and_then(Object::as_name).unwrap_or_default();
    FORMULA_FONTS.iter().any(|part| String::from_utf8_lossy(name).contains(part))
}

pub(super) fn mend(document: &Document, original: &Dictionary) -> Outcome<Dictionary> {
    let mut font = original.clone();
    let get = |key: &[u8]| original.get_deref(key, document);
    check_streams(document, original, [b"ToUnicode", b"Encoding"])?;
    if let Ok(descriptor) = get(b"FontDescriptor").and_then(Object::as_dict) {
        check_streams(document, descriptor, [b"FontFile", b"FontFile3"])?;
        // pdf-extract would unpack this one for each page, and use none of it.
        let mut descriptor = descriptor.clone();
        descriptor.remove(b"FontFile2");
        font.set("FontDescriptor", descriptor);
    }
    // A Type 3 font has a unit of its own, which pdf-extract takes for a thousandth.
    if let Some(unit) = array(document, original, b"FontMatrix").next() {
        let scale = unit.as_float().unwrap_or(0.001) * 1000.0;
        let widths = array(document, original, b"Widths");
        let widths = widths.map(|width| Object::Real(width.as_float().unwrap_or(0.0) * scale));
        font.set("Widths", Vec::from_iter(widths));
    }
    if let Some(Object::Dictionary(inner)) = array(document, original, b"DescendantFonts").next() {
        let mut descendant = inner.clone();
        descendant.set("W", without_ranges(array(document, inner, b"W")));
        if let Ok(width) = inner.get_deref(b"DW", document).and_then(Object::as_float) {
            descendant.set("DW", width as i64);
        }
        font.set("DescendantFonts", vec![descendant.into()]);
    }
    Ok(font)
}

/// The items of the array under `key`, or none.
pub(super) fn array<'a>(
    document: &'a Document,
    dictionary: &'a Dictionary,
    key: &[u8],
) -> impl Iterator<Item = &'a Object> + use<'a> {
    let items = dictionary.get_deref(key, document).and_then(Object::as_array).into_iter();
    items.flatten().filter_map(|item| Some(document.dereference(item).ok()?.1))
}

fn check_streams(document: &Document, owner: &Dictionary, keys: [&[u8]; 2]) -> Outcome<()> {
    let found = keys.map(|key| owner.get_deref(key, document).and_then(Object::as_stream));
    found.into_iter().flatten().try_for_each(streams::check_size)
}

/// Writes each `first last width` as `first [width width ...]`. pdf-extract skips the first form.
fn without_ranges<'a>(mut items: impl Iterator<Item = &'a Object>) -> Vec<Object> {
    let (mut written, mut room) = (Vec::new(), MOST_WIDTHS);
    while let (Some(Object::Integer(first)), Some(second)) = (items.next(), items.next()) {
        let widths = match second {
            Object::Array(widths) => Vec::from_iter(widths.iter().take(room).cloned()),
            last => {
                let (Ok(last), Some(width)) = (last.as_i64(), items.next()) else { break };
                let width = Object::Real(width.as_float().unwrap_or(0.0));
                (*first..=last).take(room).map(|_| width.clone()).collect()
            }
        };
        room -= widths.len();
        written.extend([Object::Integer(*first), Object::Array(widths)]);
    }
    written
}
