//! One formula in TeX, as MathML or as the TeX that Moodle is given.

use std::sync::LazyLock;

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{Content, Event};
use pulldown_latex::{Parser, ParserError, RenderConfig, Storage};
use regex::{Captures, Regex};

use crate::domain::text::pattern;

/// A longer formula, or one with more commands, stays text.
const MOST_BYTES: usize = 4000;
const MOST_COMMANDS: usize = 200;

/// Groups inside one another. The time to sanitise HTML grows with the square of its depth.
const DEEPEST: isize = 32;

/// The parser recurses for each command in a chain such as `\sqrt\sqrt x`, with large frames, and
/// an overflow would end the whole server. So it runs on a thread with room for `MOST_COMMANDS`.
const STACK: usize = 64 << 20;

static REFUSED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        // A macro can multiply a short formula without end, and so can an array's rules.
        r"\\(?:[egx]?def|let|futurelet|\w*command)(?:[^a-zA-Z]|$)|array\s*\}\s*\{[^}]{41}",
        // `\char` is written out unescaped.
        r"|\\char(?:[^a-zA-Z]|$)",
        // The parser skips these arguments unread, and Moodle's MathJax would run what they hide.
        r"|\\(?:sideset|buildrel|genfrac|Space)|\\hspace\W*\{[^}]*\\|\\\\\*?\[[^\]]*\\",
        r"|\\(?:href|require|style|class|cssId)",
    ))
});

/// The parser takes only the first token of `n+1` in `\sqrt[n+1]{x}`, unless it is in braces.
static ROOT_INDEX: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\sqrt\s*\[([^\]]{2,})\]"));

/// A command, or a `%` alone.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\\(?:[a-zA-Z]+|.)|%"));

/// Inside `\text`, Moodle's MathJax would run what the parser here takes for plain words.
static COMMAND_IN_TEXT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\[^%$&#_ ]"));

pub(super) struct Formula {
    /// On one line, without its delimiters.
    pub tex: String,
    /// Whether it stands on a line of its own.
    pub is_display: bool,
    pub mathml: String,
}

impl Formula {
    /// `source` is as it was written, with its delimiters. `None` if it is to stay text.
    pub(super) fn parse(source: &str) -> Option<Self> {
        let delimiters =
            [("$$", "$$", true), (r"\[", r"\]", true), (r"\(", r"\)", false), ("$", "$", false)];
        let inside = |(open, close, is_display)| {
            Some((source.strip_prefix(open)?.strip_suffix(close)?, is_display))
        };
        // With no delimiters, it is a `\begin{…}` with its `\end{…}`.
        let (tex, is_display) = delimiters.into_iter().find_map(inside).unwrap_or((source, true));
        let is_too_long = tex.len() > MOST_BYTES || tex.matches('\\').count() > MOST_COMMANDS;
        let depths = tex.chars().scan(0, |depth, c| {
            *depth += isize::from(c == '{') - isize::from(c == '}');
            Some(*depth)
        });
        if is_too_long
            || depths.max() > Some(DEEPEST)
            || tex.trim().is_empty()
            || REFUSED.is_match(tex)
        {
            return None;
        }
        let tex = as_meant(tex);
        let mathml = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK);
            thread.spawn_scoped(scope, || to_mathml(&tex, is_display)).ok()?.join().ok()?
        })?;
        Some(Self { tex, is_display, mathml })
    }
}

fn as_meant(tex: &str) -> String {
    let mend = |token: &Captures<'_>| match token.get_match().as_str() {
        // In TeX it would begin a comment, and `$50% of x$` would lose its end.
        "%" => r"\%".to_owned(),
        // Models like it, and the parser lacks it. What it holds is shown, without the box.
        r"\boxed" => String::new(),
        // A brace with no partner would upset Moodle's filter: see `guard_braces`.
        r"\{" => r"\lbrace ".to_owned(),
        other => other.to_owned(),
    };
    TOKEN.replace_all(&ROOT_INDEX.replace_all(tex, r"\sqrt[{$1}]"), mend).replace(['\r', '\n'], " ")
}

fn to_mathml(tex: &str, is_display: bool) -> Option<String> {
    let storage = Storage::new();
    let events: Vec<_> = Parser::new(tex, &storage).collect::<Result<_, _>>().ok()?;
    let is_unsafe = |event: &Event<'_>| match event {
        Event::Content(Content::Text(text)) => COMMAND_IN_TEXT.is_match(text),
        // A name from `\operatorname` is written out unescaped.
        Event::Content(Content::Function(name)) => name.contains(['<', '&', '\\']),
        _ => false,
    };
    if events.iter().any(is_unsafe) {
        return None;
    }
    let display_mode = if is_display { DisplayMode::Block } else { DisplayMode::Inline };
    let (mut mathml, config) = (String::new(), RenderConfig { display_mode, ..Default::default() });
    pulldown_latex::push_mathml(&mut mathml, events.into_iter().map(Ok::<_, ParserError>), config)
        .ok()?;
    // The library escapes its own spaces twice, and leaves the escapes inside `\text` as they are.
    let mended = [
        ("&amp;nbsp;", "&nbsp;"),
        (r"\%", "%"),
        (r"\$", "$"),
        (r"\&", "&"),
        (r"\#", "#"),
        (r"\_", "_"),
    ];
    Some(mended.into_iter().fold(mathml, |mathml, (wrong, right)| mathml.replace(wrong, right)))
}
