//! What went wrong in reading input, and where.

use std::fmt::Display;

use crate::domain::{Error, Named, named_enum, phrase};

named_enum! {
    /// What a field takes. Its name carries it through serde's `Error::custom`.
    pub(super) enum Expected {
        Text = "text",
        WholeNumber = "a whole number",
        Number = "a number",
        List = "a list",
        Object = "an object",
        Time = "a time",
        Uuid = "a UUID",
        SessionId = "a session's id",
    }
}

#[derive(Debug)]
enum Problem {
    Missing,
    Takes(Expected),
    TakesOneOf(&'static [&'static str]),
    /// In serde's own words, for a type that has no lenient form.
    Other(String),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Step {
    Field(&'static str),
    Item(usize),
}

#[derive(Debug, thiserror::Error)]
#[error("{problem:?} at {path:?}")]
pub(super) struct InputError {
    problem: Problem,
    /// From the outermost field inwards.
    path: Vec<Step>,
}

impl InputError {
    fn new(problem: Problem) -> Self {
        Self { problem, path: Vec::new() }
    }

    pub(super) fn inside(mut self, step: Step) -> Self {
        self.path.insert(0, step);
        self
    }

    /// A JSON pointer to the field. `None` inside a list, so that a long one is read only once.
    pub(super) fn pointer(&self) -> Option<String> {
        let part = |step: &Step| match step {
            Step::Field(name) => Some(format!("/{name}")),
            Step::Item(_) => None,
        };
        self.path.iter().map(part).collect()
    }

    /// Taken as absent, a blank session id would widen a request to every session.
    pub(super) fn allows_blank(&self) -> bool {
        !matches!(self.problem, Problem::Takes(Expected::SessionId))
    }

    pub(super) fn explain(self, parent: Option<&'static str>) -> Error {
        let steps = parent.map(Step::Field).into_iter().chain(self.path);
        let path: String = steps.map(|step| step.to_string()).collect();
        let field = path.strip_prefix('.').unwrap_or("body");
        Error::invalid(match self.problem {
            Problem::Missing => phrase!("field-missing", field = field),
            Problem::Takes(Expected::Text) => phrase!("takes-text", field = field),
            Problem::Takes(Expected::WholeNumber) => phrase!("takes-count", field = field),
            Problem::Takes(Expected::Number) => phrase!("takes-number", field = field),
            Problem::Takes(Expected::List) => phrase!("takes-list", field = field),
            Problem::Takes(Expected::Object) => phrase!("takes-object", field = field),
            Problem::Takes(Expected::Time) => phrase!("takes-time", field = field),
            Problem::Takes(Expected::Uuid) => phrase!("takes-uuid", field = field),
            Problem::Takes(Expected::SessionId) => return Error::session_not_found(),
            Problem::TakesOneOf(names) => {
                phrase!("takes-one-of", field = field, names = names.join(", "))
            }
            Problem::Other(cause) => phrase!("field-unreadable", field = field, cause = cause),
        })
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Field(name) => write!(f, ".{name}"),
            Self::Item(index) => write!(f, "[{index}]"),
        }
    }
}

impl From<Expected> for InputError {
    fn from(expected: Expected) -> Self {
        Self::new(Problem::Takes(expected))
    }
}

impl serde::de::Error for InputError {
    fn custom<T: Display>(cause: T) -> Self {
        let cause = cause.to_string();
        Self::new(Expected::from_name(&cause).map_or(Problem::Other(cause), Problem::Takes))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(Problem::Missing).inside(Step::Field(name))
    }

    fn unknown_variant(_: &str, names: &'static [&'static str]) -> Self {
        Self::new(Problem::TakesOneOf(names))
    }
}
