//! Mends the TeX in a model's JSON. Models often leave a backslash undoubled, and then `\beta` reads
//! as a backspace and "eta", while `\alpha` makes the whole reply unreadable.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::domain::text::pattern;
use crate::markdown::verbatim;

static STRING: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?s)"(?:[^"\\]|\\.)*""#));
static ESCAPE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)\\(?:u[0-9a-fA-F]{4}|[a-zA-Z]+|.)"));

/// The commands that begin as a line break or a tab does, and whose rest is no word.
static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:n(?:abla|atural|cong|[ew]arrow|e[gq]|ewline|[gl]eq|gtr|olimits|onumber",
        r"|ot|otin|su[bp]seteq|(?:[lL]eft|[rR]ight)arrow)",
        r"|t(?:anh?|au|binom|ext(?:bf|it|rm|sf|tt|color|style|degree|su[bp]\w+)?|frac|herefore|heta",
        r"|hinspace|ilde|imes|op?|riangle\w*))$",
    ))
});

/// Commands that can as well be a line break before a word, such as "e" in Portuguese.
const DOUBTFUL: [&str; 9] =
    ["ne", "nexists", "ni", "nless", "nmid", "norm", "nparallel", "nsim", "nu"];

pub(super) fn mend(json: &str) -> Cow<'_, str> {
    if !json.contains('\\') {
        return json.into();
    }
    STRING.replace_all(json, |string: &Captures<'_>| mend_string(string.get_match().as_str()))
}

fn mend_string(string: &str) -> String {
    let formulas = verbatim::formulas(string);
    let is_tex = |escape: regex::Match<'_>| {
        let formula = formulas.iter().find(|formula| formula.contains(&escape.start()));
        let formula = formula.and_then(|formula| string.get(formula.clone()));
        let (before, after) = (string.split_at(escape.start()).0, string.split_at(escape.end()).1);
        let name = escape.as_str().strip_prefix('\\').unwrap_or_default();
        match name.as_bytes() {
            [b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't'] => false,
            [b'u', digits @ ..] if digits.len() == 4 => !digits.iter().all(u8::is_ascii_hexdigit),
            _ if DOUBTFUL.contains(&name) => match formula {
                // A displayed formula that ends on a line of its own may also break before a "u".
                Some(formula) => !formula.trim_end_matches(['$', ']', '\\']).ends_with(r"\n"),
                None => before.ends_with(' ') && !before.ends_with("  ") && after.starts_with(' '),
            },
            [b'n', ..] => COMMAND.is_match(name),
            [b't', ..] => COMMAND.is_match(name) || formula.is_some_and(|it| !it.contains(r"\n\t")),
            _ => true,
        }
    };
    let is_undoubled = ESCAPE.find_iter(string).any(is_tex);
    let mended = ESCAPE.replace_all(string, |found: &Captures<'_>| {
        let escape = found.get_match();
        let ends_row = || string.split_at(escape.end()).1.starts_with(' ');
        match escape.as_str() {
            r"\'" => "'".to_owned(),
            // Among undoubled commands, this is the `\\` that ends a matrix's row.
            r"\\" if is_undoubled && ends_row() => r"\\\\".to_owned(),
            tex if is_tex(escape) => format!(r"\{tex}"),
            json => json.to_owned(),
        }
    });
    mended.into_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(inside: &str) -> String {
        serde_json::from_str(&mend(&format!("\"{inside}\""))).unwrap()
    }

    #[test]
    fn a_formula_is_whole_whether_or_not_its_backslashes_are_doubled() {
        for tex in [
            r"\beta, \frac{a}{b}, 2 \times 3 and \alpha",
            r"$\nabla f \neq \left(\rho\right)$, \(\nu \to \theta\), 5\% and \underline{x}",
            r"x \ne y, $a\ne b$, \text{if}, \upsilon, $\tag{1}$",
            r"$$\begin{pmatrix} a \\ b \end{pmatrix}$$",
        ] {
            assert_eq!(read(tex), tex);
            assert_eq!(read(&tex.replace('\\', r"\\")), tex);
        }
    }

    #[test]
    fn real_escapes_keep_their_meaning_beside_a_formula() {
        assert_eq!(
            read(r"So \beta.\nnext\ne.g.\n\nnote\r\nx"),
            "So \\beta.\nnext\ne.g.\n\nnote\r\nx"
        );
        assert_eq!(
            read(r"More or\nless?\nsim, $a \nless b$"),
            "More or\nless?\nsim, $a \\nless b$"
        );
        assert_eq!(read(r"$$\nu = \alpha\n$$"), "$$\nu = \\alpha\n$$");
        assert_eq!(read(r#"if x:\n\treturn \"\u00e9\/\""#), "if x:\n\treturn \"é/\"");
    }

    proptest! {
        #[test]
        fn sound_json_with_lines_of_words_is_read_as_it_is(
            text in r#"(the|not|use|e|it|é|\\|\\beta|"|[ .\n])*"#
        ) {
            prop_assume!(!text.contains(" \ne "));
            let json = serde_json::to_string(&text).unwrap();
            prop_assert_eq!(mend(&json), json.as_str());
        }
    }
}
