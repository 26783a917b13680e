//! Files that must survive a crash whole, in folders that hold students' words.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Readers {
    Owner,
    /// Whoever the folder and the umask allow.
    Any,
}

/// Creates `folder` if it is missing, for its owner alone. One that exists keeps its mode.
pub(crate) fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(folder)
}

/// Creates an empty `file` for its owner alone, unless it exists. One that exists is not opened:
/// closing it would end this process's locks on it.
pub(crate) fn create_private_file(file: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.mode(0o600);
    match options.write(true).create_new(true).open(file) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => Err(cause),
        _ => Ok(()),
    }
}

/// Replaces `path` in one step, and returns once the new content is on disk.
///
/// A kill leaves the old file or the new one, and at worst a hidden draft that the next write of
/// the same path replaces.
pub(crate) fn write_atomically(path: &Path, content: &[u8], readers: Readers) -> io::Result<()> {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(io::ErrorKind::InvalidFilename.into());
    };
    create_private_folder(folder)?;
    let draft = folder.join(format!(".{}.draft", name.display()));
    let mut options = OpenOptions::new();
    if readers == Readers::Owner {
        #[cfg(unix)]
        options.mode(0o600);
    }
    let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
    file.write_all(content)?;
    file.sync_all()?;
    fs::rename(&draft, path)?;
    #[cfg(unix)]
    fs::File::open(folder)?.sync_all()?;
    Ok(())
}
