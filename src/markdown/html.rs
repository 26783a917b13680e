//! Text as HTML that is safe to put into a page or a Moodle note.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, Tag, TagEnd};
use regex::Regex;

use super::formula::Formula;
use super::verbatim::{self, SpanKind};
use super::{commonmark, moodle};
use crate::domain::named_enum;
use crate::domain::text::pattern;

/// Past so many formulas, or so many bytes of MathML, a text's further formulas stay text.
const MOST_FORMULAS: usize = 500;
const MOST_MATHML: usize = 1 << 20;

/// Each element takes hundreds of bytes while it is sanitised. So a text with more line breaks and
/// marks than this, far more than a model writes, is not read as Markdown.
const MOST_MARKS: usize = 16_000;

/// For the same reason, what follows so many formulas, pieces of code and stretches between them is
/// one stretch of text.
const MOST_SPANS: usize = 4000;

/// It stands for `<br>` in text until that is sanitised. No text has it, being a control character.
const LINE_BREAK: &str = "\u{1}";

/// An inline formula of more bytes than this may be wider than a phone, so it can be scrolled.
const WIDE: usize = 24;

named_enum! {
    /// How much of a text is markup.
    pub(crate) enum Markup {
        /// Nothing: a name, or a title.
        None = "none",
        /// What a student or a teacher typed: only its formulas and its fenced code.
        Typed = "typed",
        /// A model's reply: Markdown, whose headings are only bold.
        Reply = "reply",
        /// An artifact: Markdown with headings.
        Document = "document",
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutputFormat {
    /// Formulas are MathML.
    Page,
    /// Formulas are TeX, which Moodle typesets. It would strip MathML.
    MoodleNote,
}

/// The only addresses that become links. The literature search gives them.
static DOI: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"https://doi\.org/[^\s<>"]*[^\s<>".,;:)\]]"#));

static SANITIZER: LazyLock<ammonia::Builder<'static>> = LazyLock::new(|| {
    let html = "a blockquote br code div em h4 h5 hr li ol p pre span strong table tbody td th thead tr ul";
    let mathml = "math mfrac mi mn mo mover mroot mrow mspace msqrt msub msubsup msup mtable mtd mtext mtr munder munderover";
    let attributes = "class display displaystyle largeop linethickness mathvariant movablelimits scriptlevel stretchy symmetric tabindex";
    let own = [
        ("a", "href"),
        ("a", "target"),
        ("ol", "start"),
        ("mspace", "width"),
        ("mo", "minsize"),
        ("mo", "maxsize"),
    ];
    let mut sanitizer = ammonia::Builder::default();
    sanitizer
        .tags(html.split(' ').chain(mathml.split(' ')).collect())
        .generic_attributes(attributes.split(' ').collect())
        .tag_attributes(HashMap::new())
        .url_schemes(HashSet::from(["https"]));
    for (tag, attribute) in own {
        sanitizer.add_tag_attributes(tag, [attribute]);
    }
    sanitizer
});

/// For an element with the class `rendered`.
pub(crate) fn to_html(text: &str, markup: Markup, format: OutputFormat) -> String {
    // Moodle refuses NUL, and no page shows a control character.
    let is_hidden = |c: char| c.is_control() && !matches!(c, '\t' | '\n');
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(is_hidden, "\u{FFFD}");
    let events = match markup {
        Markup::None => vec![Event::Text(text.into())],
        Markup::Typed => typed(&text),
        _ if text.matches(|c| "\n*_`[<>|$\\".contains(c)).nth(MOST_MARKS).is_some() => typed(&text),
        Markup::Reply | Markup::Document => {
            commonmark::events(&text, markup == Markup::Document).unwrap_or_else(|| typed(&text))
        }
    };
    let (mut formulas, mut mathml, mut is_in_code, mut html) = (0, 0, false, String::new());
    let has_links =
        format == OutputFormat::Page && matches!(markup, Markup::Reply | Markup::Document);
    let raw = |html: String| Event::InlineHtml(html.into());
    let events = events.into_iter().flat_map(|event| match event {
        Event::InlineMath(source) => {
            formulas += 1;
            let has_room = formulas <= MOST_FORMULAS && mathml < MOST_MATHML;
            let formula = Some(&*source).filter(|_| has_room).and_then(Formula::parse);
            mathml += formula.as_ref().map_or(0, |it| it.mathml.len());
            vec![raw(
                formula.map_or_else(|| escaped(&source, false, format), |it| typeset(&it, format))
            )]
        }
        Event::Text(text) if has_links && !is_in_code => vec![raw(with_links(&text))],
        Event::Text(text) => vec![raw(escaped(&text, is_in_code, format))],
        Event::Code(code) => vec![raw(format!("<code>{}</code>", escaped(&code, true, format)))],
        Event::Start(Tag::CodeBlock(_)) => {
            is_in_code = true;
            vec![raw(r#"<pre tabindex="0"><code>"#.into())]
        }
        Event::End(TagEnd::CodeBlock) => {
            is_in_code = false;
            vec![raw("</code></pre>".into())]
        }
        // A page's policy allows no style, which is how a column would be aligned.
        Event::Start(Tag::Table(columns)) => {
            let table = Event::Start(Tag::Table(vec![Alignment::None; columns.len()]));
            vec![raw(r#"<div class="wide" tabindex="0">"#.into()), table]
        }
        Event::End(TagEnd::Table) => vec![event, raw("</div>".into())],
        Event::HardBreak => vec![raw("<br>".into())],
        other => vec![other],
    });
    pulldown_cmark::html::push_html(&mut html, events);
    let html = SANITIZER.clean(&html).to_string().replace(LINE_BREAK, "<br>");
    match format {
        OutputFormat::Page => html,
        OutputFormat::MoodleNote => moodle::with_inline_styles(&html),
    }
}

/// Text as it stands, but for its formulas and its fenced code.
fn typed(text: &str) -> Vec<Event<'static>> {
    let plain = |text: &str| Event::Text(text.to_owned().into());
    let mut is_after_block = false;
    let mut spans: Vec<_> = verbatim::spans(text).take(MOST_SPANS).collect();
    let rest = text.get(spans.iter().map(|(_, span)| span.len()).sum::<usize>()..);
    spans.extend(rest.filter(|rest| !rest.is_empty()).map(|rest| (SpanKind::Prose, rest)));
    let events = spans.into_iter().flat_map(|(kind, span)| {
        let span = if is_after_block { span.strip_prefix('\n').unwrap_or(span) } else { span };
        let code = verbatim::fenced_code(span).filter(|_| kind == SpanKind::Code);
        is_after_block = code.is_some();
        match (kind, code) {
            (SpanKind::Formula, _) => vec![Event::InlineMath(span.to_owned().into())],
            (_, Some(code)) => vec![
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
                plain(code),
                Event::End(TagEnd::CodeBlock),
            ],
            _ => vec![plain(span)],
        }
    });
    events.collect()
}

fn escaped(text: &str, is_code: bool, format: OutputFormat) -> String {
    let escape = |text: &str| {
        // `ammonia::clean_text` escapes spaces too, which doubles a text that is then parsed again.
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        text.replace('"', "&quot;").replace('\n', if is_code { "\n" } else { LINE_BREAK })
    };
    match format {
        OutputFormat::MoodleNote if !text.is_empty() => {
            moodle::unfiltered(&escape(&moodle::without_delimiters(text)))
        }
        _ => escape(text),
    }
}

fn with_links(text: &str) -> String {
    let escape = |text: &str| escaped(text, false, OutputFormat::Page);
    let mut links = DOI
        .find_iter(text)
        .map(|doi| format!(r#"<a href="{0}" target="_blank">{0}</a>"#, escape(doi.as_str())));
    DOI.split(text)
        .flat_map(|between| [escape(between), links.next().unwrap_or_default()])
        .collect()
}

fn typeset(Formula { tex, is_display, mathml }: &Formula, format: OutputFormat) -> String {
    match (format, is_display) {
        (OutputFormat::MoodleNote, false) => format!(r"\({}\)", ammonia::clean_text(tex)),
        (OutputFormat::MoodleNote, true) => {
            format!(r"\(\displaystyle {}\)", ammonia::clean_text(tex))
        }
        (OutputFormat::Page, true) => {
            format!(r#"<span class="wide display" tabindex="0">{mathml}</span>"#)
        }
        (OutputFormat::Page, false) if tex.len() > WIDE => {
            format!(r#"<span class="wide" tabindex="0">{mathml}</span>"#)
        }
        (OutputFormat::Page, false) => mathml.clone(),
    }
}
