//! A model's Markdown, read so that it can neither fetch anything nor lose a word.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use regex::Regex;

use super::verbatim;
use crate::domain::text::pattern;

/// Elements inside one another. The time to sanitise HTML grows with the square of its depth.
const DEEPEST: isize = 24;

/// Around a number, they stand in for a piece of text while Markdown is parsed.
const OPEN: char = '\u{E000}';
const CLOSE: char = '\u{E001}';

/// What Markdown would misread in prose: the stars of `2*3*4` and `x**2`, the `]:` that makes
/// `[1]: Smith` a link's definition and so hides it, and a stand-in's own marks.
static MISREAD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:(?-u:\b)|\))\*\*?(?:(?-u:\b)|\()|\]:|[\u{E000}\u{E001}]"));

static STAND_IN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\u{E000}(\d+)\u{E001}"));

/// The events of `text`. Its formulas come as `InlineMath`, with their delimiters. It has no HTML,
/// no link and no image: those are text. Headings are of level 4 and 5, or else bold paragraphs.
/// `None` if it nests deeper than any real text does.
pub(super) fn events(text: &str, has_headings: bool) -> Option<Vec<Event<'static>>> {
    let (masked, mut pieces) = mask(text);
    let (mut events, mut addresses, mut is_in_code, mut cell_end) =
        (Vec::new(), Vec::new(), false, 0);
    let mut restore = |text: &str, is_code: bool| unmask(text, &mut pieces, is_code);
    let mut depth = 0;
    let parser = Parser::new_ext(&masked, Options::ENABLE_TABLES).into_offset_iter();
    for (event, range) in pulldown_cmark::TextMergeWithOffset::new(parser) {
        depth += isize::from(matches!(event, Event::Start(_)))
            - isize::from(matches!(event, Event::End(_)));
        match event {
            _ if depth > DEEPEST => return None,
            Event::Text(text) => events.extend(restore(&text, is_in_code)),
            Event::Code(code) => events.extend(restore(&code, true).into_iter().map(into_code)),
            Event::SoftBreak => events.push(Event::HardBreak),
            Event::InlineHtml(tag) if ["<br>", "<br/>", "<br />"].contains(&&*tag) => {
                events.push(Event::HardBreak)
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                events.extend(restore(html.trim_end_matches('\n'), false));
                events.extend(html.ends_with('\n').then_some(Event::HardBreak));
            }
            Event::Start(Tag::HtmlBlock) => events.push(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => events.push(Event::End(TagEnd::Paragraph)),
            // A label could hide where a link leads, so the address is shown after it.
            Event::Start(
                Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. },
            ) => {
                addresses.push((events.len(), format!("{dest_url} {title}").trim().to_owned()));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let (start, address) = addresses.pop().unwrap_or_default();
                if !matches!(events.get(start..), Some([Event::Text(label)]) if **label == address)
                {
                    events.extend(restore(&format!(" ({address})"), true));
                }
            }
            Event::Start(Tag::Heading { .. }) if !has_headings => {
                events.extend([Tag::Paragraph, Tag::Strong].map(Event::Start))
            }
            Event::End(TagEnd::Heading(_)) if !has_headings => {
                events.extend([TagEnd::Strong, TagEnd::Paragraph].map(Event::End))
            }
            Event::Start(Tag::Heading { level, .. }) => {
                events.push(Event::Start(Tag::Heading {
                    level: lowered(level),
                    id: None,
                    classes: vec![],
                    attrs: vec![],
                }));
            }
            Event::End(TagEnd::Heading(level)) => {
                events.push(Event::End(TagEnd::Heading(lowered(level))))
            }
            other => {
                match other {
                    Event::Start(Tag::CodeBlock(ref kind)) => {
                        // More than a language's name after a fence is meant to be read.
                        if let CodeBlockKind::Fenced(info) = kind
                            && !verbatim::is_language_name(info)
                        {
                            events.extend(restore(info, true));
                        }
                        is_in_code = true;
                    }
                    Event::End(TagEnd::CodeBlock) => is_in_code = false,
                    Event::End(TagEnd::TableCell) => cell_end = range.end,
                    // The parser drops the cells that a row has beyond its heading's.
                    Event::End(TagEnd::TableRow) => {
                        let rest = masked
                            .get(cell_end..range.end)
                            .unwrap_or_default()
                            .trim_matches(['|', ' ', '\r', '\n']);
                        if !rest.is_empty() {
                            events.push(Event::Start(Tag::TableCell));
                            events.extend(restore(rest, false));
                            events.push(Event::End(TagEnd::TableCell));
                        }
                    }
                    _ => {}
                }
                events.push(other.into_static());
            }
        }
    }
    Some(events)
}

/// `text` cut at its headings: each heading, or `None` before the first, with the text under it.
pub(crate) fn sections(text: &str) -> Vec<(Option<&str>, &str)> {
    let prose = verbatim::masked(text, |_| false).replace('`', "x");
    let is_heading =
        |(event, _): &(Event<'_>, _)| matches!(event, Event::Start(Tag::Heading { .. }));
    let slice =
        |range: Range<usize>| text.get(range).unwrap_or_default().trim_matches(['\r', '\n']);
    let (mut sections, mut heading, mut start) = (Vec::new(), None, 0);
    for (_, range) in Parser::new(&prose).into_offset_iter().filter(is_heading) {
        sections.push((heading, slice(start..range.start)));
        start = range.end;
        heading = Some(slice(range).trim_start_matches(['#', ' ']));
    }
    sections.push((heading, slice(start..text.len())));
    sections.retain(|(heading, body)| heading.is_some() || !body.is_empty());
    sections
}

/// A page or a transcript has the first three levels for itself.
fn lowered(level: HeadingLevel) -> HeadingLevel {
    if level == HeadingLevel::H1 { HeadingLevel::H4 } else { HeadingLevel::H5 }
}

fn into_code(event: Event<'static>) -> Event<'static> {
    if let Event::Text(code) = event { Event::Code(code) } else { event }
}

/// `text` with a stand-in for each formula and each misread mark, and what each stands for.
fn mask(text: &str) -> (String, Vec<Option<Event<'static>>>) {
    let (mut masked, mut pieces) = (String::new(), Vec::new());
    let mut stand_in = |piece| {
        pieces.push(Some(piece));
        format!("{OPEN}{}{CLOSE}", pieces.len() - 1)
    };
    for (kind, span) in verbatim::spans(text) {
        match kind {
            verbatim::SpanKind::Formula => {
                masked += &stand_in(Event::InlineMath(span.to_owned().into()))
            }
            verbatim::SpanKind::Code | verbatim::SpanKind::Prose => {
                let hide = |found: &regex::Captures<'_>| {
                    stand_in(Event::Text(found.get_match().as_str().to_owned().into()))
                };
                masked += &MISREAD.replace_all(span, hide);
            }
        }
    }
    (masked, pieces)
}

/// Puts the pieces back, each at most once. In code, a formula is text too.
fn unmask(text: &str, pieces: &mut [Option<Event<'static>>], is_code: bool) -> Vec<Event<'static>> {
    let (mut events, mut plain, mut start) = (Vec::new(), String::new(), 0);
    for found in STAND_IN.find_iter(text) {
        let number = found.as_str().trim_matches([OPEN, CLOSE]).parse::<usize>().ok();
        let Some(piece) = number.and_then(|number| pieces.get_mut(number)?.take()) else {
            continue;
        };
        plain += text.get(start..found.start()).unwrap_or_default();
        start = found.end();
        match piece {
            Event::InlineMath(_) if !is_code => {
                events.extend([Event::Text(std::mem::take(&mut plain).into()), piece])
            }
            Event::InlineMath(text) | Event::Text(text) => plain += &text,
            _ => {}
        }
    }
    events.push(Event::Text((plain + text.get(start..).unwrap_or_default()).into()));
    events
}
