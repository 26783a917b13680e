//! The Writer drafts the article. Its references, and the list of what is open, are the code's.

use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bench, Opinion, Sections, Specialist, Work, methodologist, structurer, works_in};
use crate::domain::text::pattern;
use crate::domain::{Agent, Artifact, phrase};
use crate::orchestrator::prompts::part;
use crate::orchestrator::research::literature::Publication;
use crate::orchestrator::{ModelError, Part, Tag};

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
    let (say, retracted) =
        (|words| bench.dossier.say(&words), bench.dossier.say(&phrase!("work-retracted")));
    let latest = |of: &Specialist| bench.artifacts().find(|artifact| artifact.kind == of.kind);
    let found = works_in(bench.dossier.artifacts_of(bench.plan.record.topic));
    let citable =
        found.iter().rev().map(|work| format!("{} {}", work.citation(&retracted), work.title));
    let (works, sources) = (Sections::default().lines(Tag::Works, citable), bench.sources());
    let Opinion::<Draft> { result: draft, conflict } = bench.ask(PROMPT, works, &sources).await?;

    // The works of the latest search that found any, and every other that the text cites.
    let body = without_references(&draft.body);
    let mut references = works_in(&bench.dossier.latest_artifacts(bench.plan.record.topic));
    references.extend(sources.cited_in_all(&body).into_iter().cloned());
    references.sort_by_key(|work| work.number);
    references.dedup_by_key(|work| work.number);

    let [question, method] = [&structurer::SPECIALIST, &methodologist::SPECIALIST].map(latest);
    let is_checked = method
        .is_some_and(|it| question.is_none_or(|question| question.turn_number < it.turn_number));
    let gaps = [
        body.trim().is_empty().then(|| phrase!("article-lacks-text")),
        question.is_none().then(|| phrase!("article-lacks-question")),
        (!is_checked).then(|| phrase!("article-lacks-method")),
        references.is_empty().then(|| phrase!("article-lacks-literature")),
    ];
    let article = Article {
        title: Some(draft.title)
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| say(phrase!("article-untitled"))),
        missing: gaps
            .into_iter()
            .flatten()
            .map(say)
            .chain(draft.missing)
            .filter(|it| !it.is_empty())
            .collect(),
        objections: method
            .map(|it| methodologist::objections(it, bench.dossier.locale()))
            .unwrap_or_default(),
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
    let mut list_level = None;
    let kept = body.lines().filter(|line| {
        let level = heading_level(line.trim());
        list_level.take_if(|of_list| level.is_some_and(|level| level <= *of_list));
        if REFERENCES.is_match(line) {
            list_level = level.or(Some(BOLD));
        }
        list_level.is_none()
    });
    kept.collect::<Vec<_>>().join("\n")
}

/// A line in bold serves as the lowest heading.
const BOLD: usize = 7;

fn heading_level(line: &str) -> Option<usize> {
    let hashes = line.chars().take_while(|c| *c == '#').count();
    Some(hashes)
        .filter(|count| *count > 0)
        .or((line.starts_with("**") && line.ends_with("**")).then_some(BOLD))
}

pub(in crate::orchestrator::research) fn is_whole_article(artifact: &Artifact) -> bool {
    let article = serde_json::from_value::<Article>(artifact.content.clone().into());
    artifact.kind == SPECIALIST.kind
        && article.is_ok_and(|it| it.missing.is_empty() && it.objections.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_models_own_references_are_dropped() {
        let kept = "## Sources\nLogs.\n**Method**\nCount.";
        assert_eq!(without_references(&format!("## References:\n### Articles\n- A\n{kept}")), kept);
        assert_eq!(without_references("**Literature cited**\n- A\n**End**"), "**End**");
    }
}
