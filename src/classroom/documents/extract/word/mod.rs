//! A Word file's text: its headers, its body, its footnotes and endnotes, and its footers.

mod equations;
mod lists;
mod package;
mod styles;
mod symbols;
mod text;
mod xml;

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::outcome::{Deadline, Extracted, Outcome};
use lists::Lists;
use package::Package;
use styles::Styles;
use text::{Blocks, TextReader};

pub(super) fn read(file: &[u8], deadline: Deadline) -> Outcome {
    let mut package = Package::open(file, deadline)?;
    let main = package.main_part()?;
    let related = package.relationships(&main)?;
    let paths = |kind| related.iter().filter(move |it| it.kind == kind).map(|it| it.path.as_str());
    let path = |kind| paths(kind).next().unwrap_or_default();

    let styles = Styles::of(package.whole(path("styles"))?);
    let lists = Lists::of(&package.whole(path("numbering"))?);
    let mut reader = TextReader::new(&styles, lists);
    let mut all = Blocks::default();

    // Sections repeat their headers and footers, and most hold only a page's number.
    let mut seen = HashSet::new();
    let mut add_margins =
        |kind, package: &mut Package<'_>, reader: &mut TextReader<'_>, all: &mut Blocks| {
            for path in paths(kind) {
                let text = reader.text_of(&package.whole(path)?)?;
                if text.contains(char::is_alphabetic) && seen.insert(text.clone()) {
                    all.add_paragraph(&text)?;
                }
            }
            Outcome::Ok(())
        };
    add_margins("header", &mut package, &mut reader, &mut all)?;
    package.each_element(&main, 2, |block| reader.add_block(&block, &mut all))?;
    for (part, kind) in [("footnotes", "footnote"), ("endnotes", "endnote")] {
        for note in package.whole(path(part))?.all(kind) {
            if let Some(number) = reader.number_of_note(kind, note) {
                all.add_paragraph(&format!("[{number}] {}", reader.text_of(note)?.trim_start()))?;
            }
        }
    }
    add_margins("footer", &mut package, &mut reader, &mut all)?;
    Ok(Extracted {
        text: all.text.nfc().collect(),
        warnings: reader.warnings.into_iter().collect(),
    })
}
