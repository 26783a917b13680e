//! Word's equations on one line, as people type them: `I=P/(4πr²)`.

use super::xml::Element;
use crate::classroom::documents::extract::scripts::Script;

pub(super) fn linear(element: &Element) -> String {
    let part = |name| element.find(name).map(linear).unwrap_or_default();
    let parts = |name, separator| Vec::from_iter(element.all(name).map(linear)).join(separator);
    // A sign is one character. It may be repeated between many parts, so a longer one is cut.
    let sign =
        |path, default| String::from_iter(element.value(path).unwrap_or(default).chars().take(1));
    let scripted = |mut base: String, below, above| {
        Script::Lowered.write(&part(below), &mut base);
        Script::Raised.write(&part(above), &mut base);
        base
    };
    match element.name.as_str() {
        "t" => element.text.clone(),
        "del" | "moveFrom" => String::new(),
        "f" if element.value("fPr/type") == Some("noBar") => {
            format!("{}; {}", part("num"), part("den"))
        }
        "f" => format!("{}/{}", grouped(part("num")), grouped(part("den"))),
        "sSup" | "sSub" | "sSubSup" => scripted(base(element), "sub", "sup"),
        "sPre" => scripted(String::new(), "sub", "sup") + &part("e"),
        "limLow" => scripted(part("e"), "lim", ""),
        "limUpp" => scripted(part("e"), "", "lim"),
        "rad" => format!("{}√{}", scripted(String::new(), "", "deg"), grouped(part("e"))),
        "nary" => format!("{} {}", scripted(sign("naryPr/chr", "∫"), "sub", "sup"), part("e")),
        "func" => format!("{} {}", part("fName"), grouped(part("e"))),
        "d" => {
            let inside = parts("e", &sign("dPr/sepChr", "|"));
            format!("{}{inside}{}", sign("dPr/begChr", "("), sign("dPr/endChr", ")"))
        }
        "acc" => grouped(part("e")) + &sign("accPr/chr", "\u{302}"),
        "bar" if element.value("barPr/pos") == Some("top") => grouped(part("e")) + "\u{305}",
        "bar" => grouped(part("e")) + "\u{332}",
        "m" => format!("[{}]", parts("mr", "; ")),
        "mr" => parts("e", ", "),
        "eqArr" => parts("e", "; "),
        "oMathPara" => parts("oMath", "\n"),
        _ => in_a_row(element),
    }
}

/// A fraction gets brackets where it touches a neighbour: one half of x is not `1/2x`.
fn in_a_row(element: &Element) -> String {
    let parts = element.children.iter().map(|child| (child.name.as_str(), linear(child)));
    let mut parts = parts.filter(|(_, text)| !text.is_empty()).peekable();
    let is_apart = |c: char| c.is_whitespace() || "=+-−±<>≤≥≈≠,;".contains(c);
    let mut row = String::new();
    while let Some((name, text)) = parts.next() {
        let touches_next = parts.peek().is_some_and(|(_, next)| !next.starts_with(is_apart));
        let touches_last = !row.is_empty() && !row.ends_with(is_apart);
        match name {
            "f" if touches_next || touches_last => row += &format!("({text})"),
            "rad" if touches_next => row += &format!("({text})"),
            _ => row += &text,
        }
    }
    row
}

/// What a power or an index is attached to.
fn base(element: &Element) -> String {
    let Some(base) = element.find("e") else { return String::new() };
    let is_compound = base.children.iter().any(|it| matches!(&*it.name, "f" | "rad" | "sSup"));
    let text = linear(base);
    if is_compound || text.contains(['+', '-', '−']) { grouped(text) } else { text }
}

/// In brackets, unless it is one number, one letter with its index, or in brackets already.
fn grouped(text: String) -> String {
    let is_number = text.chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | ','));
    let is_letter = text.chars().skip(1).all(|c| ('₀'..='₉').contains(&c));
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let is_bracketed = inside.is_some_and(|inside| !inside.contains(['(', ')']));
    if is_number || is_letter || is_bracketed { text } else { format!("({text})") }
}
