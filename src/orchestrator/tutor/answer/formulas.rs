//! An answer that is an expression, an equation or an inequality. Two are equal if they have the
//! same values at a few points, so `1 + 2x` is `2x + 1`. Texts are in plain notation.

use std::iter::Peekable;
use std::sync::LazyLock;

use regex::Regex;

use super::numbers::FinalValue;
use crate::domain::text::pattern;

type MathFunction = fn(f64) -> f64;

const FUNCTIONS: [(&str, MathFunction); 7] = [
    ("sqrt", f64::sqrt),
    ("sin", f64::sin),
    ("sen", f64::sin),
    ("cos", f64::cos),
    ("tan", f64::tan),
    ("ln", f64::ln),
    ("log", f64::log10),
];

/// A longer run of symbols is not read, which also bounds the parser's depth.
const MOST_TOKENS: usize = 120;

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[0-9]+(?:[.,][0-9]+)?|[a-z]+|[<>]=?|[^ §]"));

/// One side of a formula, or two with the relation between them.
struct Statement {
    /// Empty for an expression, or else `=`, `>` or `>=`.
    relation: &'static str,
    /// Of the expression, or of the larger side minus the smaller.
    values: [f64; 3],
    spelling: String,
}

pub(super) struct ExpectedFormula {
    statement: Statement,
    variables: String,
    /// The question's other ways to write the same thing, as in "Factorise x^2 - 1".
    given_spellings: Vec<String>,
    pub is_in_question: bool,
}

impl ExpectedFormula {
    pub(super) fn new(answer: &str, question: &str) -> Option<Self> {
        let answer = answer.trim_matches([' ', '.', '\n']);
        let words = TOKEN
            .find_iter(answer)
            .map(|it| it.as_str())
            .filter(|it| is_letters(it) && !is_name(it));
        let variables: String = words.filter(|word| word.len() <= 3).collect();
        let [tokens] = <[_; 1]>::try_from(runs(answer, &variables)).ok()?;
        let is_whole = tokens.concat() == answer.replace([' ', '§'], "");
        let is_mathematics = answer.starts_with(|c: char| c.is_ascii_digit())
            || answer.contains(|c| "+*/^=<>(".contains(c));
        if !is_whole || !(is_mathematics || answer.contains(" - ")) {
            return None;
        }
        let statement = match tokens.as_slice() {
            // In `y = 2x + 1`, the right side is the answer by itself.
            [_, "=", right @ ..] => statements(right).pop(),
            all => statements(all).pop(),
        }?;
        let mut expected =
            Self { statement, variables, given_spellings: Vec::new(), is_in_question: false };
        let (own, others) = expected
            .spellings_in(question)
            .partition::<Vec<_>, _>(|it| *it == expected.statement.spelling);
        (expected.is_in_question, expected.given_spellings) = (!own.is_empty(), others);
        Some(expected)
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        self.spellings_in(text).any(|it| !self.given_spellings.contains(&it))
    }

    /// By the message's last formula. `None` if it has none, since it may give the answer in words.
    pub(super) fn final_value_in(&self, message: &str) -> Option<FinalValue> {
        let is_formula =
            |tokens: &Vec<&str>| tokens.len() > 1 && tokens.iter().any(|it| is_letters(it));
        let formulas = runs(message, &self.variables).into_iter().filter(is_formula);
        let last = formulas.map(|tokens| statements(&tokens)).rfind(|it| !it.is_empty())?;
        let is_it = |it: &Statement| {
            it.equals(&self.statement) && !self.given_spellings.contains(&it.spelling)
        };
        Some(if last.iter().any(is_it) { FinalValue::Expected } else { FinalValue::Another })
    }

    fn spellings_in(&self, text: &str) -> impl Iterator<Item = String> {
        let all: Vec<_> =
            runs(text, &self.variables).iter().flat_map(|tokens| statements(tokens)).collect();
        all.into_iter().filter(|it| it.equals(&self.statement)).map(|it| it.spelling)
    }
}

impl Statement {
    fn equals(&self, other: &Self) -> bool {
        let matches = |sign: f64| {
            self.values
                .iter()
                .zip(other.values)
                .all(|(a, b)| (a - sign * b).abs() <= 1e-9 * a.abs().max(1.0))
        };
        self.relation == other.relation && (matches(1.0) || (self.relation == "=" && matches(-1.0)))
    }
}

fn is_letters(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_lowercase())
}

fn is_name(token: &str) -> bool {
    token == "pi" || FUNCTIONS.iter().any(|(name, _)| *name == token)
}

fn is_relation(token: &str) -> bool {
    token.starts_with(['=', '<', '>'])
}

/// The stretches of `text` that have only numbers, signs and these variables, as tokens.
fn runs<'t>(text: &'t str, variables: &str) -> Vec<Vec<&'t str>> {
    let mut runs = vec![Vec::new()];
    for token in TOKEN.find_iter(text).map(|found| found.as_str()) {
        let is_symbol = token.starts_with(|c: char| c.is_ascii_digit() || "+-*/^()=<>".contains(c));
        match runs.last_mut() {
            Some(run) if is_symbol || is_name(token) => run.push(token),
            Some(run) if token.len() <= 3 && token.chars().all(|c| variables.contains(c)) => {
                run.extend(token.matches(|_| true));
            }
            _ => runs.push(Vec::new()),
        }
    }
    runs.retain(|run| (1..=MOST_TOKENS).contains(&run.len()));
    runs
}

/// Each side of a run, and after them each relation between two neighbours.
fn statements(tokens: &[&str]) -> Vec<Statement> {
    let side = |tokens: &[&str]| {
        let values = [1, 2, 3].map(|point| evaluate(tokens, point));
        let spelling = tokens.concat().replace(['(', ')', '*'], "");
        values.iter().all(|it| it.is_finite()).then_some(Statement {
            relation: "",
            values,
            spelling,
        })
    };
    let sides: Vec<_> = tokens.split(|it| is_relation(it)).map(side).collect();
    let signs = tokens.iter().filter(|it| is_relation(it));
    let relate = |(pair, sign): (&[Option<Statement>], &&str)| {
        let [Some(left), Some(right)] = pair else { return None };
        let (relation, direction) = match *sign {
            "=" => ("=", 1.0),
            ">" => (">", 1.0),
            ">=" => (">=", 1.0),
            "<" => (">", -1.0),
            _ => (">=", -1.0),
        };
        let mut values = left.values;
        values.iter_mut().zip(right.values).for_each(|(a, b)| *a = direction * (*a - b));
        Some(Statement {
            relation,
            values,
            spelling: [&left.spelling, *sign, &right.spelling].concat(),
        })
    };
    let relations: Vec<_> = sides.windows(2).zip(signs).filter_map(relate).collect();
    sides.into_iter().flatten().chain(relations).collect()
}

/// The value at one of the test points, or NaN if the tokens are no expression.
fn evaluate(tokens: &[&str], point: u8) -> f64 {
    // A formula may stand inside brackets that belong to the sentence.
    let excess = |of, over| {
        tokens.iter().filter(|it| **it == of).count()
            > tokens.iter().filter(|it| **it == over).count()
    };
    let tokens = match tokens {
        ["(", rest @ ..] if excess("(", ")") => rest,
        [rest @ .., ")"] if excess(")", "(") => rest,
        [rest @ .., "("] | [")", rest @ ..] => rest,
        all => all,
    };
    let mut parser = Parser { tokens: tokens.iter().copied().peekable(), point };
    parser.sum().filter(|_| parser.tokens.peek().is_none()).unwrap_or(f64::NAN)
}

/// By recursive descent. It is our own because no library takes `2x(x + 1)` as a product.
struct Parser<I: Iterator> {
    tokens: Peekable<I>,
    point: u8,
}

impl<'t, I: Iterator<Item = &'t str>> Parser<I> {
    fn sum(&mut self) -> Option<f64> {
        let mut value = self.product()?;
        while let Some(sign) = self.tokens.next_if(|it| ["+", "-"].contains(it)) {
            value += if sign == "+" { self.product()? } else { -self.product()? };
        }
        Some(value)
    }

    fn product(&mut self) -> Option<f64> {
        let mut value = self.power()?;
        while self.tokens.peek().is_some_and(|it| !["+", "-", ")"].contains(it)) {
            let is_division = self.tokens.next_if(|it| ["*", "/"].contains(it)) == Some("/");
            value *= if is_division { self.power()?.recip() } else { self.power()? };
        }
        Some(value)
    }

    fn power(&mut self) -> Option<f64> {
        let base = match self.tokens.next()? {
            "-" => return self.power().map(|it| -it),
            "(" => self.sum().filter(|_| self.tokens.next() == Some(")"))?,
            "pi" => std::f64::consts::PI,
            name if is_name(name) => FUNCTIONS.iter().find(|(it, _)| *it == name)?.1(self.power()?),
            // Any values will do that are positive, unrelated, and differ from letter to letter.
            letter if is_letters(letter) => {
                let seed = f64::from(letter.bytes().next()?) * f64::from(self.point);
                2.0 + seed.sin() + f64::from(self.point * self.point)
            }
            number => number.replace(',', ".").parse().ok()?,
        };
        Some(if self.tokens.next_if_eq(&"^").is_some() { base.powf(self.power()?) } else { base })
    }
}
