//! What went wrong in reading input, and where.

use std::fmt::Display;

use crate::domain::{Error, Named, named_enum, phrase};

named_enum! {
    /// What a field takes. Its name carries it through serde's `Error::custom`.
    pub(super) enum ExpectedType {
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
enum FieldProblem {
    Missing,
    Takes(ExpectedType),
    TakesOneOf(&'static [&'static str]),
    /// In serde's own words, for a type that has no lenient form.
    Other(String),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum PathSegment {
    Field(&'static str),
    Item(usize),
}

#[derive(Debug, thiserror::Error)]
#[error("{problem:?} at {path:?}")]
pub(super) struct InputError {
    problem: FieldProblem,
    /// From the outermost field inwards.
    path: Vec<PathSegment>,
}

impl InputError {
    fn new(problem: FieldProblem) -> Self {
        Self { problem, path: Vec::new() }
    }

    pub(super) fn inside(mut self, step: PathSegment) -> Self {
        self.path.insert(0, step);
        self
    }

    /// A JSON pointer to the field. `None` inside a list, so that a long one is read only once.
    pub(super) fn pointer(&self) -> Option<String> {
        let part = |step: &PathSegment| match step {
            PathSegment::Field(name) => Some(format!("/{name}")),
            PathSegment::Item(_) => None,
        };
        self.path.iter().map(part).collect()
    }

    /// Taken as absent, a blank session id would widen a request to every session.
    pub(super) fn allows_blank(&self) -> bool {
        !matches!(self.problem, FieldProblem::Takes(ExpectedType::SessionId))
    }

    pub(super) fn explain(self, parent: Option<&'static str>) -> Error {
        let steps = parent.map(PathSegment::Field).into_iter().chain(self.path);
        let path: String = steps.map(|step| step.to_string()).collect();
        let field = path.strip_prefix('.').unwrap_or("body");
        Error::invalid(match self.problem {
            FieldProblem::Missing => phrase!("field-missing", field = field),
            FieldProblem::Takes(ExpectedType::Text) => phrase!("takes-text", field = field),
            FieldProblem::Takes(ExpectedType::WholeNumber) => phrase!("takes-count", field = field),
            FieldProblem::Takes(ExpectedType::Number) => phrase!("takes-number", field = field),
            FieldProblem::Takes(ExpectedType::List) => phrase!("takes-list", field = field),
            FieldProblem::Takes(ExpectedType::Object) => phrase!("takes-object", field = field),
            FieldProblem::Takes(ExpectedType::Time) => phrase!("takes-time", field = field),
            FieldProblem::Takes(ExpectedType::Uuid) => phrase!("takes-uuid", field = field),
            FieldProblem::Takes(ExpectedType::SessionId) => return Error::session_not_found(),
            FieldProblem::TakesOneOf(names) => {
                phrase!("takes-one-of", field = field, names = names.join(", "))
            }
            FieldProblem::Other(cause) => phrase!("field-unreadable", field = field, cause = cause),
        })
    }
}

impl Display for PathSegment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Field(name) => write!(f, ".{name}"),
            Self::Item(index) => write!(f, "[{index}]"),
        }
    }
}

impl From<ExpectedType> for InputError {
    fn from(expected: ExpectedType) -> Self {
        Self::new(FieldProblem::Takes(expected))
    }
}

impl serde::de::Error for InputError {
    fn custom<T: Display>(cause: T) -> Self {
        let cause = cause.to_string();
        Self::new(
            ExpectedType::from_name(&cause).map_or(FieldProblem::Other(cause), FieldProblem::Takes),
        )
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(FieldProblem::Missing).inside(PathSegment::Field(name))
    }

    fn unknown_variant(_: &str, names: &'static [&'static str]) -> Self {
        Self::new(FieldProblem::TakesOneOf(names))
    }
}
