//! TeX, Unicode and words for the same mathematics, brought into one notation.

use std::sync::LazyLock;

use regex::Regex;

use super::number_words;
use crate::domain::text::{ZERO_WIDTH, fold, pattern};

/// These come before folding, which would make `4²` into `42`, and `1½` into `11⁄2`.
static BEFORE_FOLDING: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    compiled(&[("[⁻⁰¹²³⁴-⁹]+", "^$0"), ("[₀-₉]+", "_$0"), ("[¼-¾⅐-⅞]", " $0"), ("≠", "!=")])
});

/// In order.
static REWRITES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    compiled(&[
        (r"(\w)\*\*(\d)", "$1^$2"),
        (r"\\(?:text\w*|math\w+|boxed|operatorname)\s*\{([^{}]*)\}", " $1 "),
        (r"\\(?:left|right|displaystyle|[,!])|\*\*|`|r?\\?\$|[£€]", ""),
        (r"\\[()\[\]; ]", " "),
        (r"\{,\}", ","),
        (r"\\[dt]?frac\s*(\d)(\d)", " $1/$2"),
        (r"\\[dt]?frac\s*\{(-?[\d.,]+)\}\s*\{([\d.,]+)\}", " $1/$2"),
        (r"\}\s*\{", ")/("),
        (r"\\[dt]?frac\s*\{|\{", "("),
        (r"\}", ")"),
        (
            r"\\geq?(?:slant)?|[≥⩾]|=>|(?:is )?(?:greater than or equal to|at least)|(?:e )?maior (?:que )?ou igual a",
            ">=",
        ),
        (
            r"\\leq?(?:slant)?|[≤⩽]|(?:is )?(?:less than or equal to|at most)|(?:e )?menor (?:que )?ou igual a",
            "<=",
        ),
        (r"\\gt|is (?:greater|more) than|e maior (?:do )?que", ">"),
        (r"\\lt|is less than|e menor (?:do )?que", "<"),
        (r"\\approx|≈", "="),
        (r"\\times|\\cdot|[×·⋅]", "*"),
        (r"\\div|[÷⁄]", "/"),
        ("[−–]", "-"),
        (r"\b(?:a dozen|uma duzia)\b", "12"),
        ("√", "sqrt"),
        ("π", "pi"),
        (r"\\(%)|\\([a-z])", " $1$2"),
        (r"[^\S\n]+", " "),
    ])
});

fn compiled(rules: &[(&str, &'static str)]) -> Vec<(Regex, &'static str)> {
    rules.iter().map(|(from, to)| (pattern(from), *to)).collect()
}

/// Folded text in which `\frac{1}{2}` and `½` are `1/2`, `\geq` is `>=`, and "twelve" is `§12`.
pub(super) fn in_plain_notation(text: &str) -> String {
    let apply =
        |text: String, (from, to): &(Regex, &str)| from.replace_all(&text, *to).into_owned();
    let text = BEFORE_FOLDING.iter().fold(text.replace(ZERO_WIDTH, ""), apply);
    number_words::in_digits(&REWRITES.iter().fold(fold(&text), apply))
}
