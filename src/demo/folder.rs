//! Where a run keeps its database and transcripts.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::domain::{Error, Result, phrase};
use crate::files;

const FOLDER: &str = "organizer-demo";

/// `organizer-demo/run-1`, or the next that is free. So a run finds nothing that another has left
/// or is using, and has nothing to delete.
pub(crate) fn new_run_folder() -> Result<PathBuf> {
    create_in(Path::new(FOLDER)).map_err(|cause| {
        Error::invalid(phrase!("demo-folder-unusable", folder = FOLDER, cause = cause))
    })
}

fn create_in(parent: &Path) -> io::Result<PathBuf> {
    files::create_private_folder(parent)?;
    let mut number = 0_u64;
    loop {
        number += 1;
        let folder = parent.join(format!("run-{number}"));
        match fs::create_dir(&folder) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|()| folder),
        }
    }
}
