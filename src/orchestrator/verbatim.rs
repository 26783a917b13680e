//! Finds the formulas and the code in a model's text, where brackets and backslashes mean other
//! things than in prose.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::domain::text::pattern;

/// As in Pandoc, `$` opens a formula only before a character that is no space, and closes it only
/// after one and before no digit. So "$5 and $10" is prose.
const FORMULA: &str = concat!(
    r"(?s:\$\$.+?\$\$|\\\(.+?\\\)|\\\[.+?\\\]|\\begin\{.+?\\end\{[\w*]+\})",
    r"|\$[^\s$](?:[^$\n]*[^\s$])?\$\B",
);

/// A fence that is never closed runs to the end, as in CommonMark.
const CODE: &str =
    r"(?ms:^[ \t]*```[^`\n]*$.*?(?:```|\z)|^[ \t]*~~~.*?(?:~~~|\z))|``[^\n]+?``|`[^`\n]+`";

static FORMULAS: LazyLock<Regex> = LazyLock::new(|| pattern(FORMULA));
static BOTH: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{CODE}|{FORMULA}")));

pub(super) fn formulas(text: &str) -> Vec<Range<usize>> {
    FORMULAS.find_iter(text).map(|found| found.range()).collect()
}

/// `text` with a backtick for each byte of its formulas and code, so that what is found in the
/// result stands at the same place in `text`. Those that `is_prose` accepts are left as they are.
pub(super) fn masked(text: &str, is_prose: impl Fn(&str) -> bool) -> String {
    let mask = |found: &regex::Captures<'_>| match found.get_match().as_str() {
        prose if is_prose(prose) => prose.to_owned(),
        verbatim => "`".repeat(verbatim.len()),
    };
    BOTH.replace_all(text, mask).into_owned()
}
