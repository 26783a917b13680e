//! Finds the formulas and the code in a text, where brackets and backslashes mean other things than
//! in prose.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::domain::text::pattern;

/// As in Pandoc, `$` opens a formula only before a character that is no space, and closes it only
/// after one. It touches no word or number outside, so "$5 and $10" and "R$3 or R$ 4" are prose.
/// Two more forms are plainly formulas: one letter, as in "$n$th", and `$ x^2 $` with spaces.
const FORMULA: &str = concat!(
    // None runs past a blank line or past another of its own kind. So a stray `$$` takes no
    // paragraphs with it, and many openings that never close take no longer to read than one.
    r"\$\$(?:\n?.)+?\n?\$\$",
    r"|\\\((?:\n?(?:[^\\\n]|\\+[^(\\]))*?\n?\\+\)",
    r"|\\\[(?:\n?(?:[^\\\n]|\\+[^\[\\]|\\{2,}\[\d))*?\n?\\+\]",
    r"|\\begin\{(?:[^\\]|\\+(?:[^b\\]|b[^e\\]|be[^g\\]))*?\\+end\{[\w*]+\}",
    // `\\[2pt]` is a line break, and opens nothing.
    r"|\\{2,}\[\d",
    r"|(?-u:\B)\$(?:[a-zA-Z]\$|(?:[^\s$](?:[^$\n]*[^\s$])?| [^$\n]*[\\^][^$\n]* )\$(?-u:\B))",
);

/// A fence that is never closed runs to the end, as in CommonMark.
const CODE: &str =
    r"(?ms:^[ \t]*```[^`\n]*$.*?(?:```|\z)|^[ \t]*~~~.*?(?:~~~|\z))|``[^\n]+?``|`[^`\n]+`";

static FORMULAS: LazyLock<Regex> = LazyLock::new(|| pattern(FORMULA));
static BOTH: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{CODE}|{FORMULA}")));

pub(crate) fn formulas(text: &str) -> Vec<Range<usize>> {
    FORMULAS.find_iter(text).map(|found| found.range()).collect()
}

/// `text` with a backtick for each byte of its formulas and code, so that what is found in the
/// result stands at the same place in `text`. Those that `is_prose` accepts are left as they are.
pub(crate) fn masked(text: &str, is_prose: impl Fn(&str) -> bool) -> String {
    let mask = |found: &regex::Captures<'_>| match found.get_match().as_str() {
        prose if is_prose(prose) => prose.to_owned(),
        verbatim => "`".repeat(verbatim.len()),
    };
    BOTH.replace_all(text, mask).into_owned()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SpanKind {
    Prose,
    Code,
    /// It has a formula's delimiters, and may still not parse.
    Formula,
}

/// All of `text`, in order.
pub(super) fn spans(text: &str) -> impl Iterator<Item = (SpanKind, &str)> {
    let mut verbatim = BOTH.find_iter(text).map(|found| match found.as_str() {
        line_break if line_break.starts_with(r"\\") => (SpanKind::Prose, line_break),
        formula if formula.starts_with(['$', '\\']) => (SpanKind::Formula, formula),
        code => (SpanKind::Code, code),
    });
    let pairs =
        BOTH.split(text).map(move |prose| [Some((SpanKind::Prose, prose)), verbatim.next()]);
    pairs.flatten().flatten()
}

/// What stands inside a fence, if `span` is one, without the name of its language.
pub(super) fn fenced_code(span: &str) -> Option<&str> {
    let fence = ["```", "~~~"].into_iter().find(|fence| span.trim_start().starts_with(fence))?;
    let inside = span.trim_start().trim_start_matches(['`', '~']);
    let (first, rest) = inside.split_once('\n')?;
    let code = if is_language_name(first) { rest } else { inside };
    Some(code.strip_suffix(fence).unwrap_or(code))
}

/// Anything else after an opening fence may be meant to be read, and is shown.
pub(super) fn is_language_name(text: &str) -> bool {
    const NAMES: &str = "bash c c# c++ cpp cs csharp css csv go haskell html java javascript js json \
        kotlin latex lua markdown math matlab md pascal php plaintext portugol pseudocode py python \
        python3 r ruby rust scratch sh shell sql swift tex text toml ts txt typescript xml yaml";
    let name = text.trim().to_lowercase();
    name.is_empty() || NAMES.split_whitespace().any(|known| known == name)
}
