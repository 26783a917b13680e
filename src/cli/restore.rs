//! `organizer restore`

use std::path::PathBuf;

use super::output::{self, ProgressLine, print, visible};
use crate::admin::restore::{ChangesSinceBackup, PreparedRestore, ReplacedDatabase, RestoreResult};
use crate::config::Config;
use crate::domain::{ApiKey, Error, Phrase, Result, phrase};

#[derive(clap::Args)]
pub(super) struct RestoreArguments {
    /// What `organizer backup` wrote
    file: PathBuf,
    /// Also erase the sessions and revoke the keys that were erased and revoked since the backup.
    /// Without this, where there are any, only list them
    #[arg(long)]
    yes: bool,
}

pub(super) async fn run(
    config: &Config,
    RestoreArguments { file, yes }: RestoreArguments,
) -> Result<()> {
    // The log would tell of migrations that are only tried, and taken back.
    super::logger::limit_unless_verbose(log::LevelFilter::Warn);
    let say = |phrase| print(visible(&config.locale.say(&phrase)));
    let (settings, backup) = (config.clone(), file.clone());
    let prepare = move || PreparedRestore::prepare(settings, &backup);
    let restore = with_progress(config, phrase!("restore-checking"), prepare).await?;

    let mut has_repeats = false;
    match &restore.replaced {
        ReplacedDatabase::Missing => say(phrase!("restore-nothing-replaced")),
        ReplacedDatabase::Unreadable(cause) => say(phrase!("restore-unreadable", cause = cause)),
        ReplacedDatabase::Read(changes) => {
            describe(changes, config);
            has_repeats = changes.erases_anything() || !changes.revoked_keys.is_empty();
        }
    }
    if has_repeats && !yes {
        return Err(Error::invalid(phrase!("restore-needs-yes")));
    }

    let finish = with_progress(config, phrase!("restore-progress"), || restore.finish());
    let RestoreResult { sessions, kept } = finish.await?;
    let database = config.sqlite_file();
    say(phrase!(
        "restore-done",
        file = file.display(),
        database = database.display(),
        count = sessions
    ));
    if has_repeats {
        say(phrase!("restore-repeated"));
    }
    if let Some(kept) = kept {
        say(phrase!("restore-kept", file = kept.display()));
    }
    say(phrase!("restore-next"));
    Ok(())
}

async fn with_progress<T: Send + 'static>(
    config: &Config,
    label: Phrase,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let done = ProgressLine::during(config.locale.say(&label), tokio::task::spawn_blocking(work));
    done.await.map_err(Error::internal)?
}

fn describe(changes: &ChangesSinceBackup, config: &Config) {
    let (say, time) = (|phrase| config.locale.say(&phrase), |at| output::time(Some(at), config));
    let list = |heading, lines: Vec<String>| output::print_list(&say(heading), lines);
    let keys = |keys: &[ApiKey]| {
        let line = |key: &ApiKey| {
            format!("{}  {}  {}", key.id, key.role, key.name.as_deref().unwrap_or_default())
        };
        keys.iter().map(line).collect()
    };
    let sessions = changes.erased_sessions.iter().map(|(id, at)| format!("{id}  {}", time(*at)));
    list(phrase!("restore-erased-sessions"), sessions.collect());
    if !changes.erased_people.is_empty() {
        print(say(phrase!("restore-erased-people", count = changes.erased_people.len())));
    }
    if !changes.expired.erased_again.is_empty() {
        print(say(phrase!("restore-expired", count = changes.expired.erased_again.len())));
    }
    if changes.expired.returning > 0 {
        print(say(phrase!("restore-returning", count = changes.expired.returning)));
    }
    list(phrase!("restore-revoked-keys"), keys(&changes.revoked_keys));
    list(phrase!("restore-lost-keys"), keys(&changes.lost_keys));
    if let Err(cause) = &changes.audit_log {
        print(say(phrase!("restore-audit-log-unreadable", cause = cause)));
    }
    match &changes.interventions {
        Ok(interventions) => {
            let lines = interventions.iter().map(|one| {
                let what = match one.cancelled {
                    Some(place) => phrase!("restore-was-cancelled", place = place),
                    None => phrase!("restore-was-corrected"),
                };
                format!("{}  {}  {}", one.session, time(one.at), say(what))
            });
            list(phrase!("restore-interventions"), lines.collect());
        }
        Err(cause) => print(say(phrase!("restore-timeline-unreadable", cause = cause))),
    }
}
