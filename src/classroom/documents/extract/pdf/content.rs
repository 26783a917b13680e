//! Reduces a page to the operators that place text.
//!
//! Given the page itself, pdf-extract would unpack every picture, panic at some colours, follow a
//! form that draws itself until the stack ends, take a form's fonts for the page's, and skip the
//! operators `'` and `"` with their text.

use pdf_extract::content::{Content, Operation};
use pdf_extract::{Dictionary, Document, Object, ObjectId, Stream, decode_text_string};

use super::{fonts, streams};
use crate::classroom::documents::extract::outcome::{Deadline, Outcome, Refusal};

/// Parsed, a token takes up to 500 bytes. A page of text has about 20,000.
const MOST_TOKENS: usize = 600_000;
const DEEPEST_FORM: usize = 16;
const DEEPEST_PAGE_TREE: usize = 256;

/// pdf-extract does not report marked content, but does report these two, which draw paths. They
/// stand around the glyphs that one of the `replacements` is for.
const BEGIN_REPLACEMENT: &str = "S";
const END_REPLACEMENT: &str = "f";

#[derive(Default)]
pub(super) struct PageContent {
    pub operations: Vec<Operation>,
    pub fonts: Dictionary,
    /// What some glyphs stand for (`ActualText`), in order. Browsers write ligatures so.
    pub replacements: Vec<String>,
    pub has_pictures: bool,
    pub has_formulas: bool,
    pub is_incomplete: bool,
}

struct Reducer<'a> {
    document: &'a Document,
    deadline: Deadline,
    content: PageContent,
    tokens: usize,
    /// Each is named by its place in this list.
    fonts: Vec<&'a Dictionary>,
    open_forms: Vec<&'a Stream>,
    /// For each open mark, whether it began a replacement.
    open_marks: Vec<bool>,
}

impl PageContent {
    pub(super) fn of(document: &Document, id: ObjectId, deadline: Deadline) -> Outcome<Self> {
        let page = document.get_dictionary(id).map_err(|_| Refusal::Damaged)?;
        let ancestors = std::iter::successors(Some(page), |it| child(document, it, b"Parent"));
        let resources =
            ancestors.take(DEEPEST_PAGE_TREE).find_map(|it| child(document, it, b"Resources"));
        let mut bytes = Vec::new();
        for part in document.get_page_contents(id) {
            let stream = document.get_object(part).and_then(Object::as_stream);
            bytes.extend(streams::unpack(stream.map_err(|_| Refusal::Damaged)?)?);
            bytes.push(b'\n');
            if bytes.len() > streams::LARGEST_STREAM {
                return Err(Refusal::TooComplex);
            }
        }
        let mut reducer = Reducer {
            document,
            deadline,
            content: Self::default(),
            tokens: 0,
            fonts: Vec::new(),
            open_forms: Vec::new(),
            open_marks: Vec::new(),
        };
        reducer.add_stream(&bytes, resources.unwrap_or(page), Vec::new())?;
        for annotation in fonts::array(document, page, b"Annots").flat_map(Object::as_dict) {
            reducer.add_annotation(annotation)?;
        }
        Ok(reducer.content)
    }
}

impl<'a> Reducer<'a> {
    fn add_stream(
        &mut self,
        bytes: &[u8],
        resources: &'a Dictionary,
        matrix: Vec<Object>,
    ) -> Outcome<()> {
        self.deadline.check()?;
        self.tokens += count_tokens(bytes) + matrix.len();
        if self.tokens > MOST_TOKENS {
            return Err(Refusal::TooComplex);
        }
        let parsed = Content::decode_strict(bytes).or_else(|_| {
            self.content.is_incomplete = true;
            Content::decode(bytes).map_err(|_| Refusal::Damaged)
        });
        self.push("q", []);
        if matrix.len() == 6 {
            self.push("cm", matrix);
        }
        parsed?.operations.into_iter().try_for_each(|operation| self.add(operation, resources))?;
        self.push("Q", []);
        Ok(())
    }

    fn add(&mut self, operation: Operation, resources: &'a Dictionary) -> Outcome<()> {
        let document = self.document;
        let resource = |kind: &[u8], name: &[u8]| {
            child(document, resources, kind)?.get_deref(name, document).ok()
        };
        match (operation.operator.as_str(), operation.operands.as_slice()) {
            ("q" | "Q" | "cm" | "BT" | "ET" | "Tj" | "TJ", _)
            | ("Tc" | "Tw" | "Tz" | "TL" | "Ts" | "Tm" | "Td" | "TD" | "T*", _) => {
                self.content.operations.push(operation);
            }
            ("'" | "\"", [spacing @ .., text]) => {
                for (operator, space) in ["Tw", "Tc"].into_iter().zip(spacing) {
                    self.push(operator, [space.clone()]);
                }
                self.push("T*", []);
                self.push("Tj", [text.clone()]);
            }
            ("Tf", [Object::Name(name), size]) => {
                let font = resource(b"Font", name).and_then(|font| font.as_dict().ok());
                let name = self.name_font(font.ok_or(Refusal::Damaged)?)?;
                self.push("Tf", [Object::Name(name.into()), size.clone()]);
            }
            ("Do", [Object::Name(name)]) => match resource(b"XObject", name) {
                Some(Object::Stream(it)) if !streams::is_picture(it) => {
                    self.add_form(it, resources)?
                }
                _ => self.content.has_pictures = true,
            },
            ("BI", _) => self.content.has_pictures = true,
            ("BMC" | "BDC", operands) => self.begin_mark(operands.get(1)),
            ("EMC", _) if self.open_marks.pop() == Some(true) => self.push(END_REPLACEMENT, []),
            _ => {}
        }
        Ok(())
    }

    fn add_form(&mut self, form: &'a Stream, outer: &'a Dictionary) -> Outcome<()> {
        let is_open = self.open_forms.iter().any(|open| std::ptr::eq(*open, form));
        if is_open || self.open_forms.len() == DEEPEST_FORM {
            self.content.is_incomplete = true;
            return Ok(());
        }
        let resources = child(self.document, &form.dict, b"Resources").unwrap_or(outer);
        let matrix = fonts::array(self.document, &form.dict, b"Matrix").take(6).cloned().collect();
        self.open_forms.push(form);
        self.add_stream(&streams::unpack(form)?, resources, matrix)?;
        self.open_forms.pop();
        Ok(())
    }

    /// Text that was typed onto the page, or into a field of it.
    fn add_annotation(&mut self, annotation: &'a Dictionary) -> Outcome<()> {
        let kind = annotation.get(b"Subtype").and_then(Object::as_name);
        let appearances = child(self.document, annotation, b"AP");
        let appearance = appearances.and_then(|it| it.get_deref(b"N", self.document).ok());
        if let (Ok(b"FreeText" | b"Widget"), Some(Object::Stream(form))) = (kind, appearance) {
            let corner = fonts::array(self.document, annotation, b"Rect").take(2).cloned();
            self.push("q", []);
            self.push("cm", [1, 0, 0, 1].map(Object::Integer).into_iter().chain(corner));
            self.add_form(form, annotation)?;
            self.push("Q", []);
        }
        Ok(())
    }

    fn begin_mark(&mut self, properties: Option<&Object>) {
        let text = properties.and_then(|it| it.as_dict().ok()?.get(b"ActualText").ok());
        let text = text.filter(|_| !self.open_marks.contains(&true));
        let text = text.and_then(|text| decode_text_string(text).ok());
        self.open_marks.push(text.is_some());
        if let Some(text) = text {
            self.content.replacements.push(text);
            self.push(BEGIN_REPLACEMENT, []);
        }
    }

    fn name_font(&mut self, font: &'a Dictionary) -> Outcome<String> {
        let known = self.fonts.iter().position(|known| std::ptr::eq(*known, font));
        let name = format!("F{}", known.unwrap_or(self.fonts.len()));
        if known.is_none() {
            self.deadline.check()?;
            self.fonts.push(font);
            self.content.has_formulas |= fonts::is_for_formulas(font);
            self.content.fonts.set(name.as_str(), fonts::mend(self.document, font)?);
        }
        Ok(name)
    }

    fn push(&mut self, operator: &str, operands: impl IntoIterator<Item = Object>) {
        self.content.operations.push(Operation::new(operator, operands.into_iter().collect()));
    }
}

fn child<'a>(document: &'a Document, parent: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    parent.get_deref(key, document).and_then(Object::as_dict).ok()
}

/// Roughly: each run of letters, each number, and each opening delimiter.
fn count_tokens(bytes: &[u8]) -> usize {
    let begins = |before: u8, byte: u8| match byte {
        b'0'..=b'9' => !before.is_ascii_digit() && before != b'.',
        b'.' => !before.is_ascii_digit(),
        b'(' | b'[' | b'<' | b'/' | b'*' | b'\'' | b'"' => true,
        _ => byte.is_ascii_alphabetic() && !before.is_ascii_alphabetic(),
    };
    1 + bytes
        .iter()
        .zip(bytes.iter().skip(1))
        .filter(|(before, byte)| begins(**before, **byte))
        .count()
}
