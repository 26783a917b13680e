//! The pages' words. Each page has a catalogue of its own, which it gets as JSON in every language.
//! A large one is in several files, as `class.en.ftl` and `class.form.en.ftl`.
//!
//! An entry is a text, a pattern, or a group of attributes. A pattern is a list of texts, of
//! `{variable}`, and of `{variable, plural: {one: …, other: …}}`.

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use serde_json::{Map, Value, json};

use super::files::CatalogueFiles;
use crate::domain::Locale;

impl Locale {
    /// The words of the page in the folder `page`, by their ids. `None` if it has no catalogue.
    pub(crate) fn page_words(self, page: &str) -> Option<Map<String, Value>> {
        let (start, end) = (format!("pages/{page}."), format!(".{self}.ftl"));
        let files =
            CatalogueFiles::iter().filter(|it| it.starts_with(&start) && it.ends_with(&end));
        let file =
            files.filter_map(|it| CatalogueFiles::text(&it)).reduce(|all, next| all + &next)?;
        let resource = fluent_syntax::parser::parse(file.as_str()).ok()?;
        let entries = resource.body.iter().filter_map(|entry| {
            let Entry::Message(message) = entry else { return None };
            let group = message.attributes.iter().map(|it| (it.id.name, as_json(&it.value)));
            Some((
                message.id.name.into(),
                message.value.as_ref().map_or_else(|| group.collect(), as_json),
            ))
        });
        Some(entries.collect())
    }
}

fn as_json(pattern: &Pattern<&str>) -> Value {
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => json!(value),
        PatternElement::Placeable { expression: Expression::Inline(inline) } => variable(inline),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            let forms = variants.iter().map(|variant| {
                let (VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name }) =
                    variant.key;
                (name, as_json(&variant.value))
            });
            json!({ "variable": variable(selector).get("variable"), "plural": forms.collect::<Value>() })
        }
    };
    match pattern.elements.as_slice() {
        [text @ PatternElement::TextElement { .. }] => part(text),
        elements => elements.iter().map(part).collect(),
    }
}

fn variable(expression: &InlineExpression<&str>) -> Value {
    match expression {
        InlineExpression::VariableReference { id } => json!({ "variable": id.name }),
        _ => Value::Null,
    }
}
