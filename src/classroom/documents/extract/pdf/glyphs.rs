//! Has pdf-extract say which characters a page draws, and where.

use pdf_extract::content::Content;
use pdf_extract::{
    ColorSpace, Document, MediaBox, Object, OutputDev, OutputError, Path, Stream, Transform,
    dictionary,
};
use unicode_normalization::UnicodeNormalization;

use super::content::PageContent;
use crate::classroom::documents::extract::outcome::{LARGEST_TEXT, Outcome, Refusal};

/// In points. `x` runs along the glyph's own baseline and `y` upward from it, so a page that is
/// turned on its side reads like any other.
pub(super) struct Glyph {
    pub text: String,
    pub x: f64,
    pub y: f64,
    pub end: f64,
    pub size: f64,
}

type Reported = Result<(), OutputError>;

#[derive(Default)]
struct Collector {
    glyphs: Vec<Glyph>,
    length: usize,
    replacements: std::vec::IntoIter<String>,
    /// How many glyphs there were when the open replacement began.
    replaced_from: usize,
}

/// It makes `content` the only page of `document`, whose other objects the fonts refer to.
pub(super) fn of(document: &mut Document, content: PageContent) -> Outcome<Vec<Glyph>> {
    let operations = Content { operations: content.operations }.encode();
    let stream = Stream::new(dictionary! {}, operations.map_err(|_| Refusal::Damaged)?);
    // No object of a file has the number 0.
    let (catalog, tree, page, contents) = ((0, 1), (0, 2), (0, 3), (0, 4));
    let only_page = dictionary! {
        "Type" => "Page",
        "MediaBox" => vec![Object::Integer(0); 4],
        "Resources" => dictionary! { "Font" => content.fonts },
        "Contents" => contents,
    };
    document.set_object(contents, stream);
    document.set_object(page, only_page);
    document.set_object(tree, dictionary! { "Type" => "Pages", "Kids" => vec![page.into()] });
    document.set_object(catalog, dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", catalog);

    let replacements = content.replacements.into_iter();
    let mut collector = Collector { replacements, ..Collector::default() };
    match pdf_extract::output_doc_page(document, &mut collector, 1) {
        Ok(()) => Ok(collector.glyphs),
        Err(_) if collector.length > LARGEST_TEXT => Err(Refusal::TooMuchText),
        Err(_) => Err(Refusal::Damaged),
    }
}

impl OutputDev for Collector {
    fn output_character(
        &mut self,
        at: &Transform,
        width: f64,
        spacing: f64,
        size: f64,
        text: &str,
    ) -> Reported {
        self.length += text.len().max(1);
        if self.length > LARGEST_TEXT {
            return Err(std::fmt::Error.into());
        }
        let scale = at.m11.hypot(at.m12).max(f64::MIN_POSITIVE);
        let (cos, sin) = (at.m11 / scale, at.m12 / scale);
        let (x, y) = (at.m31 * cos + at.m32 * sin, at.m32 * cos - at.m31 * sin);
        // A little spacing sets a heading's letters apart. More is how some programs write a space.
        let spacing = if spacing < 0.2 * size { spacing } else { 0.0 };
        let (end, size) = (x + (width * size + spacing) * scale, size.abs() * at.m21.hypot(at.m22));
        let text =
            if text.is_empty() { char::REPLACEMENT_CHARACTER.into() } else { readable(text) };
        self.glyphs.push(Glyph { text, x, y, end, size });
        Ok(())
    }

    /// A replacement begins.
    fn stroke(&mut self, _: &Transform, _: &ColorSpace, _: &[f64], _: &Path) -> Reported {
        self.replaced_from = self.glyphs.len();
        Ok(())
    }

    /// It ends, and its glyphs become one.
    fn fill(&mut self, _: &Transform, _: &ColorSpace, _: &[f64], _: &Path) -> Reported {
        let text = readable(&self.replacements.next().unwrap_or_default());
        let replaced = self.glyphs.drain(self.replaced_from.min(self.glyphs.len())..);
        let joined = replaced.reduce(|first, next| Glyph { end: first.end.max(next.end), ..first });
        self.glyphs.extend(joined.map(|glyph| Glyph { text, ..glyph }));
        Ok(())
    }

    fn begin_page(&mut self, _: u32, _: &MediaBox, _: Option<(f64, f64, f64, f64)>) -> Reported {
        Ok(())
    }

    fn end_page(&mut self) -> Reported {
        Ok(())
    }

    fn begin_word(&mut self) -> Reported {
        Ok(())
    }

    fn end_word(&mut self) -> Reported {
        Ok(())
    }

    fn end_line(&mut self) -> Reported {
        Ok(())
    }
}

fn readable(text: &str) -> String {
    let mut readable = String::new();
    for c in text.chars() {
        match c {
            // Only the ligatures are taken apart: for all text, that would also turn ² into 2.
            '\u{FB00}'..='\u{FB06}' => readable.extend(c.nfkc()),
            // The bullets of Word's lists, from the fonts Symbol and Wingdings.
            '\u{F0B7}' | '\u{F0A7}' | '\u{F0D8}' | '\u{F076}' | '\u{F0FC}' => readable.push('•'),
            // A soft hyphen that is drawn is a hyphen.
            '\u{AD}' => readable.push('-'),
            _ if c.is_whitespace() => readable.push(' '),
            '\0'..='\u{1F}' | '\u{7F}'..='\u{9F}' | '\u{E000}'..='\u{F8FF}' => {
                readable.push(char::REPLACEMENT_CHARACTER);
            }
            _ => readable.push(c),
        }
    }
    readable
}
