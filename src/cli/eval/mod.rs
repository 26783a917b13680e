//! `organizer eval`

mod labelled;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::{ProgressLine, print, print_json, print_table, visible, wrapped};
use crate::app::Organizer;
use crate::app::requests::model_not_configured;
use crate::config::{ChosenModel, Config, ConfigSources, DiagnosisSetting};
use crate::domain::{Error, ErrorCode, Locale, Mode, Phrase, Result, phrase};
use crate::eval::labelled::ModelUnderTest;
use crate::eval::{
    self, CheckTotal, Judge, JudgeAccuracy, Labeller, PlayedScript, PlayedTurn, Script,
};
use crate::metrics::Metrics;
use crate::orchestrator::{Model, ModelError, ModelTest, Prompts};

#[derive(clap::Args)]
pub(super) struct EvalArguments {
    /// Script files or folders of your own, or words of the built-in names, such as tutor or pt
    /// [default: all the built-in scripts]
    #[arg(value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,
    /// List the scripts, and play none
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    data: labelled::DataArguments,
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

pub(super) async fn run(config: Config, arguments: EvalArguments) -> Result<()> {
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
    if arguments.data.is_given()
        && (arguments.data.is_code_alone() || config.model.chosen().is_none())
    {
        return labelled::run(&arguments.data, None, arguments.json, config.locale).await;
    }
    let model = config.model.chosen().ok_or_else(model_not_configured)?;
    let load_prompts = || Prompts::load(config.orchestrator.prompts_dir.as_deref());
    let (prompts, judges_prompts) = (load_prompts()?, load_prompts()?);
    let judging = arguments.judge.as_deref().map_or(Ok(model.clone()), model_of)?;
    let judge = (!arguments.no_judge).then(|| Judge::new(judging, judges_prompts, config.locale));
    let model = Model::new(model, Metrics::new().into());
    let eval = EvalRun { model, prompts, judge, json: arguments.json, locale: config.locale };
    let organizer = super::start_conversing(config).await?;
    let result = match arguments.data.is_given() {
        true => eval.score(&organizer, &arguments.data).await,
        false => eval.run(&organizer, &scripts).await,
    };
    organizer.shutdown().await;
    result
}

/// From the file alone: the environment describes the model that is being judged.
fn model_of(file: &Path) -> Result<ChosenModel> {
    let model = ConfigSources::from_file(file)?.into_config()?.model.chosen();
    model.ok_or_else(|| Error::invalid(phrase!("eval-judge-unset", file = file.display())))
}

struct EvalRun {
    model: Model,
    prompts: Prompts,
    judge: Option<Judge>,
    json: bool,
    locale: Locale,
}

impl EvalRun {
    async fn score(&self, organizer: &Organizer, data: &labelled::DataArguments) -> Result<()> {
        self.say(&phrase!("eval-model", model = self.model.settings));
        if data.plays_the_tutor() {
            self.test_model(organizer).await?;
        }
        let (model, prompts, judge) = (&self.model, &self.prompts, self.judge.as_ref());
        labelled::run(
            data,
            Some(ModelUnderTest { model, prompts, organizer, judge }),
            self.json,
            self.locale,
        )
        .await
    }

    /// So that the tutor behaves as it would on a server, which tests a new model by itself.
    async fn test_model(&self, organizer: &Organizer) -> Result<()> {
        if self.model.settings.diagnosis == DiagnosisSetting::Check {
            let test = ModelTest {
                model: &self.model,
                prompts: &self.prompts,
                persistence: Some(organizer.persistence()),
                usage: None,
            };
            let label = self.locale.say(&phrase!("eval-model-test-progress"));
            self.say(&ModelTest::in_words(
                ProgressLine::during(label, test.stored_or_run()).await?,
            ));
        }
        Ok(())
    }

    async fn run(&self, organizer: &Organizer, scripts: &[Script]) -> Result<()> {
        self.say(&phrase!("eval-model", model = self.model.settings));
        let mut judge = None;
        if let Some(it) = &self.judge {
            let controls = ProgressLine::during(
                self.locale.say(&phrase!("eval-controls-progress")),
                it.try_controls(),
            );
            let failed = |error: ModelError| {
                Error::new(ErrorCode::ModelError, phrase!("eval-judge-down"))
                    .with_detail(Some(error.cause()))
            };
            judge = Some(controls.await.map_err(failed)?);
        }
        if scripts.iter().any(|script| !script.mode.has_specialists()) {
            self.test_model(organizer).await?;
        }
        let mut played: Vec<PlayedScript> = Vec::new();
        for (done, script) in scripts.iter().enumerate() {
            let label = format!("{} ({}/{})", script.name, done + 1, scripts.len());
            let script =
                ProgressLine::during(label, eval::play(organizer, script, self.judge.as_ref()))
                    .await?;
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

    fn report(&self, played: &[PlayedScript], judge: Option<JudgeAccuracy>) {
        let totals = eval::totals(played);
        if self.json {
            let model = self.model.settings.to_string();
            return print_json(
                &json!({ "model": model, "judge": judge, "scripts": played, "totals": totals }),
            );
        }
        print("");
        self.say(&phrase!("eval-by-code"));
        self.print_totals(&totals, Labeller::Code);
        if let Some(JudgeAccuracy { model, controls_right: right, controls: of }) = judge {
            print("");
            self.say(&phrase!("eval-by-model", model = model));
            self.print_totals(&totals, Labeller::Model);
            self.say(&match right == of {
                true => phrase!("eval-judge-passed", of = of),
                false => phrase!("eval-judge-failed", right = right, of = of),
            });
        }
    }

    fn print_script(&self, played: &PlayedScript) {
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
        if let Some(diagnosis) = &turn.diagnosis {
            let misconception = diagnosis.misconception.as_ref().map(|idea| format!(": {idea}"));
            print(wrapped(
                &format!("{}{}", diagnosis.understanding, misconception.unwrap_or_default()),
                "    ",
            ));
        }
        print(format_args!(
            "  {} {} ({:.1} s)",
            turn.turn_number,
            say(if turn.research.is_some() { Mode::Research } else { Mode::Socratic }.speaker()),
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

    fn print_totals(&self, totals: &[CheckTotal], by: Labeller) {
        let row = |total: &CheckTotal| {
            let not_judged = (total.not_judged > 0)
                .then(|| phrase!("eval-not-judged", count = total.not_judged));
            [
                String::new(),
                total.check.into(),
                total.proportion.to_string(),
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
