//! Paragraphs, tables and runs, as Word shows them with all tracked changes accepted.

use std::collections::{BTreeSet, HashMap};

use super::lists::Lists;
use super::styles::Styles;
use super::xml::Element;
use super::{equations, symbols};
use crate::classroom::documents::extract::outcome::{Outcome, Warning, check_length};
use crate::classroom::documents::extract::scripts::{Script, ScriptedLine};

/// No table of Word's has more.
const MOST_COLUMNS: usize = 63;

/// Paragraphs with an empty line between them, except between the items of a list.
#[derive(Default)]
pub(super) struct Blocks {
    pub text: String,
    is_in_list: bool,
}

impl Blocks {
    pub(super) fn add_paragraph(&mut self, text: &str) -> Outcome<()> {
        self.add(text, false)
    }

    fn add(&mut self, text: &str, is_item: bool) -> Outcome<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        if !self.text.is_empty() {
            self.text += if is_item && self.is_in_list { "\n" } else { "\n\n" };
        }
        self.text += text.trim_start_matches('\n').trim_end();
        self.is_in_list = is_item;
        check_length(self.text.len())
    }
}

pub(super) struct TextReader<'a> {
    styles: &'a Styles,
    lists: Lists,
    /// By kind and id, in the order in which the text refers to them.
    note_numbers: HashMap<(String, String), usize>,
    pub warnings: BTreeSet<Warning>,
}

/// A paragraph's own text, and that of the text boxes in it, which follows it.
#[derive(Default)]
struct Paragraph {
    line: ScriptedLine,
    boxes: Blocks,
}

impl<'a> TextReader<'a> {
    pub(super) fn new(styles: &'a Styles, lists: Lists) -> Self {
        Self { styles, lists, note_numbers: HashMap::new(), warnings: BTreeSet::new() }
    }

    /// `None` for a note that the text does not refer to.
    pub(super) fn number_of_note(&self, kind: &str, note: &Element) -> Option<usize> {
        self.note_numbers.get(&(kind.into(), note.attribute("id")?.into())).copied()
    }

    pub(super) fn text_of(&mut self, parent: &Element) -> Outcome<String> {
        let mut blocks = Blocks::default();
        shown(parent).try_for_each(|block| self.add_block(block, &mut blocks))?;
        Ok(blocks.text)
    }

    pub(super) fn add_block(&mut self, block: &Element, blocks: &mut Blocks) -> Outcome<()> {
        match block.name.as_str() {
            "p" => self.add_paragraph(block, blocks),
            "tbl" => {
                let mut table = String::new();
                for row in
                    nested(block, "tr").into_iter().filter(|it| it.find("trPr/del").is_none())
                {
                    table += &(self.row(row)? + "\n");
                    check_length(table.len())?;
                }
                blocks.add_paragraph(&table)
            }
            "oMath" | "oMathPara" => blocks.add_paragraph(&equations::linear(block)),
            // Another file, which Word merges in when it opens this one.
            "altChunk" => {
                self.warnings.insert(Warning::Pictures);
                Ok(())
            }
            _ => shown(block).try_for_each(|child| self.add_block(child, blocks)),
        }
    }

    /// One line, with tabs between its cells. A row of one cell is a frame around ordinary text.
    fn row(&mut self, row: &Element) -> Outcome<String> {
        let cells = nested(row, "tc");
        if let [only] = cells.as_slice() {
            return self.text_of(only);
        }
        let mut line = String::new();
        for cell in cells {
            let span = cell.value("tcPr/gridSpan").and_then(|span| span.parse().ok()).unwrap_or(1);
            line += &Vec::from_iter(self.text_of(cell)?.split_whitespace()).join(" ");
            line += &"\t".repeat(usize::clamp(span, 1, MOST_COLUMNS));
            check_length(line.len())?;
        }
        Ok(line.trim_end().into())
    }

    fn add_paragraph(&mut self, element: &Element, blocks: &mut Blocks) -> Outcome<()> {
        let mut paragraph = Paragraph::default();
        self.add_inline(element, &Element::default(), &mut paragraph)?;
        let (styles, text) = (self.styles, paragraph.line.finish());
        let is_deleted = text.is_empty() && element.find("pPr/rPr/del").is_some();
        let list = styles.value(element, "pPr/numPr/numId").filter(|_| !is_deleted);
        let depth = styles.value(element, "pPr/numPr/ilvl").and_then(|depth| depth.parse().ok());
        match list.and_then(|list| self.lists.next_label(list, depth.unwrap_or(0))) {
            Some(label) => blocks.add(&(label + &text), true)?,
            None => blocks.add_paragraph(&text)?,
        }
        blocks.add_paragraph(&paragraph.boxes.text)
    }

    /// Adds what is in `parent`, which is inside `run` or is that run.
    fn add_inline(&mut self, parent: &Element, run: &Element, to: &mut Paragraph) -> Outcome<()> {
        for child in shown(parent) {
            match child.name.as_str() {
                "r" if self.is_hidden(child) => {
                    self.warnings.extend(child.find("t").map(|_| Warning::HiddenText));
                }
                "r" => self.add_inline(child, child, to)?,
                "t" => {
                    let font = run.find("rPr/rFonts").and_then(|fonts| fonts.attribute("ascii"));
                    self.add_text(&child.text, font, run, to);
                }
                "sym" => {
                    let code =
                        child.attribute("char").and_then(|it| u32::from_str_radix(it, 16).ok());
                    let symbol = String::from_iter(code.and_then(char::from_u32));
                    self.add_text(&symbol, child.attribute("font"), run, to);
                }
                "noBreakHyphen" => self.add_text("-", None, run, to),
                "tab" | "ptab" => to.line.push("\t", Script::Normal),
                "br" | "cr" => to.line.push("\n", Script::Normal),
                "oMath" | "oMathPara" => to.line.push(&equations::linear(child), Script::Normal),
                name @ ("footnoteReference" | "endnoteReference") => {
                    let kind = name.trim_end_matches("Reference").into();
                    let id = child.attribute("id").unwrap_or_default().into();
                    let next = self.note_numbers.len() + 1;
                    let number = self.note_numbers.entry((kind, id)).or_insert(next);
                    to.line.push(&format!("[{number}]"), Script::Normal);
                }
                "txbxContent" => self.add_block(child, &mut to.boxes)?,
                // A picture, an older one, a chart, SmartArt, and an object such as an older equation.
                "blip" | "imagedata" | "chart" | "relIds" | "object" => {
                    self.warnings.insert(Warning::Pictures);
                }
                // The first has a `tab` for each tab stop.
                "pPr" | "rPr" => {}
                _ => self.add_inline(child, run, to)?,
            }
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str, font: Option<&str>, run: &Element, to: &mut Paragraph) {
        let text = String::from_iter(text.chars().map(|c| symbols::shown(c, font.unwrap_or(""))));
        if text.contains(char::REPLACEMENT_CHARACTER) {
            self.warnings.insert(Warning::UnknownSymbols);
        }
        let script = match self.styles.value(run, "rPr/vertAlign") {
            Some("superscript") => Script::Raised,
            Some("subscript") => Script::Lowered,
            _ => Script::Normal,
        };
        to.line.push(&text, script);
    }

    /// Teachers hide answers so.
    fn is_hidden(&self, run: &Element) -> bool {
        self.styles.source(run, "rPr/vanish").is_some_and(|source| source.is_on("rPr/vanish"))
    }
}

/// Its children, without what is deleted. Of several forms of one thing, only the first.
fn shown(parent: &Element) -> impl Iterator<Item = &Element> {
    let most = if parent.name == "AlternateContent" { 1 } else { usize::MAX };
    parent.children.iter().filter(|it| !matches!(&*it.name, "del" | "moveFrom")).take(most)
}

/// A table's rows or a row's cells, which may be wrapped in content controls.
fn nested<'e>(parent: &'e Element, name: &str) -> Vec<&'e Element> {
    shown(parent).flat_map(|it| if it.name == name { vec![it] } else { nested(it, name) }).collect()
}
