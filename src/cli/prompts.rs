//! `organizer prompts`

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::output::{print, tell};
use crate::domain::{Error, Locale, Result, phrase};
use crate::orchestrator::PromptFile;

/// Writes the built-in prompts that `folder` lacks.
pub(super) fn run(folder: &Path, locale: Locale) -> Result<()> {
    let unwritable = |cause: io::Error| {
        Error::invalid(phrase!("file-unwritable", file = folder.display(), cause = cause))
    };
    fs::create_dir_all(folder).map_err(unwritable)?;
    for part in PromptFile::ALL {
        let path = folder.join(part.file);
        match OpenOptions::new().write(true).create_new(true).open(&path) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => continue,
            file => file
                .and_then(|mut file| file.write_all(part.built_in.as_bytes()))
                .map_err(unwritable)?,
        }
        print(path.display());
    }
    tell(locale.say(&phrase!("prompts-written", folder = folder.display())));
    Ok(())
}
