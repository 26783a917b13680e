//! A paragraph or a run has a property by itself, or from its style, or from one that this is based on.

use std::collections::HashMap;

use super::xml::Element;

/// Styles may be based on one another in a circle.
const LONGEST_CHAIN: usize = 10;

pub(super) struct Styles(HashMap<String, Element>);

impl Styles {
    pub(super) fn of(part: Element) -> Self {
        let named = |style: Element| Some((style.attribute("styleId")?.to_owned(), style));
        Self(part.children.into_iter().filter_map(named).collect())
    }

    /// Whichever of `element` and its styles sets the property at `path`.
    pub(super) fn source<'a>(&'a self, element: &'a Element, path: &str) -> Option<&'a Element> {
        let next = |it: &&'a Element| {
            let links = ["pPr/pStyle", "rPr/rStyle", "basedOn"];
            self.0.get(links.iter().find_map(|link| it.value(link))?)
        };
        let chain = std::iter::successors(Some(element), next);
        chain.take(LONGEST_CHAIN).find(|it| it.find(path).is_some())
    }

    pub(super) fn value<'a>(&'a self, element: &'a Element, path: &str) -> Option<&'a str> {
        self.source(element, path)?.value(path)
    }
}
