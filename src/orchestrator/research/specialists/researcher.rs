//! The Researcher: keywords, a real search, and a synthesis of only what the search returned.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::{
    MarkdownBuilder, PromptSections, Specialist, SpecialistContext, SpecialistOutput, WithConflict,
};
use crate::domain::{Agent, Artifact, Locale, named_enum, phrase};
use crate::orchestrator::research::literature::Publication;
use crate::orchestrator::{ModelError, PromptFile, PromptTag};

pub(super) const SPECIALIST: Specialist = Specialist {
    agent: Agent("researcher"),
    kind: Artifact::LITERATURE,
    purpose: "search the published literature for what supports and what opposes the claim",
    work: |context| Box::pin(work(context)),
};

/// A work must have every word, so each one more finds fewer.
const MOST_WORDS: usize = 6;

named_enum! {
    enum SearchOutcome {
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
    supporting: Vec<WorkFinding>,
    opposing: Vec<WorkFinding>,
    summary: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct WorkFinding {
    /// The work's number.
    work: i64,
    finding: String,
}

impl WorkFinding {
    fn source<'a>(&self, works: &'a [Publication]) -> Option<&'a Publication> {
        works.iter().find(|work| usize::try_from(self.work) == Ok(work.number))
    }
}

#[derive(Serialize)]
struct LiteratureReport {
    keywords: String,
    search: SearchOutcome,
    works: Vec<Publication>,
    #[serde(flatten)]
    synthesis: Synthesis,
}

async fn work(context: SpecialistContext<'_>) -> Result<SpecialistOutput, ModelError> {
    let keywords =
        if context.research.can_search { keywords(context).await? } else { String::new() };
    let (search, mut works) = search(context, &keywords).await;
    Publication::number_all(&mut works, &context.research.works);

    let mut report = LiteratureReport { keywords, search, works, synthesis: Synthesis::default() };
    let mut conflict = None;
    if search == SearchOutcome::Found {
        let retracted = context.say(&phrase!("work-retracted"));
        let described = report
            .works
            .iter()
            .map(|it| format!("{} {}. {}", it.citation(&retracted), it.title, it.summary));
        let works =
            described.fold(PromptSections::default(), |works, it| works.text(PromptTag::Works, it));
        WithConflict { result: report.synthesis, conflict } = context
            .ask(PromptFile::RESEARCHER, works, &context.sources().with(&report.works))
            .await?;
    }
    let caveat = caveat(&report, context.research.locale());
    let page = page(context, &report, caveat.as_deref());
    // The page may cite an earlier search. In the fields, a number always leads to one of `works`.
    for findings in [&mut report.synthesis.supporting, &mut report.synthesis.opposing] {
        findings.retain(|it| !it.finding.is_empty() && it.source(&report.works).is_some());
    }
    let mut work = SpecialistOutput { caveat, ..SpecialistOutput::new(&report, page, conflict) };
    work.content.insert(Artifact::IS_EMPTY.into(), report.works.is_empty().into());
    Ok(work)
}

async fn keywords(context: SpecialistContext<'_>) -> Result<String, ModelError> {
    let Keywords { keywords } = context
        .ask_within(
            MOST_WORDS,
            PromptFile::RESEARCHER_KEYWORDS,
            PromptSections::default(),
            &context.sources().for_labels(),
        )
        .await?;
    let candidates = [keywords.join(" ")];
    let candidates = candidates.iter().chain(&context.record.answer.focal_argument.subject);
    let words = candidates.map(|it| search_words(it)).find(|it| !it.is_empty());
    Ok(words.unwrap_or_else(|| search_words(&context.research.conversation.latest.content)))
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

async fn search(
    context: SpecialistContext<'_>,
    keywords: &str,
) -> (SearchOutcome, Vec<Publication>) {
    if !context.research.can_search {
        return (SearchOutcome::Off, Vec::new());
    }
    // With no words, OpenAlex would list works on anything.
    if keywords.is_empty() {
        return (SearchOutcome::Empty, Vec::new());
    }
    match context.literature.search(keywords, (context.call.deadline - Instant::now()) / 2).await {
        Ok(works) if works.is_empty() => (SearchOutcome::Empty, works),
        Ok(works) => (SearchOutcome::Found, works),
        Err(failure) => {
            let (session_id, cause) =
                (context.research.session_id(), Locale::En.say(&failure.cause));
            log::warn!(session_id:%, cause; "literature_search_failed");
            (
                if failure.is_rate_limited {
                    SearchOutcome::RateLimited
                } else {
                    SearchOutcome::Failed
                },
                Vec::new(),
            )
        }
    }
}

/// No model is trusted to say that there is nothing.
fn caveat(report: &LiteratureReport, locale: Locale) -> Option<String> {
    Some(locale.say(&match report.search {
        SearchOutcome::Found => return None,
        SearchOutcome::Empty => phrase!("search-empty", keywords = report.keywords),
        SearchOutcome::Off => phrase!("search-off"),
        SearchOutcome::Failed => phrase!("search-failed"),
        SearchOutcome::RateLimited => phrase!("search-rate-limited"),
    }))
}

fn page(
    context: SpecialistContext<'_>,
    report: &LiteratureReport,
    caveat: Option<&str>,
) -> MarkdownBuilder {
    let LiteratureReport { keywords, works, synthesis, .. } = report;
    let retracted = context.say(&phrase!("work-retracted"));
    let earlier = &context.research.works;
    // A finding of no work is the model's invention.
    let line = |it: &WorkFinding| {
        let citation = it.source(works).or(it.source(earlier))?.citation(&retracted);
        (!it.finding.is_empty()).then(|| format!("{citation} {}", it.finding))
    };
    context
        .page()
        .title(&context.say(&phrase!("literature-title")))
        .text(caveat.unwrap_or(&synthesis.summary))
        .list(&phrase!("literature-supporting"), synthesis.supporting.iter().filter_map(line))
        .list(&phrase!("literature-opposing"), synthesis.opposing.iter().filter_map(line))
        .list(
            &phrase!("literature-works", keywords = keywords),
            works.iter().map(|it| it.reference(&retracted)),
        )
}
