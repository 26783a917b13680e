//! `organizer backup`

use std::path::Path;

use super::output::{ProgressLine, print};
use crate::admin;
use crate::app::Organizer;
use crate::domain::{Result, phrase};

pub(super) async fn run(organizer: &Organizer, file: &Path) -> Result<()> {
    let config = organizer.config();
    let mut progress = ProgressLine::new(config.locale.say(&phrase!("backup-progress")));
    let count =
        admin::backup(organizer, file, move |done, total| progress.show(done, total)).await?;
    let (from, file) = (config.sqlite_file(), file.display());
    print(config.locale.say(&phrase!(
        "backup-done",
        from = from.display(),
        file = file,
        count = count
    )));
    Ok(())
}
