//! What HTML needs in a Moodle note, where Moodle's own filters go over it.

use std::sync::LazyLock;

use regex::Regex;

use crate::domain::text::pattern;

/// A `{` whose `}` comes after a tag, or never.
static OPEN_ACROSS_TAGS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{[^}<]*(?:<|$)"));

/// Outside such a span, Moodle turns addresses into links and players.
pub(super) fn unfiltered(html: &str) -> String {
    format!(r#"<span class="nolink">{html}</span>"#)
}

/// Moodle's formula filter heeds no such span. So in text that is no formula, an invisible word
/// joiner stands inside each `$$`, `\(` and `\[`.
pub(super) fn without_delimiters(text: &str) -> String {
    text.replace("$$", "$\u{2060}$\u{2060}")
        .replace(r"\(", "\\\u{2060}(")
        .replace(r"\[", "\\\u{2060}[")
}

/// Moodle keeps inline styles and drops style sheets.
pub(super) fn with_inline_styles(html: &str) -> String {
    let cell = "border:1px solid #d0d7de;padding:2px 8px";
    let styles = [
        ("<p>", "p", "margin:4px 0"),
        ("<th>", "th", cell),
        ("<td>", "td", cell),
        ("<h4>", "h4", "margin:12px 0 0;font-size:1.1em"),
        ("<h5>", "h5", "margin:12px 0 0;font-size:1em"),
        (r#"<pre tabindex="0">"#, "pre", "margin:4px 0;white-space:pre-wrap"),
    ];
    let style = |html: String, (bare, tag, style)| {
        html.replace::<&str>(bare, &format!(r#"<{tag} style="{style}">"#))
    };
    styles.into_iter().fold(html.to_owned(), style)
}

/// In a note with a formula, Moodle shows as text every tag between a `{` and the next `}`, also
/// across messages. So a brace that is not closed before the next tag becomes its wide twin.
pub(crate) fn guard_braces(html: String, note_has_formula: impl FnOnce() -> bool) -> String {
    if !(OPEN_ACROSS_TAGS.is_match(&html) && note_has_formula()) {
        return html;
    }
    let widen = |found: &regex::Captures<'_>| found.get_match().as_str().replace('{', "｛");
    OPEN_ACROSS_TAGS.replace_all(&html, widen).into_owned()
}
