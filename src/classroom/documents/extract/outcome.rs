//! What comes of reading a file. A child process sends it to the server as JSON.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::domain::limits::LARGEST_CHAPTER;

/// As much as an activity's material may have. The catalogues name it too.
pub(super) const LARGEST_TEXT: usize = LARGEST_CHAPTER;

pub(crate) type Outcome<T = Extracted> = Result<T, Refusal>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Extracted {
    pub text: String,
    pub warnings: Vec<Warning>,
}

/// What the file shows and the text may lack. Pages count from 1.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Warning {
    PagesWithoutText(Vec<usize>),
    PagesPartlyRead(Vec<usize>),
    PagesWithFormulas(Vec<usize>),
    Pictures,
    HiddenText,
    UnknownSymbols,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Refusal {
    Empty,
    Scan,
    Locked,
    Damaged,
    TooMuchText,
    /// It would take too much memory or time.
    TooComplex,
    NotUnicode,
    OldWord,
    OtherWordProcessor,
    Spreadsheet,
    Slides,
    Picture,
    WebPage,
    UnknownFormat,
}

/// A thread cannot be stopped from outside, so the readers' own loops look at the time.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(pub Instant);

impl Deadline {
    pub(super) fn check(self) -> Outcome<()> {
        if Instant::now() < self.0 { Ok(()) } else { Err(Refusal::TooComplex) }
    }
}

pub(super) fn check_length(bytes: usize) -> Outcome<()> {
    if bytes <= LARGEST_TEXT { Ok(()) } else { Err(Refusal::TooMuchText) }
}
