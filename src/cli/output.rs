//! Printing. A reader that has gone, as after `| head`, is no reason to panic.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr, stdout};
use std::time::{Duration, Instant};

use crate::config::Config;
use crate::domain::{Locale, Phrase, Time};

/// In columns. Longer lines are hard to read.
const WIDEST: usize = 100;

/// A command's result, on standard output.
pub(super) fn print(line: impl Display) {
    let _ = writeln!(stdout(), "{line}");
}

/// A word to the person, on standard error, so that a script can capture the result alone.
pub(super) fn tell(line: impl Display) {
    let _ = writeln!(stderr(), "{line}");
}

pub(super) fn print_json(value: &serde_json::Value) {
    print(format_args!("{value:#}"));
}

/// Prints a heading with a line for each item under it, or nothing where there is no item.
pub(super) fn print_list(heading: &str, items: impl IntoIterator<Item = String>) {
    for (position, item) in items.into_iter().enumerate() {
        if position == 0 {
            print(heading);
        }
        print(format_args!("  {}", visible(item.trim_end())));
    }
}

/// Prints rows in aligned columns. A control character in a cell is shown, not obeyed.
pub(super) fn print_table<const N: usize>(rows: &[[String; N]]) {
    let rows: Vec<_> = rows.iter().map(|row| row.each_ref().map(|cell| visible(cell))).collect();
    let mut widths = [0; N];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    for row in &rows {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        print(cells.collect::<String>().trim_end());
    }
}

pub(super) fn print_listing<const N: usize>(
    locale: Locale,
    heading: [Phrase; N],
    rows: impl Iterator<Item = [String; N]>,
) {
    print_table(
        &[heading.map(|phrase| locale.say(&phrase))].into_iter().chain(rows).collect::<Vec<_>>(),
    );
}

/// In the `timezone` setting.
pub(super) fn time(time: Option<Time>, config: &Config) -> String {
    let local = time.map(|time| time.with_timezone(&config.timezone).format("%F %R %Z"));
    local.map_or_else(|| "-".into(), |local| local.to_string())
}

pub(super) fn visible(text: &str) -> String {
    let show = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(show).collect()
}

pub(super) fn width() -> usize {
    if stdout().is_terminal() { textwrap::termwidth().min(WIDEST) } else { usize::MAX }
}

/// Text of any origin as indented lines, which on a terminal are broken between words.
pub(super) fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(width()).initial_indent(indent).subsequent_indent(indent);
    let options = options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines =
        text.lines().map(|line| textwrap::fill(&visible(&line.replace('\t', "    ")), &options));
    lines.collect::<Vec<_>>().join("\n")
}

/// Bold, on a terminal whose user has not asked for plain text.
pub(super) fn strong(text: &str) -> String {
    let is_styled =
        stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    if is_styled { format!("\x1b[1m{text}\x1b[0m") } else { text.to_owned() }
}

/// A line on a terminal that counts long work. It is wiped when dropped.
pub(super) struct ProgressLine {
    label: String,
    is_on_terminal: bool,
}

impl ProgressLine {
    pub(super) fn new(label: String) -> Self {
        let progress = Self { label, is_on_terminal: stderr().is_terminal() };
        progress.draw(&progress.label);
        progress
    }

    pub(super) fn show(&mut self, done: u64, total: u64) {
        self.draw(format_args!("{} {done}/{}", self.label, total.max(done)));
    }

    pub(super) fn count(&mut self, done: u64) {
        self.draw(format_args!("{} {done}", self.label));
    }

    /// Counts the seconds of work that cannot say how far it is.
    pub(super) async fn during<T>(label: String, work: impl Future<Output = T>) -> T {
        let (progress, began, mut work) = (Self::new(label), Instant::now(), std::pin::pin!(work));
        loop {
            match tokio::time::timeout(Duration::from_secs(1), &mut work).await {
                Ok(done) => return done,
                Err(_) => progress.draw(format_args!(
                    "{} {} s",
                    progress.label,
                    began.elapsed().as_secs()
                )),
            }
        }
    }

    fn draw(&self, line: impl Display) {
        if self.is_on_terminal {
            let _ = write!(stderr(), "\r\x1b[K{line}");
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.draw("");
    }
}
