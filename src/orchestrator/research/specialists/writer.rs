//! The Writer drafts the article. Its references, and the list of what is open, are the code's.

use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ArticleMaterial, PromptSections, Specialist, SpecialistContext, SpecialistOutput, WithConflict,
    methodologist,
};
use crate::domain::text::pattern;
use crate::domain::{Agent, Artifact, Locale, phrase};
use crate::markdown::verbatim;
use crate::orchestrator::research::literature::{Publication, works_in};
use crate::orchestrator::{ModelError, PromptFile, PromptTag};

pub(super) const SPECIALIST: Specialist = Specialist {
    agent: Agent("writer"),
    kind: Artifact::ARTICLE,
    purpose: "draft the article from all that has been worked out",
    work: |context| Box::pin(work(context)),
};

/// A heading for references, in any of the ways that a model marks one.
static REFERENCES: LazyLock<Regex> = LazyLock::new(|| {
    let names =
        r"references?(?: list)?|bibliography|(?:works|literature|sources) cited|further reading";
    let in_portuguese = r"refer[eê]ncias(?: bibliogr[aá]ficas)?|bibliografia|obras citadas";
    pattern(&format!(r"(?i)^[#*_\s\d.]*(?:{names}|{in_portuguese})[*_:\s]*$"))
});

#[derive(Serialize, Deserialize, JsonSchema)]
struct ArticleDraft {
    title: String,
    body: String,
    missing: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Article {
    title: String,
    missing: Vec<String>,
    objections: Vec<String>,
    references: Vec<Publication>,
}

async fn work(context: SpecialistContext<'_>) -> Result<SpecialistOutput, ModelError> {
    let (say, retracted) = (|words| context.say(&words), context.say(&phrase!("work-retracted")));
    let material = ArticleMaterial::of(context.record, context.research);
    let found = works_in(material.artifacts.iter().copied());
    let citable =
        found.iter().rev().map(|work| format!("{} {}", work.citation(&retracted), work.title));
    let more = PromptSections::default()
        .lines(PromptTag::Works, citable)
        .lines(PromptTag::NotNeeded, material.exemptions());
    let sources = context.sources();
    let WithConflict::<ArticleDraft> { result: draft, conflict } =
        context.ask(PromptFile::WRITER, more, &sources).await?;

    // The works of the latest search that found any, and every other that the text cites.
    let body = without_references(&draft.body);
    let mut references = works_in(&context.research.latest_artifacts(context.record));
    references.extend(sources.cited_in_all(&body).into_iter().cloned());
    references.sort_by_key(|work| work.number);
    references.dedup_by_key(|work| work.number);

    let lacks_text = body.trim().is_empty().then(|| phrase!("article-lacks-text"));
    let article = Article {
        title: Some(draft.title)
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| say(phrase!("article-untitled"))),
        missing: lacks_text
            .into_iter()
            .chain(material.gaps(!references.is_empty()))
            .map(say)
            .chain(draft.missing)
            .filter(|it| !it.is_empty())
            .collect(),
        objections: material.objections(context.research.locale()),
        references,
    };
    let page = context
        .page()
        .title(&article.title)
        .text(&body)
        .list(
            &phrase!("article-references"),
            article.references.iter().map(|it| it.reference(&retracted)),
        )
        .list(&phrase!("article-missing"), &article.missing)
        .list(&phrase!("article-objections"), &article.objections);
    Ok(SpecialistOutput::new(&article, page, conflict))
}

/// Drops the model's own list, up to the next heading that is not below its own.
fn without_references(body: &str) -> String {
    // A comment in code looks like a heading.
    let (prose, mut list_level, mut start) = (verbatim::masked(body, |_| false), None, 0);
    let kept = body.split_inclusive('\n').filter(|written| {
        let line = prose.get(start..start + written.len()).unwrap_or_default();
        start += written.len();
        let level = heading_level(line.trim());
        list_level.take_if(|of_list| level.is_some_and(|level| level <= *of_list));
        if REFERENCES.is_match(line) {
            list_level = level.or(Some(BOLD));
        }
        list_level.is_none()
    });
    kept.collect()
}

/// A line in bold serves as the lowest heading.
const BOLD: usize = 7;

fn heading_level(line: &str) -> Option<usize> {
    let hashes = line.chars().take_while(|c| *c == '#').count();
    Some(hashes)
        .filter(|count| *count > 0)
        .or((line.starts_with("**") && line.ends_with("**")).then_some(BOLD))
}

/// Whether the latest article lacks nothing, and no later work calls for another draft. A check that
/// approves and a search that finds nothing call for none.
pub(in crate::orchestrator::research) fn has_whole_article(
    material: &ArticleMaterial<'_>,
    locale: Locale,
) -> bool {
    let adds_nothing = |it: &Artifact| it.is_empty() || it.kind == methodologist::SPECIALIST.kind;
    let newest = material.artifacts.iter().rfind(|it| !adds_nothing(it));
    let article = newest.filter(|it| it.kind == SPECIALIST.kind);
    let article = article.and_then(|it| Article::deserialize(&it.content).ok());
    article.is_some_and(|it| {
        it.missing.is_empty()
            && it.objections.is_empty()
            && material.gaps(!it.references.is_empty()).is_empty()
            && material.objections(locale).is_empty()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_models_own_references_are_dropped() {
        let kept = "## Sources\nLogs.\n**Method**\nCount.";
        assert_eq!(without_references(&format!("## References:\n### Articles\n- A\n{kept}")), kept);
        assert_eq!(without_references("**Literature cited**\n- A\n**End**"), "**End**");
        let code = "```py\n# references\nx = y\n```\nSo.";
        assert_eq!(without_references(code), code);
    }
}
