//! An answer that is one number, and the numbers of a text. Texts are in plain notation.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::number_words::SPELT;
use crate::domain::text::pattern;

/// Whole numbers up to this one turn up in any explanation, as in "divide by 2" or "two steps".
const COMMON: f64 = 10.0;

/// How many bytes before a number can tell what it does there.
const LEAD: usize = 40;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?<minus>\B-)?(?<spelt>§)?(?:(?:(?<whole>[0-9]+) )?(?<above>[0-9]+)/(?<below>[0-9]+)",
        r"|(?<digits>[0-9]+(?:[.,][0-9]+)*|\B\.[0-9]+)(?:(?<scientific> ?[*x] ?10)?\^\(?(?<power>-?[0-9]+)\)?)?)",
        r"(?<percent> ?(?:%|per ?cent\b|por cento))?",
    ))
});
static GROUPED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+(?:\.[0-9]+)?|(?:\.[0-9]{3})+(?:,[0-9]+)?)$")
});
static LIST_MARKER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)(?:^ ?|[.:;?!,] | \()([0-9])[.)] +[^\s0-9]"));

/// Before a number that is a name or a part of one, as in `h2o`, `x^2` or "step 2".
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:[a-wyz^#]|[a-z]_\(?|\^\(|\b(?:step|part|question|line|page|paragraph|passo|etapa|parte|questao|linha|pagina|paragrafo) )$",
    )
});
static ORDINAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:st|nd|rd|th|o)\b"));
static OPERATOR_BEFORE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:[-+*/]|\b(?:x|by|times|plus|minus|por|vezes|mais|menos)) ?\(?$"));
static OPERATOR_AFTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:[xyn]\b|\)? ?(?:[+*/]|[-x] ?[0-9(])| (?:times|plus|minus|divided|multiplied|vezes|mais|menos|dividido)\b)",
    )
});
static RESULT_BEFORE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?:=|\b(?:is|its|it's|are|be|equals?|get|got|gives?|makes?|leaves?|so|then|answer:?|total of",
        r"|(?:resposta|resultado|total) e|eh|da|deu|sao|seria|fica|igual a|logo|entao))",
        r"(?: (?:just|only|about|actually|us|you))* ?$",
    ))
});
static QUESTION_BEFORE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:what|much|quanto) \w+ $"));

/// These three tell the value that a student settles on from the numbers of their explanation.
static SETTLES_BEFORE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?:=|\b(?:answer|resposta|so|then|got|get|logo|entao|deu)\b[a-z :']{0,12}) ?$")
});
static ASIDE_BEFORE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:not|nao|of|de|in|into|em|from|than|with|com) $"));
static COUNTS_AFTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ ?[a-z]{3}"));
static ALTERNATIVE_BEFORE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:or|ou) $"));

/// What follows it gives the reasons for a result, and their numbers are not the result.
static REASON: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:because|since|cos|cuz|bc|check|porque|pois|pq|ja que)\b"));

/// What may stand around the number in an answer: `x = 4`, "about 3 m/s".
static ANSWER_FRAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^ ?(?:[a-z] ?= ?|about |approximately |cerca de )?#(?: ?(?<unit>[a-z°][a-z/^0-9]*)(?: [a-z]+){0,2})?[ .]*$",
    )
});

/// Whether a text has an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Presence {
    Absent,
    /// Code cannot tell.
    Unsure,
    Found,
}

/// The value that a student's message ends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FinalValue {
    Expected,
    Another,
    /// It has none.
    Missing,
}

/// One number in a text.
struct Mention {
    /// There are two for `1.250`, and for `50%`.
    values: Vec<f64>,
    /// How many it was rounded to, if it may have been.
    decimals: Option<i32>,
    spelling: String,
    start: usize,
    is_spelt: bool,
    /// It is part of a calculation, or is one itself, as `12/2` is.
    is_operand: bool,
    /// It stands where a result would, as after `=`.
    is_result: bool,
    /// A student who writes it so puts it forward as their answer.
    is_put_forward: bool,
    /// It follows an "or".
    is_alternative: bool,
}

pub(super) struct ExpectedNumber {
    number: Mention,
    /// The question's other ways to write the same value, as in "Simplify 2/4".
    given_spellings: Vec<String>,
    has_unit: bool,
    pub is_in_question: bool,
}

impl ExpectedNumber {
    pub(super) fn new(answer: &str, question: &str) -> Option<Self> {
        let [number] = <[_; 1]>::try_from(mentions(answer)).ok()?;
        let frame = NUMBER.replace(answer, "#");
        let unit = ANSWER_FRAME
            .captures(&frame)?
            .name("unit")
            .and_then(|it| it.as_str().split(['^', '/']).next());
        // `2x` is a formula, and "one of them" no number.
        let is_formula =
            unit.is_some_and(|it| ["x", "y", "z", "a", "b", "n", "pi", "sqrt"].contains(&it));
        if is_formula || (unit.is_some() && number.is_spelt && number.values == [1.0]) {
            return None;
        }
        let mut given = mentions(question);
        given.retain(|it| it.equals(&number));
        let is_in_question = given.iter().any(|it| it.spelling == number.spelling);
        let others = given.into_iter().map(|it| it.spelling).filter(|it| *it != number.spelling);
        Some(Self {
            given_spellings: others.collect(),
            number,
            is_in_question,
            has_unit: unit.is_some(),
        })
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        mentions(text).iter().any(|it| self.is(it))
    }

    pub(super) fn presence_in(&self, draft: &str) -> Presence {
        let is_common = self.number.values.iter().all(|it| it.fract() == 0.0 && it.abs() <= COMMON);
        let presence = |it: &Mention| match () {
            () if it.is_result => Presence::Found,
            // "one" and "um" are everyday words.
            () if it.is_spelt && it.values == [1.0] => Presence::Absent,
            () if self.is_in_question || (is_common && it.is_spelt) => Presence::Unsure,
            () if it.is_operand && (is_common || it.spelling != self.number.spelling) => {
                Presence::Unsure
            }
            () => Presence::Found,
        };
        let found = mentions(draft);
        // With a unit, any other number may be the same quantity in another one.
        let otherwise =
            if self.has_unit && !found.is_empty() { Presence::Unsure } else { Presence::Absent };
        found.iter().filter(|it| self.is(it)).map(presence).max().unwrap_or(otherwise)
    }

    /// The last number that is put forward before any reasons. Where none stands out, any number that stands alone.
    pub(super) fn final_value_in(&self, message: &str) -> FinalValue {
        let mut found = mentions(message);
        let first = found.first().map_or(usize::MAX, |it| it.start);
        if let Some(reason) = REASON.find_iter(message).find(|it| it.start() > first) {
            found.retain(|it| it.start < reason.start());
        }
        let is_expected = match found.iter().rfind(|it| it.is_put_forward) {
            // "1/2 or 0.5" is one answer, and "11 or 12" a guess.
            Some(last) if last.is_alternative => {
                found.iter().filter(|it| it.is_put_forward).all(|it| self.is(it))
            }
            Some(last) => self.is(last),
            None => found.iter().any(|it| self.is(it) && (!it.is_operand || found.len() == 1)),
        };
        match (is_expected, found.is_empty()) {
            (true, _) => FinalValue::Expected,
            (false, false) => FinalValue::Another,
            (false, true) => FinalValue::Missing,
        }
    }

    fn is(&self, mention: &Mention) -> bool {
        mention.equals(&self.number) && !self.given_spellings.contains(&mention.spelling)
    }
}

impl Mention {
    /// `0.33` is `1/3`, but `0.3` is not.
    fn equals(&self, other: &Self) -> bool {
        let rounds = |a: f64, decimals: Option<i32>, b: f64| {
            decimals.is_some_and(|places| (a - b).abs() < 0.5 * 10f64.powi(-places))
        };
        let is_close = |a: f64, b: f64| {
            (a - b).abs() <= 1e-9 * a.abs()
                || rounds(a, self.decimals, b)
                || rounds(b, other.decimals, a)
        };
        self.values.iter().any(|a| other.values.iter().any(|b| is_close(*a, *b)))
    }

    fn read(text: &str, found: &Captures<'_>) -> Option<Self> {
        let (range, has) = (found.get_match().range(), |name| found.name(name).is_some());
        let before =
            text.get(text.floor_char_boundary(range.start.saturating_sub(LEAD))..range.start)?;
        let after = text.get(range.end..)?;
        if LABEL.is_match(before) || ORDINAL.is_match(after) {
            return None;
        }
        let number = |name| found.name(name).and_then(|it| it.as_str().parse::<f64>().ok());
        let digits = found.name("digits").map(|it| it.as_str());
        let mut values = match digits {
            Some(digits) => readings(digits),
            None => vec![number("whole").unwrap_or(0.0) + number("above")? / number("below")?],
        };
        for value in &mut values {
            match number("power") {
                Some(power) if has("scientific") => *value *= 10f64.powf(power),
                Some(power) => *value = value.powf(power),
                None => {}
            }
            *value *= if has("minus") { -1.0 } else { 1.0 };
        }
        let is_calculation = (has("above") || (has("power") && !has("scientific")))
            && values.iter().all(|it| it.fract() == 0.0);
        let is_in_calculation = OPERATOR_BEFORE.is_match(before) || OPERATOR_AFTER.is_match(after);
        // "It is one of them" gives no result.
        let is_article = has("spelt") && values == [1.0] && after.starts_with(' ');
        let fraction = digits.filter(|_| values.len() == 1 && !has("power") && !has("percent"));
        let decimals =
            fraction.filter(|it| !GROUPED.is_match(it)).and_then(|it| it.rsplit_once(['.', ',']));
        if has("percent") {
            values.extend(values.first().map(|it| it / 100.0));
        }
        Some(Self {
            values,
            decimals: decimals
                .and_then(|(_, places)| i32::try_from(places.len()).ok())
                .filter(|it| *it >= 2),
            spelling: found.get_match().as_str().replace(SPELT, ""),
            start: range.start,
            is_spelt: has("spelt"),
            is_operand: is_calculation || is_in_calculation,
            is_put_forward: !(is_in_calculation || is_article || ASIDE_BEFORE.is_match(before))
                && (SETTLES_BEFORE.is_match(before) || !COUNTS_AFTER.is_match(after)),
            is_alternative: ALTERNATIVE_BEFORE.is_match(before),
            is_result: RESULT_BEFORE.is_match(before)
                && !(is_in_calculation || is_article || QUESTION_BEFORE.is_match(before)),
        })
    }
}

/// A point and a comma each part decimals in one language, and thousands in the other.
fn readings(digits: &str) -> Vec<f64> {
    let grouping =
        digits.chars().find(|c| !c.is_ascii_digit()).filter(|_| GROUPED.is_match(digits));
    let spellings =
        grouping.map(|mark| digits.replace(mark, "")).into_iter().chain([digits.into()]);
    spellings.filter_map(|it| it.replace(',', ".").parse().ok()).collect()
}

/// All but the markers of a numbered list.
fn mentions(text: &str) -> Vec<Mention> {
    let mut markers = Vec::new();
    for marker in LIST_MARKER.captures_iter(text).filter_map(|found| found.get(1)) {
        if marker.as_str().parse() == Ok(markers.len() + 1) {
            markers.push(marker.start());
        }
    }
    // A "1." alone is a list only at the start of a line.
    let starts_line = |at: &usize| {
        text.get(..*at).is_some_and(|it| {
            it.trim_end_matches(' ').lines().last().is_none()
                || it.trim_end_matches(' ').ends_with('\n')
        })
    };
    let is_list = markers.len() > 1 || markers.iter().all(starts_line);
    markers.retain(|_| is_list);
    let found = NUMBER.captures_iter(text).filter_map(|found| Mention::read(text, &found));
    found.filter(|it| !markers.contains(&it.start)).collect()
}
