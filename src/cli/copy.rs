//! `organizer copy`

use super::output::{ProgressLine, print};
use crate::admin;
use crate::config::{Config, DatabaseUrl};
use crate::domain::{Error, Result, phrase};

pub(super) async fn run(config: &Config, to: &str) -> Result<()> {
    // The log would tell of migrations that are only tried, and taken back.
    super::logger::limit_unless_verbose(log::LevelFilter::Warn);
    let target =
        DatabaseUrl::parse(to.trim()).ok_or_else(|| Error::invalid(phrase!("copy-takes-url")))?;
    let (settings, database) = (config.clone(), target.masked());
    let mut progress = ProgressLine::new(config.locale.say(&phrase!("copy-progress")));
    let copy = move || admin::copy(&settings, &target, |done, total| progress.show(done, total));
    let (tables, rows) = tokio::task::spawn_blocking(copy).await.map_err(Error::internal)??;
    let file = config.sqlite_file();
    print(config.locale.say(&phrase!(
        "copy-done",
        rows = rows,
        tables = tables,
        database = database
    )));
    print(config.locale.say(&phrase!("copy-next", file = file.display())));
    Ok(())
}
