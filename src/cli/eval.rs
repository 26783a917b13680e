//! `organizer eval`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::{Progress, print, print_json, print_table, visible, wrapped};
use crate::app::Organizer;
use crate::app::requests::model_not_configured;
use crate::config::{ChosenModel, Config, Sources};
use crate::domain::{Error, ErrorCode, Locale, Phrase, Result, phrase};
use crate::eval::{self, Controls, Judge, Labeller, Played, PlayedTurn, Script, Total};
use crate::orchestrator::{ModelError, Prompts};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Script files or folders of your own, or words of the built-in names, such as tutor or pt
    /// [default: all the built-in scripts]
    #[arg(value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,
    /// List the scripts, and play none
    #[arg(long)]
    list: bool,
    /// A settings file whose [model] judges the replies [default: the model itself]
    #[arg(long, value_name = "FILE")]
    judge: Option<PathBuf>,
    /// Make only the checks that code can make
    #[arg(long, conflicts_with = "judge")]
    no_judge: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) async fn run(config: Config, arguments: Arguments) -> Result<()> {
    let scripts = Script::find(&arguments.scripts)?;
    if arguments.list {
        let rows: Vec<_> =
            scripts.iter().map(|it| [it.name.clone(), it.opening().into()]).collect();
        match arguments.json {
            true => print_json(
                &rows.iter().map(|[name, it]| json!({ "script": name, "opening": it })).collect(),
            ),
            false => print_table(&rows),
        }
        return Ok(());
    }
    let model = config.model.chosen().ok_or_else(model_not_configured)?;
    let prompts = Prompts::load(config.orchestrator.prompts_dir.as_deref())?;
    let judging = arguments.judge.as_deref().map_or(Ok(model.clone()), model_of)?;
    let judge = (!arguments.no_judge).then(|| Judge::new(judging, prompts, config.locale));
    let eval = Eval { model, judge, json: arguments.json, locale: config.locale };
    let organizer = super::start_conversing(config).await?;
    let result = eval.run(&organizer, &scripts).await;
    organizer.shutdown().await;
    result
}

/// From the file alone: the environment describes the model that is being judged.
fn model_of(file: &Path) -> Result<ChosenModel> {
    let model = Sources::from_file(file)?.into_config()?.model.chosen();
    model.ok_or_else(|| Error::invalid(phrase!("eval-judge-unset", file = file.display())))
}

struct Eval {
    model: ChosenModel,
    judge: Option<Judge>,
    json: bool,
    locale: Locale,
}

impl Eval {
    async fn run(&self, organizer: &Organizer, scripts: &[Script]) -> Result<()> {
        self.say(&phrase!("eval-model", model = self.model));
        let mut judge = None;
        if let Some(it) = &self.judge {
            let controls = Progress::during(
                self.locale.say(&phrase!("eval-controls-progress")),
                it.try_controls(),
            );
            let failed = |error: ModelError| {
                Error::new(ErrorCode::ModelError, phrase!("eval-judge-down"))
                    .with_detail(Some(error.cause()))
            };
            judge = Some(controls.await.map_err(failed)?);
        }
        let mut played: Vec<Played> = Vec::new();
        for (done, script) in scripts.iter().enumerate() {
            let label = format!("{} ({}/{})", script.name, done + 1, scripts.len());
            let script =
                Progress::during(label, eval::play(organizer, script, self.judge.as_ref())).await?;
            if !self.json {
                self.print_script(&script);
            }
            // With a model that has never answered, the other scripts would only fail too.
            if let (Some(error), 0, []) = (&script.error, done, script.turns.as_slice()) {
                return Err(error.clone());
            }
            played.push(script);
        }

        self.report(&played, judge);
        match played.iter().filter(|script| script.error.is_some()).count() {
            0 => Ok(()),
            count => Err(Error::new(
                ErrorCode::ModelUnavailable,
                phrase!("eval-incomplete", count = count),
            )),
        }
    }

    fn report(&self, played: &[Played], judge: Option<Controls>) {
        let totals = eval::totals(played);
        if self.json {
            let model = self.model.to_string();
            return print_json(
                &json!({ "model": model, "judge": judge, "scripts": played, "totals": totals }),
            );
        }
        print("");
        self.say(&phrase!("eval-by-code"));
        self.print_totals(&totals, Labeller::Code);
        if let Some(Controls { model, controls_right: right, controls: of }) = judge {
            print("");
            self.say(&phrase!("eval-by-model", model = model));
            self.print_totals(&totals, Labeller::Model);
            self.say(&match right == of {
                true => phrase!("eval-judge-passed", of = of),
                false => phrase!("eval-judge-failed", right = right, of = of),
            });
        }
    }

    fn print_script(&self, played: &Played) {
        print(format_args!("\n== {}", visible(&played.script)));
        played.turns.iter().for_each(|turn| self.print_turn(turn));
        if let Some(error) = &played.error {
            print(wrapped(&self.locale.say(&phrase!("eval-script-failed", cause = error)), "  "));
        }
    }

    fn print_turn(&self, turn: &PlayedTurn) {
        let say = |phrase| self.locale.say(&phrase);
        print(format_args!("\n  {} {}", turn.turn_number, say(phrase!("transcript-student"))));
        print(wrapped(&turn.student, "      "));
        print(format_args!(
            "  {} {} ({:.1} s)",
            turn.turn_number,
            say(phrase!("transcript-tutor")),
            turn.seconds
        ));
        print(wrapped(&turn.reply, "      "));
        if let Some(research) = &turn.research {
            let agent = research
                .agent_call
                .as_ref()
                .map(|call| format!(" {}", call.agent))
                .unwrap_or_default();
            print(format_args!(
                "    {}{agent}; {}",
                research.next_step, research.focal_argument.intent
            ));
            research
                .artifact
                .iter()
                .for_each(|artifact| print(wrapped(artifact.markdown(), "          ")));
        }
        let failed = |by| {
            let failed =
                turn.checks.iter().filter(|it| it.labelled_by == by && it.passed == Some(false));
            Some(failed.map(|it| it.check).collect::<Vec<_>>().join(", "))
                .filter(|names| !names.is_empty())
        };
        let notes = [
            failed(Labeller::Code).map(|checks| phrase!("eval-failed-by-code", checks = checks)),
            failed(Labeller::Model).map(|checks| phrase!("eval-failed-by-model", checks = checks)),
            turn.judges_reason.as_ref().map(|reason| phrase!("eval-reason", reason = reason)),
        ];
        notes.into_iter().flatten().for_each(|note| print(wrapped(&say(note), "    ")));
    }

    fn print_totals(&self, totals: &[Total], by: Labeller) {
        let row = |total: &Total| {
            let not_judged = (total.not_judged > 0)
                .then(|| phrase!("eval-not-judged", count = total.not_judged));
            [
                String::new(),
                total.check.into(),
                format!("{}/{}", total.passed, total.passed + total.failed),
                not_judged.map(|words| self.locale.say(&words)).unwrap_or_default(),
            ]
        };
        print_table(
            &totals.iter().filter(|total| total.labelled_by == by).map(row).collect::<Vec<_>>(),
        );
    }

    fn say(&self, words: &Phrase) {
        if !self.json {
            print(wrapped(&self.locale.say(words), ""));
        }
    }
}
