//! The numbers and bullets of lists, which Word counts as it shows a file and does not store.

use std::collections::HashMap;

use super::xml::Element;

const LEVELS: usize = 9;
const LONGEST_LABEL: usize = 100;

#[derive(Clone, Default)]
struct Level {
    format: String,
    /// Such as `%1.%2)`, where `%1` is the count at the first level.
    pattern: String,
    start: u16,
}

struct List {
    /// Lists with one definition count on from one another.
    definition: String,
    /// By level, where this list counts anew. Its first item there uses that up.
    restarts: HashMap<usize, u16>,
    own_levels: HashMap<usize, Level>,
}

pub(super) struct Lists {
    lists: HashMap<String, List>,
    definitions: HashMap<String, HashMap<usize, Level>>,
    counts: HashMap<String, [Option<u16>; LEVELS]>,
}

impl Lists {
    pub(super) fn of(part: &Element) -> Self {
        let definition = |it: &Element| {
            Some((it.attribute("abstractNumId")?.into(), it.all("lvl").filter_map(level).collect()))
        };
        let restart = |it: &Element| Some((depth(it)?, it.value("startOverride")?.parse().ok()?));
        let list = |it: &Element| {
            let list = List {
                definition: it.value("abstractNumId")?.into(),
                restarts: it.all("lvlOverride").filter_map(restart).collect(),
                own_levels: it.all("lvlOverride").filter_map(|it| level(it.find("lvl")?)).collect(),
            };
            Some((it.attribute("numId")?.into(), list))
        };
        Self {
            lists: part.all("num").filter_map(list).collect(),
            definitions: part.all("abstractNum").filter_map(definition).collect(),
            counts: HashMap::new(),
        }
    }

    /// Counts one more item of that list, and gives what stands before its text.
    pub(super) fn next_label(&mut self, id: &str, depth: usize) -> Option<String> {
        let list = self.lists.get_mut(id)?;
        let defined = self.definitions.get(&list.definition)?;
        let level_at = |depth| list.own_levels.get(&depth).or(defined.get(&depth));
        let level = level_at(depth)?;
        let counts = self.counts.entry(list.definition.clone()).or_default();
        let (count, deeper) = counts.get_mut(depth..)?.split_first_mut()?;
        let next = count.map_or(level.start, |count| count.saturating_add(1));
        *count = Some(list.restarts.remove(&depth).unwrap_or(next));
        deeper.fill(None);

        let mut label = if level.format == "bullet" { "•".into() } else { level.pattern.clone() };
        for (depth, count) in counts.iter().enumerate() {
            if let Some(level) = level_at(depth) {
                let number = written(count.unwrap_or(level.start), &level.format);
                label = label.replace(&format!("%{}", depth + 1), &number);
            }
        }
        (!label.trim().is_empty()).then(|| format!("{}{label} ", "  ".repeat(depth)))
    }
}

fn depth(element: &Element) -> Option<usize> {
    element.attribute("ilvl")?.parse().ok()
}

fn level(element: &Element) -> Option<(usize, Level)> {
    let level = Level {
        format: element.value("numFmt").unwrap_or_default().into(),
        pattern: element.value("lvlText").unwrap_or_default().chars().take(LONGEST_LABEL).collect(),
        start: element.value("start").and_then(|start| start.parse().ok()).unwrap_or(0),
    };
    Some((depth(element)?, level))
}

fn written(number: u16, format: &str) -> String {
    match format {
        "none" | "bullet" => String::new(),
        "lowerLetter" => letters(number),
        "upperLetter" => letters(number).to_uppercase(),
        "lowerRoman" => roman(number),
        "upperRoman" => roman(number).to_uppercase(),
        "decimalZero" => format!("{number:02}"),
        _ => number.to_string(),
    }
}

/// After z come aa, bb and cc.
fn letters(number: u16) -> String {
    let index = usize::from(number.saturating_sub(1));
    String::from_iter(('a'..='z').nth(index % 26)).repeat(index / 26 + 1)
}

fn roman(mut number: u16) -> String {
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut written = String::new();
    for (value, numeral) in values.into_iter().zip("m cm d cd c xc l xl x ix v iv i".split(' ')) {
        written += &numeral.repeat(usize::from(number / value));
        number %= value;
    }
    written
}
