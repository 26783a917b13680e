//! A file's bytes to its text, with no I/O. Its first bytes say what it is, whatever it is called.

mod outcome;
mod pdf;
mod scripts;
mod word;

use std::panic::catch_unwind;

pub(super) use outcome::{Deadline, Extracted, Outcome, Refusal, Warning};

use crate::domain::text::decode_unicode;

/// The container of Office's formats before 2007, and of every locked Office file since.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

pub(super) fn extract(file: &[u8], deadline: Deadline) -> Outcome {
    let read = || match file {
        _ if is_pdf(file) => pdf::read(file, deadline),
        [b'P', b'K', 3, 4, ..] => word::read(file, deadline),
        _ if file.starts_with(COMPOUND_FILE) => Err(kind_of_compound_file(file)),
        _ if is_picture(file) => Err(Refusal::Picture),
        _ => plain_text(file),
    };
    let extracted = catch_unwind(read).unwrap_or(Err(Refusal::Damaged))?;
    outcome::check_length(extracted.text.len())?;
    if extracted.text.trim().is_empty() {
        let has_pictures = extracted.warnings.contains(&Warning::Pictures);
        return Err(if has_pictures { Refusal::Scan } else { Refusal::Empty });
    }
    Ok(extracted)
}

/// A PDF may have other bytes before its header, and a text may merely mention one.
fn is_pdf(file: &[u8]) -> bool {
    let start = file.get(..1024).unwrap_or(file);
    file.starts_with(b"%PDF-") || (contains(start, b"%PDF-") && contains(file, b"startxref"))
}

/// PNG, JPEG, GIF, TIFF, WebP, and a phone's HEIC or AVIF.
fn is_picture(file: &[u8]) -> bool {
    let starts: [&[u8]; 6] =
        [b"\x89PNG", b"\xFF\xD8\xFF", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"];
    starts.iter().any(|start| file.starts_with(start))
        || matches!(file.get(8..15), Some(b"WEBPVP8"))
        || matches!(file.get(4..12), Some(b"ftypheic" | b"ftypmif1" | b"ftypavif"))
}

/// By the names of its streams, which are in UTF-16.
fn kind_of_compound_file(file: &[u8]) -> Refusal {
    let kinds = [
        ("EncryptedPackage", Refusal::Locked),
        ("PowerPoint Document", Refusal::Slides),
        ("WordDocument", Refusal::OldWord),
        ("Workbook", Refusal::Spreadsheet),
    ];
    // Each entry of the directory takes 128 bytes, and begins with its name.
    let has = |name: &str| {
        let name = Vec::from_iter(name.encode_utf16().flat_map(u16::to_le_bytes));
        file.chunks(128).any(|entry| entry.starts_with(&name))
    };
    kinds.into_iter().find(|(name, _)| has(name)).map_or(Refusal::UnknownFormat, |(_, kind)| kind)
}

fn plain_text(file: &[u8]) -> Outcome {
    let Some(text) = decode_unicode(file) else {
        let is_binary = file.iter().any(|byte| *byte < b'\x08');
        return Err(if is_binary { Refusal::UnknownFormat } else { Refusal::NotUnicode });
    };
    if text.contains('\0') {
        return Err(Refusal::UnknownFormat);
    }
    let start = String::from_iter(text.trim_start().chars().take(14)).to_lowercase();
    if start.starts_with("{\\rtf") {
        return Err(Refusal::OtherWordProcessor);
    }
    if start.starts_with("<!doctype html") || start.starts_with("<html") {
        return Err(Refusal::WebPage);
    }
    Ok(Extracted { text: text.replace("\r\n", "\n").replace('\r', "\n"), warnings: Vec::new() })
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}
