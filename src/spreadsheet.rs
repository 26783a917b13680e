//! CSV that a spreadsheet opens as it was meant, and in which a user's text stays text.

use std::io::Write;

use chrono_tz::Tz;

use crate::domain::{Error, Result, Time, named_enum, phrase};

/// Without it, Excel reads UTF-8 as a legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

named_enum! {
    pub(crate) enum Delimiter {
        Comma = "comma",
        /// With decimal commas, as a spreadsheet in Portuguese expects.
        Semicolon = "semicolon",
    }
}

pub(crate) enum Cell {
    Text(Option<String>),
    Number(Option<f64>),
    Time(Option<Time>),
}

impl Cell {
    pub(crate) fn text(value: impl ToString) -> Self {
        Self::Text(Some(value.to_string()))
    }

    pub(crate) fn count(value: impl Into<Option<u64>>) -> Self {
        Self::Number(value.into().map(|count| count as f64))
    }

    fn written(self, zone: Tz, delimiter: Delimiter) -> Option<String> {
        Some(match self {
            Self::Text(text) => inert(&text?),
            Self::Time(time) => time?.with_timezone(&zone).format("%F %T").to_string(),
            Self::Number(number) => {
                let rounded = ((number? * 1e4).round() / 1e4).to_string();
                if delimiter == Delimiter::Semicolon { rounded.replace('.', ",") } else { rounded }
            }
        })
    }
}

/// Text that no spreadsheet takes for a formula, and no terminal for a command.
fn inert(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let visible = |c: char| if c.is_control() && !"\t\r\n".contains(c) { '\u{FFFD}' } else { c };
    is_formula.then_some('\'').into_iter().chain(text.chars().map(visible)).collect()
}

pub(crate) struct Spreadsheet<W: Write> {
    csv: csv::Writer<W>,
    delimiter: Delimiter,
    zone: Tz,
}

impl<W: Write> Spreadsheet<W> {
    pub(crate) fn new(mut out: W, delimiter: Delimiter, zone: Tz) -> Result<Self> {
        out.write_all(BYTE_ORDER_MARK.as_bytes()).map_err(unwritable)?;
        let csv = csv::WriterBuilder::new()
            .delimiter(if delimiter == Delimiter::Semicolon { b';' } else { b',' })
            // A spreadsheet that splits at the other delimiter must not find a formula inside a cell.
            .quote_style(csv::QuoteStyle::NonNumeric)
            .terminator(csv::Terminator::CRLF)
            .from_writer(out);
        Ok(Self { csv, delimiter, zone })
    }

    pub(crate) fn add_row(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<()> {
        let written = |cell: Cell| cell.written(self.zone, self.delimiter).unwrap_or_default();
        self.csv.write_record(cells.into_iter().map(written)).map_err(unwritable)
    }

    pub(crate) fn finish(self) -> Result<W> {
        self.csv.into_inner().map_err(unwritable)
    }
}

fn unwritable(cause: impl ToString) -> Error {
    Error::invalid(phrase!("report-unwritable", cause = cause))
}
