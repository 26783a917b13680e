//! The zip archive around a Word file: its parts, and which of them is what.

use std::io::{BufReader, Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::xml::{self, Element};
use crate::classroom::documents::extract::outcome::{Deadline, Outcome, Refusal};

/// For all the parts that are read. Word writes 10 to 30 bytes of XML for a byte of text.
const MOST_XML: u64 = 64 << 20;

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    deadline: Deadline,
    room: u64,
}

/// Says that the part at `path` is another's `footnotes`, `header` or the like.
pub(super) struct Relationship {
    pub kind: String,
    pub path: String,
}

impl<'a> Package<'a> {
    pub(super) fn open(file: &'a [u8], deadline: Deadline) -> Outcome<Self> {
        let archive = ZipArchive::new(Cursor::new(file)).map_err(|_| Refusal::Damaged)?;
        Ok(Self { archive, deadline, room: MOST_XML })
    }

    /// The path of the document's body. Spreadsheets, slides and OpenDocument are archives too.
    pub(super) fn main_part(&mut self) -> Outcome<String> {
        if let Ok(part) = self.archive.by_name("mimetype") {
            let mut kind = String::new();
            part.take(100).read_to_string(&mut kind).map_err(|_| Refusal::Damaged)?;
            return Err(match kind.trim_start_matches("application/vnd.oasis.opendocument.") {
                "text" => Refusal::OtherWordProcessor,
                "spreadsheet" => Refusal::Spreadsheet,
                "presentation" => Refusal::Slides,
                _ => Refusal::UnknownFormat,
            });
        }
        let named = self.relationships("")?.into_iter().find(|it| it.kind == "officeDocument");
        match named.map_or_else(|| "word/document.xml".into(), |it| it.path) {
            path if path.starts_with("xl/") || self.has("xl/workbook.xml") => {
                Err(Refusal::Spreadsheet)
            }
            path if path.starts_with("ppt/") => Err(Refusal::Slides),
            path if path.starts_with("word/") && self.has(&path) => Ok(path),
            _ => Err(Refusal::UnknownFormat),
        }
    }

    /// Those of the part at `path`, or of the whole package for an empty path.
    pub(super) fn relationships(&mut self, path: &str) -> Outcome<Vec<Relationship>> {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let list = self.whole(&format!("{folder}_rels/{name}.rels"))?;
        let read = |it: &Element| {
            let (kind, target) =
                (it.attribute("Type")?.rsplit('/').next()?, it.attribute("Target")?);
            let path =
                target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), String::from);
            Some(Relationship { kind: kind.into(), path })
        };
        Ok(list.children.iter().filter_map(read).collect())
    }

    /// A part that is missing is empty.
    pub(super) fn whole(&mut self, path: &str) -> Outcome<Element> {
        let mut root = Element::default();
        if self.has(path) {
            self.each_element(path, 0, |element| {
                root = element;
                Ok(())
            })?;
        }
        Ok(root)
    }

    pub(super) fn each_element(
        &mut self,
        path: &str,
        depth: usize,
        take: impl FnMut(Element) -> Outcome<()>,
    ) -> Outcome<()> {
        let part = self.archive.by_name(path).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Refusal::Locked,
            _ => Refusal::Damaged,
        })?;
        // The archive may lie about the size, so no more than that is read.
        let size = part.size();
        self.room = self.room.checked_sub(size).ok_or(Refusal::TooComplex)?;
        xml::each_element(BufReader::new(part.take(size + 1)), depth, self.deadline, take)
    }

    fn has(&self, path: &str) -> bool {
        self.archive.index_for_name(path).is_some()
    }
}
