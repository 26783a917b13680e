//! The Writer drafts the article. Its references, and the list of what is open, are the code's.

use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bench, Groundwork, Opinion, Sections, Specialist, Work, methodologist, works_in};
use crate::domain::text::pattern;
use crate::domain::{Agent, Artifact, Locale, phrase};
use crate::orchestrator::prompts::part;
use crate::orchestrator::research::literature::Publication;
use crate::orchestrator::{ModelError, Part, Tag, verbatim};

const PROMPT: Part = part!("writer.txt");

pub(super) const SPECIALIST: Specialist = Specialist {
    agent: Agent("writer"),
    kind: Artifact::ARTICLE,
    purpose: "draft the article from all that has been worked out",
    prompts: &[PROMPT],
    work: |bench| Box::pin(work(bench)),
};

/// A heading for references, in any of the ways that a model marks one.
static REFERENCES: LazyLock<Regex> = LazyLock::new(|| {
    let names =
        r"references?(?: list)?|bibliography|(?:works|literature|sources) cited|further reading";
    let in_portuguese = r"refer[eê]ncias(?: bibliogr[aá]ficas)?|bibliografia|obras citadas";
    pattern(&format!(r"(?i)^[#*_\s\d.]*(?:{names}|{in_portuguese})[*_:\s]*$"))
});

#[derive(Serialize, Deserialize, JsonSchema)]
struct Draft {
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

async fn work(bench: Bench<'_>) -> Result<Work, ModelError> {
    let (say, retracted) = (
        |words| bench.research_context.say(&words),
        bench.research_context.say(&phrase!("work-retracted")),
    );
    let groundwork = bench.plan.groundwork(bench.research_context);
    let found = works_in(groundwork.artifacts.iter().copied());
    let citable =
        found.iter().rev().map(|work| format!("{} {}", work.citation(&retracted), work.title));
    let more = Sections::default()
        .lines(Tag::Works, citable)
        .lines(Tag::NotNeeded, groundwork.exemptions());
    let sources = bench.sources();
    let Opinion::<Draft> { result: draft, conflict } = bench.ask(PROMPT, more, &sources).await?;

    // The works of the latest search that found any, and every other that the text cites.
    let body = without_references(&draft.body);
    let mut references = works_in(&bench.research_context.latest_artifacts(&bench.plan.record));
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
            .chain(groundwork.gaps(!references.is_empty()))
            .map(say)
            .chain(draft.missing)
            .filter(|it| !it.is_empty())
            .collect(),
        objections: groundwork.objections(bench.research_context.locale()),
        references,
    };
    let page = bench
        .page()
        .title(&article.title)
        .text(&body)
        .list(
            &phrase!("article-references"),
            article.references.iter().map(|it| it.reference(&retracted)),
        )
        .list(&phrase!("article-missing"), &article.missing)
        .list(&phrase!("article-objections"), &article.objections);
    Ok(Work::new(&article, page, conflict))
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
    groundwork: &Groundwork<'_>,
    locale: Locale,
) -> bool {
    let adds_nothing = |it: &Artifact| it.is_empty() || it.kind == methodologist::SPECIALIST.kind;
    let newest = groundwork.artifacts.iter().rfind(|it| !adds_nothing(it));
    let article = newest.filter(|it| it.kind == SPECIALIST.kind);
    let article = article.and_then(|it| Article::deserialize(&it.content).ok());
    article.is_some_and(|it| {
        it.missing.is_empty()
            && it.objections.is_empty()
            && groundwork.gaps(!it.references.is_empty()).is_empty()
            && groundwork.objections(locale).is_empty()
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
