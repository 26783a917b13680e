//! Files: those that must survive a crash whole, in folders that hold students' words, and those
//! that a school writes for Organizer.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use crate::domain::text::decode_unicode;
use crate::domain::{Error, phrase};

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
    let draft = draft_of(path)?;
    create_private_folder(folder_of(path))?;
    let mut options = OpenOptions::new();
    if readers == Readers::Owner {
        #[cfg(unix)]
        options.mode(0o600);
    }
    let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
    file.write_all(content)?;
    publish(&file, &draft, path)
}

/// The hidden file beside `path` in which its content is put together.
pub(crate) fn draft_of(path: &Path) -> io::Result<PathBuf> {
    let name = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
    Ok(path.with_file_name(format!(".{}.draft", name.display())))
}

/// Gives the open `draft` the name `path`, and returns once both are on disk.
pub(crate) fn publish(file: &File, draft: &Path, path: &Path) -> io::Result<()> {
    file.sync_all()?;
    fs::rename(draft, path)?;
    #[cfg(unix)]
    File::open(folder_of(path))?.sync_all()?;
    Ok(())
}

/// Removes `path` and its draft, where they exist.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    let is_absent = |kind| matches!(kind, io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
    [path, &draft_of(path)?].into_iter().try_for_each(|file| match fs::remove_file(file) {
        Err(cause) if is_absent(cause.kind()) => Ok(()),
        removed => removed,
    })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A text file that a person wrote, in any of the encodings that editors call Unicode.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = fs::read(path).map_err(|cause| unreadable(path, &cause))?;
    let text = decode_unicode(&bytes).map(String::from);
    text.ok_or_else(|| Error::invalid(phrase!("not-unicode", field = path.display())))
}

/// The files of `folder` that have this extension, in the order of their names.
pub(crate) fn list(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, Error> {
    let paths: io::Result<Vec<_>> =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths = paths.map_err(|cause| unreadable(folder, &cause))?;
    paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)));
    paths.sort();
    Ok(paths)
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    Error::invalid(phrase!("file-unreadable", file = path.display(), cause = cause))
}
