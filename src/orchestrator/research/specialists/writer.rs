//! The Writer drafts the article. Its references, and the list of what is open, are the code's.

use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bench, Opinion, Sections, Specialist, Work, methodologist, structurer, works_in};
use crate::domain::text::pattern;
use crate::domain::{Agent, Artifact, phrase};
use crate::orchestrator::prompts::part;
use crate::orchestrator::research::literature::Work as Found;
use crate::orchestrator::{ModelError, Part, Tag};

const PROMPT: Part = part!("writer.txt");

pub(super) const SPECIALIST: Specialist = Specialist {
    agent: Agent("writer"),
    kind: "article",
    purpose: "draft the article from all that has been worked out",
    prompts: &[PROMPT],
    work: |bench| Box::pin(work(bench)),
};

/// A heading for references, in any of the ways that a model marks one.
static REFERENCES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^[#*_\s\d.]*(?:references?|bibliography|works cited|sources|refer[eê]ncias(?: bibliogr[aá]ficas)?|bibliografia)[*_:\s]*$",
    )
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
    references: Vec<Found>,
}

async fn work(bench: Bench<'_>) -> Result<Work, ModelError> {
    let (say, retracted) =
        (|words| bench.dossier.say(&words), bench.dossier.say(&phrase!("work-retracted")));
    let latest = |of: &Specialist| bench.artifacts().find(|artifact| artifact.kind == of.kind);
    // A later search that failed takes nothing away from an earlier one.
    let references =
        bench.artifacts().map(works_in).find(|works| !works.is_empty()).unwrap_or_default();
    let citable =
        references.iter().map(|work| format!("{} {}", work.citation(&retracted), work.title));
    let (works, sources) =
        (Sections::default().lines(Tag::Works, citable), bench.sources().with(&references));
    let Opinion::<Draft> { result: draft, conflict } = bench.ask(PROMPT, works, &sources).await?;

    let (body, method) = (without_references(&draft.body), latest(&methodologist::SPECIALIST));
    let gaps = [
        body.trim().is_empty().then(|| phrase!("article-lacks-text")),
        latest(&structurer::SPECIALIST).is_none().then(|| phrase!("article-lacks-question")),
        method.is_none().then(|| phrase!("article-lacks-method")),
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

/// Drops the model's own list, up to its next heading.
fn without_references(body: &str) -> String {
    let mut is_in_list = false;
    let kept = body.lines().filter(|line| {
        is_in_list = REFERENCES.is_match(line) || (is_in_list && !line.starts_with('#'));
        !is_in_list
    });
    kept.collect::<Vec<_>>().join("\n")
}

pub(in crate::orchestrator::research) fn is_whole_article(artifact: &Artifact) -> bool {
    let article = serde_json::from_value::<Article>(artifact.content.clone().into());
    artifact.kind == SPECIALIST.kind
        && article.is_ok_and(|it| it.missing.is_empty() && it.objections.is_empty())
}
