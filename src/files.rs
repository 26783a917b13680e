//! Files: those that must survive a crash whole, in folders that hold students' words, and those
//! that a school writes for Organizer.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::domain::text::decode_unicode;
use crate::domain::{Error, phrase};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileVisibility {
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

/// Whether `file` exists and is not empty.
pub(crate) fn has_content(file: &Path) -> io::Result<bool> {
    Ok(file.try_exists()? && file.metadata()?.len() > 0)
}

/// `folder`, or where it is missing, the one in which it would be created.
pub(crate) fn nearest_existing(folder: &Path) -> &Path {
    folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."))
}

/// A lock on a folder, which ends when it is dropped or its process dies.
pub(crate) struct FolderLock {
    _handle: File,
}

impl FolderLock {
    /// `None` while somebody has the folder to themselves.
    pub(crate) fn shared(folder: &Path) -> io::Result<Option<Self>> {
        Self::take(folder, File::try_lock_shared)
    }

    /// `None` while anybody has a lock on the folder.
    pub(crate) fn exclusive(folder: &Path) -> io::Result<Option<Self>> {
        Self::take(folder, File::try_lock)
    }

    fn take(
        folder: &Path,
        lock: fn(&File) -> Result<(), TryLockError>,
    ) -> io::Result<Option<Self>> {
        // Only Unix can lock the folder itself, which leaves no file that another user could own.
        let handle =
            if cfg!(unix) { File::open(folder)? } else { File::create(folder.join(".lock"))? };
        match lock(&handle) {
            Ok(()) => Ok(Some(Self { _handle: handle })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    }
}

pub(crate) fn unusable_data_dir(folder: &Path, cause: impl ToString) -> Error {
    Error::invalid(phrase!("data-dir-unusable", folder = folder.display(), cause = cause))
}

/// Replaces `path` in one step, and returns once the new content is on disk.
///
/// A kill leaves the old file or the new one, and at worst a hidden draft that the next write of
/// the same path replaces.
pub(crate) fn write_atomically(
    path: &Path,
    content: &[u8],
    readers: FileVisibility,
) -> io::Result<()> {
    write_atomically_with(path, readers, |file| file.write_all(content))
}

/// The same, for content that is not in memory whole.
pub(crate) fn write_atomically_with(
    path: &Path,
    readers: FileVisibility,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let draft = draft_of(path)?;
    create_private_folder(folder_of(path))?;
    let mut options = OpenOptions::new();
    if readers == FileVisibility::Owner {
        #[cfg(unix)]
        options.mode(0o600);
    }
    let file = options.write(true).create(true).truncate(true).open(&draft)?;
    let mut buffered = BufWriter::with_capacity(64 << 10, file);
    write(&mut buffered)?;
    publish(&buffered.into_inner()?, &draft, path)
}

/// Gives all that is written to it to a function.
pub(crate) struct WriteWith<F>(pub F);

impl<F: FnMut(&[u8]) -> io::Result<()>> Write for WriteWith<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.0)(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A thread cannot be called back. So `work` gets a function that fails once nobody waits for it.
pub(crate) async fn write_on_blocking_thread<T: Send + 'static>(
    work: impl FnOnce(&dyn Fn() -> io::Result<()>) -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    let waiting = Arc::new(());
    let caller = Arc::downgrade(&waiting);
    let still_wanted = move || match caller.strong_count() {
        0 => Err(io::ErrorKind::BrokenPipe.into()),
        _ => Ok(()),
    };
    tokio::task::spawn_blocking(move || work(&still_wanted)).await?
}

/// Writes a hidden file of some size in `folder`, and removes it.
pub(crate) fn try_writing_in(folder: &Path) -> io::Result<()> {
    let file = folder.join(format!(".test-{}", uuid::Uuid::now_v7()));
    write_atomically(&file, &[b' '; 8 << 10], FileVisibility::Any).and(remove(&file))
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
