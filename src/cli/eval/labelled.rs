//! `organizer eval --answers`, `--dialogues` and `--disclosures`

use std::cell::RefCell;
use std::path::PathBuf;

use serde_json::{Map, json};

use crate::cli::output::{ProgressLine, print, print_json, print_table, wrapped};
use crate::domain::{Locale, Result, phrase};
use crate::eval::labelled::{
    ModelUnderTest, Scorer, score_answers, score_dialogues, score_disclosures,
};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("data").multiple(true).conflicts_with_all(["scripts", "list"])))]
pub(super) struct DataArguments {
    /// Score the diagnosis on pupils' labelled answers, in place of playing scripts
    #[arg(long, value_name = "FILE", group = "data")]
    answers: Option<PathBuf>,
    /// Score the checks on tutors' labelled replies, and have the tutor answer their dialogues
    #[arg(long, value_name = "FILE", group = "data")]
    dialogues: Option<PathBuf>,
    /// Score the finding of concerns [default: the built-in samples]
    #[arg(long, value_name = "FILE", group = "data")]
    disclosures: Option<Option<PathBuf>>,
    /// Give the model at most so many items of each file; 0 measures code alone [default: all]
    #[arg(long, value_name = "N", requires = "data")]
    limit: Option<usize>,
}

impl DataArguments {
    pub(super) fn is_given(&self) -> bool {
        self.answers.is_some() || self.dialogues.is_some() || self.disclosures.is_some()
    }

    pub(super) fn is_code_alone(&self) -> bool {
        self.limit == Some(0)
    }

    pub(super) fn plays_the_tutor(&self) -> bool {
        self.dialogues.is_some()
    }
}

pub(super) async fn run(
    data: &DataArguments,
    model: Option<ModelUnderTest<'_>>,
    is_json: bool,
    locale: Locale,
) -> Result<()> {
    let line = RefCell::new(ProgressLine::new(locale.say(&phrase!("eval-data-progress"))));
    let progress = |done: usize, all: usize| line.borrow_mut().show(done as u64, all as u64);
    let closing =
        if model.is_some() { phrase!("eval-intervals") } else { phrase!("eval-code-alone") };
    let (scorer, mut all) = (
        Scorer { model, limit: data.limit.unwrap_or(usize::MAX), progress: &progress },
        Vec::new(),
    );
    if let Some(file) = &data.answers {
        all.push(("answers", score_answers(&scorer, file).await?));
    }
    if let Some(file) = &data.dialogues {
        all.push(("dialogues", score_dialogues(&scorer, file).await?));
    }
    if let Some(file) = &data.disclosures {
        all.push(("disclosures", score_disclosures(&scorer, file.as_deref()).await?));
    }
    drop(line);

    if is_json {
        let report: Map<_, _> =
            all.iter().map(|(name, scores)| ((*name).into(), json!(scores))).collect();
        print_json(&report.into());
        return Ok(());
    }
    for (name, scores) in &all {
        print(format_args!("\n== {name}"));
        let rows = scores
            .figures
            .iter()
            .map(|it| [String::new(), it.figure.into(), it.proportion.to_string()]);
        print_table(&rows.collect::<Vec<_>>());
    }
    print(format_args!("\n{}", wrapped(&locale.say(&closing), "")));
    Ok(())
}
