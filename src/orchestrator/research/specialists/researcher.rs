//! The Researcher: keywords, a real search, and a synthesis of only what the search returned.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::{Bench, Opinion, Page, Sections, Specialist, Work};
use crate::domain::{Agent, Artifact, Locale, named_enum, phrase};
use crate::orchestrator::prompts::part;
use crate::orchestrator::research::literature::Publication;
use crate::orchestrator::{ModelError, Part, Tag};

const KEYWORDS_PROMPT: Part = part!("researcher-keywords.txt");
const PROMPT: Part = part!("researcher.txt");

pub(super) const SPECIALIST: Specialist = Specialist {
    agent: Agent("researcher"),
    kind: "literature",
    purpose: "search the published literature for what supports and what opposes the claim",
    prompts: &[KEYWORDS_PROMPT, PROMPT],
    work: |bench| Box::pin(work(bench)),
};

/// A work must have every word, so each one more finds fewer.
const MOST_WORDS: usize = 6;

named_enum! {
    enum Outcome {
        Found = "found",
        Empty = "empty",
        Failed = "failed",
        RateLimited = "rate_limited",
        Off = "off",
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Keywords {
    keywords: Vec<String>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
struct Synthesis {
    supporting: Vec<Finding>,
    opposing: Vec<Finding>,
    summary: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Finding {
    /// The work's number.
    work: i64,
    finding: String,
}

impl Finding {
    fn source<'a>(&self, works: &'a [Publication]) -> Option<&'a Publication> {
        works.iter().find(|work| usize::try_from(self.work) == Ok(work.number))
    }
}

#[derive(Serialize)]
struct Report {
    keywords: String,
    search: Outcome,
    works: Vec<Publication>,
    #[serde(flatten)]
    synthesis: Synthesis,
}

async fn work(bench: Bench<'_>) -> Result<Work, ModelError> {
    let keywords =
        if bench.research_context.can_search { keywords(bench).await? } else { String::new() };
    let (search, mut works) = search(bench, &keywords).await;
    Publication::number_all(&mut works, &works_in(&bench.research_context.artifacts));

    let mut report = Report { keywords, search, works, synthesis: Synthesis::default() };
    let mut conflict = None;
    if search == Outcome::Found {
        let retracted = bench.research_context.say(&phrase!("work-retracted"));
        let described = report
            .works
            .iter()
            .map(|it| format!("{} {}. {}", it.citation(&retracted), it.title, it.summary));
        let works = described.fold(Sections::default(), |works, it| works.text(Tag::Works, it));
        Opinion { result: report.synthesis, conflict } =
            bench.ask(PROMPT, works, &bench.sources().with(&report.works)).await?;
    }
    let caveat = caveat(&report, bench.research_context.locale());
    let page = page(bench, &report, caveat.as_deref());
    // The page keeps every finding. In the fields, a number always leads to one of `works`.
    for findings in [&mut report.synthesis.supporting, &mut report.synthesis.opposing] {
        findings.retain(|it| !it.finding.is_empty() && it.source(&report.works).is_some());
    }
    let mut work = Work { caveat, ..Work::new(&report, page, conflict) };
    work.content.insert(Artifact::IS_EMPTY.into(), report.works.is_empty().into());
    Ok(work)
}

async fn keywords(bench: Bench<'_>) -> Result<String, ModelError> {
    let Keywords { keywords } =
        bench.ask(KEYWORDS_PROMPT, Sections::default(), &bench.sources().for_labels()).await?;
    let candidates = [keywords.join(" ")];
    let candidates = candidates.iter().chain(&bench.plan.record.answer.focal_argument.subject);
    let words = candidates.map(|it| search_words(it)).find(|it| !it.is_empty());
    Ok(words.unwrap_or_else(|| search_words(&bench.research_context.conversation.latest.content)))
}

/// In lower case and without marks, so that none is one of OpenAlex's operators.
fn search_words(text: &str) -> String {
    let (text, mut words) = (text.to_lowercase(), Vec::new());
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        if !["", "and", "or", "not"].contains(&word)
            && !words.contains(&word)
            && word.len() <= 60
            && words.len() < MOST_WORDS
        {
            words.push(word);
        }
    }
    words.join(" ")
}

async fn search(bench: Bench<'_>, keywords: &str) -> (Outcome, Vec<Publication>) {
    if !bench.research_context.can_search {
        return (Outcome::Off, Vec::new());
    }
    // With no words, OpenAlex would list works on anything.
    if keywords.is_empty() {
        return (Outcome::Empty, Vec::new());
    }
    match bench.literature.search(keywords, (bench.call.deadline - Instant::now()) / 2).await {
        Ok(works) if works.is_empty() => (Outcome::Empty, works),
        Ok(works) => (Outcome::Found, works),
        Err(failure) => {
            let (session_id, cause) =
                (bench.research_context.session_id(), Locale::En.say(&failure.cause));
            log::warn!(session_id:%, cause; "literature_search_failed");
            (
                if failure.is_rate_limited { Outcome::RateLimited } else { Outcome::Failed },
                Vec::new(),
            )
        }
    }
}

/// No model is trusted to say that there is nothing.
fn caveat(report: &Report, locale: Locale) -> Option<String> {
    Some(locale.say(&match report.search {
        Outcome::Found => return None,
        Outcome::Empty => phrase!("search-empty", keywords = report.keywords),
        Outcome::Off => phrase!("search-off"),
        Outcome::Failed => phrase!("search-failed"),
        Outcome::RateLimited => phrase!("search-rate-limited"),
    }))
}

fn page(bench: Bench<'_>, report: &Report, caveat: Option<&str>) -> Page {
    let Report { keywords, works, synthesis, .. } = report;
    let retracted = bench.research_context.say(&phrase!("work-retracted"));
    let earlier = works_in(&bench.research_context.artifacts);
    let line = |it: &Finding| {
        let citation = match it.source(works).or(it.source(&earlier)) {
            Some(work) => work.citation(&retracted),
            None => bench.research_context.say(&phrase!("citation-left-out")),
        };
        (!it.finding.is_empty()).then(|| format!("{citation} {}", it.finding))
    };
    bench
        .page()
        .title(&bench.research_context.say(&phrase!("literature-title")))
        .text(caveat.unwrap_or(&synthesis.summary))
        .list(&phrase!("literature-supporting"), synthesis.supporting.iter().filter_map(line))
        .list(&phrase!("literature-opposing"), synthesis.opposing.iter().filter_map(line))
        .list(
            &phrase!("literature-works", keywords = keywords),
            works.iter().map(|it| it.reference(&retracted)),
        )
}

/// The works that these artifacts' searches found, each once and by its number.
pub(in crate::orchestrator::research) fn works_in<'a>(
    artifacts: impl IntoIterator<Item = &'a Artifact>,
) -> Vec<Publication> {
    let searches = artifacts.into_iter().filter(|artifact| artifact.kind == SPECIALIST.kind);
    let found = searches.filter_map(|artifact| {
        Vec::<Publication>::deserialize(artifact.content.get("works")?).ok()
    });
    // A later search may know of a retraction.
    let by_number: BTreeMap<_, _> = found.flatten().map(|work| (work.number, work)).collect();
    by_number.into_values().collect()
}
