//! XML as small trees, one paragraph or table at a time. Names are read without their prefixes.

use std::io::BufRead;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::classroom::documents::extract::outcome::{Deadline, Outcome, Refusal};

/// The readers of a tree recurse. A table in a text box in a table is about 25 deep.
const DEEPEST: usize = 100;

/// The elements and attributes of one tree, which take about 150 bytes each.
const MOST_NODES: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    pub text: String,
    pub children: Vec<Element>,
    attributes: Vec<(String, String)>,
}

impl Element {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub(super) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The first element down a path such as `pPr/numPr`.
    pub(super) fn find(&self, path: &str) -> Option<&Self> {
        path.split('/')
            .try_fold(self, |parent, name| parent.children.iter().find(|it| it.name == name))
    }

    /// Word keeps a property in the attribute `val`.
    pub(super) fn value(&self, path: &str) -> Option<&str> {
        self.find(path)?.attribute("val")
    }

    /// A switch with no value is on.
    pub(super) fn is_on(&self, path: &str) -> bool {
        self.find(path)
            .is_some_and(|it| !matches!(it.attribute("val"), Some("0" | "false" | "off")))
    }

    fn of(tag: &BytesStart<'_>) -> Option<Self> {
        let mut element = Self { name: tag.local_name().into_inner().into(), ..Self::default() };
        // The check for repeated names would compare each with all before it.
        for attribute in tag.attributes().with_checks(false).take(MOST_NODES) {
            let attribute = attribute.ok()?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
            element.attributes.push((attribute.key.local_name().into_inner().into(), value.into()));
        }
        Some(element)
    }
}

/// Gives `take` each element that has `depth` ancestors.
pub(super) fn each_element(
    xml: impl BufRead,
    depth: usize,
    deadline: Deadline,
    mut take: impl FnMut(Element) -> Outcome<()>,
) -> Outcome<()> {
    let mut reader = Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut open, mut nodes) = (Vec::new(), Vec::<Element>::new(), 0);
    loop {
        buffer.clear();
        let mut add_text = |text: &str| open.last_mut().into_iter().for_each(|it| it.text += text);
        match reader.read_event_into(&mut buffer).map_err(|_| Refusal::Damaged)? {
            Event::Text(text) => add_text(&text),
            Event::CData(text) => add_text(&text),
            // Only XML's own entities are known, so none can expand into others.
            Event::GeneralRef(name) => {
                add_text(&unescape(&format!("&{};", &*name)).map_err(|_| Refusal::Damaged)?);
            }
            Event::Start(tag) => {
                let element = Element::of(&tag).ok_or(Refusal::Damaged)?;
                nodes += 1 + element.attributes.len();
                if nodes > MOST_NODES || open.len() == DEEPEST {
                    return Err(Refusal::TooComplex);
                }
                open.push(element);
            }
            Event::End(_) => {
                let mut element = open.pop().ok_or(Refusal::Damaged)?;
                element.children.shrink_to_fit();
                if open.len() == depth {
                    nodes = 0;
                    deadline.check()?;
                    take(element)?;
                } else if let Some(parent) = open.last_mut() {
                    parent.children.push(element);
                }
            }
            Event::Eof if open.is_empty() => return Ok(()),
            Event::Eof => return Err(Refusal::Damaged),
            _ => {}
        }
    }
}
