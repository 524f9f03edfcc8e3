//! File operations that are atomic, and durable by the time that they return.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, Read, Write},
    path::Path,
    time::Duration,
};

use backon::{BlockingRetryable, ConstantBuilder};

use crate::{
    error::{Error, Result},
    progress::{self, Task},
};

/// How often, and how far apart, an operation is tried while another program has its file open.
const RETRIES: ConstantBuilder =
    ConstantBuilder::new().with_delay(Duration::from_millis(20)).with_max_times(250);

/// The files that Finder, Explorer and Dolphin put into any folder that they show, in lower case.
const FILE_MANAGER_FILES: [&str; 6] =
    [".ds_store", ".localized", "icon\r", "desktop.ini", "thumbs.db", ".directory"];

/// Who may read a new file. On Windows a file has the permissions of its folder in both cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Whoever may read the user's other new files.
    Usual,
    OwnerOnly,
}

#[cfg(unix)]
impl Access {
    /// The permissions of a folder. A file has the same, but cannot be executed.
    fn mode(self) -> u32 {
        match self {
            Self::Usual => 0o777,
            Self::OwnerOnly => 0o700,
        }
    }
}

/// Writes beside `path`, syncs, and renames into place.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
pub(crate) fn write(path: &Path, bytes: &[u8], access: Access) -> Result<()> {
    // The rename would replace a device or a pipe, such as `/dev/null`.
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        let message = format!("{} is not a plain file", path.display());
        return Err(Error::refused(message, "name a file, or - for standard output"));
    }
    let attempt = || {
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, access.mode() & 0o666);
        let (mut file, mut staged) = tempfile::Builder::new()
            .prefix(".warlog-")
            .suffix(".tmp")
            .make_in(parent(path), |staged| options.open(staged))?
            .into_parts();
        file.write_all(bytes)?;
        sync_file(&file)?;
        drop(file);
        rename(&staged, path)?;
        staged.disable_cleanup(true);
        sync_folder(parent(path))
    };
    attempt().map_err(|cause: io::Error| match cause.kind() {
        kind @ io::ErrorKind::NotFound => {
            Error::io("write", path, &io::Error::new(kind, "no such folder"))
        }
        _ if may_be_in_use(&cause) => Error::io("write", path, &cause).with_hint(
            "close any program that has the file open, and check that you may write to its folder",
        ),
        _ => Error::io("write", path, &cause),
    })
}

/// Renames a file or a folder, and replaces any file at `to`.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_in_use(|| fs::rename(from, to))
}

/// Tries an operation again for about five seconds, for as long as its file may be in use.
pub(crate) fn retry_while_in_use<T>(operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    operation.retry(RETRIES).when(may_be_in_use).call()
}

/// Whether Windows may have refused because a program has the file open. Virus scanners and
/// indexers open every new file for a moment, and the desk reads a ledger's file `mark` often.
pub(crate) fn may_be_in_use(cause: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

/// Makes a file's content durable.
pub(crate) fn sync_file(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS, `sync_all` asks for `F_FULLFSYNC`. A network share has only the plain `fsync`.
        #[cfg(unix)]
        Err(cause) if is_unsupported(&cause) => Ok(rustix::fs::fsync(file)?),
        done => done,
    }
}

/// Whether the file system lacks the operation. Each system has its own codes for that.
#[cfg(unix)]
fn is_unsupported(cause: &io::Error) -> bool {
    use rustix::io::Errno;
    let codes = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY, Errno::INVAL];
    Errno::from_io_error(cause).is_some_and(|code| codes.contains(&code))
}

/// Makes a folder and those above it, durably.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
pub(crate) fn create_folder(folder: &Path, access: Access) -> io::Result<()> {
    let new: Vec<_> = folder
        .ancestors()
        .take_while(|path| !path.as_os_str().is_empty() && !path.exists())
        .collect();
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, access.mode());
    builder.recursive(true).create(folder)?;
    new.into_iter().try_for_each(|path| sync_folder(parent(path)))
}

/// Makes the names in a folder durable.
#[cfg(unix)]
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    match sync_file(&File::open(folder)?) {
        // Some network and USB file systems cannot sync a folder.
        Err(cause) if is_unsupported(&cause) => Ok(()),
        done => done,
    }
}

/// Does nothing, because Windows has no documented way to sync a folder.
#[cfg(not(unix))]
pub(crate) fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// What a folder holds, without the files of a file manager. An unreadable folder seems empty.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !is_left_by_file_manager(entry))
}

/// Whether a file manager left this file in its folder unasked.
pub(crate) fn is_left_by_file_manager(entry: &fs::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    // On a stick or a share, macOS keeps the attributes of `NAME` in `._NAME`.
    FILE_MANAGER_FILES.contains(&&*name) || name.starts_with("._")
}

pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Reads a file, or standard input for `-`, refusing one over `limit` bytes without reading it all.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let attempt = || {
        let mut bytes = Vec::new();
        if path == Path::new("-") {
            io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
        } else if fs::metadata(path)?.len() > limit {
            return Ok(None);
        } else {
            File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        }
        Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= limit))
    };
    attempt().map_err(|cause| Error::io("read", path, &cause))?.ok_or_else(|| {
        let name = if path == Path::new("-") { Path::new("the input") } else { path };
        let message = format!("{} is larger than the limit of {} MiB", name.display(), limit >> 20);
        Error::refused(
            message,
            "check that it is the right file; a long list or script can be split",
        )
    })
}

/// Reads a file, or gives `None` if there is no such file.
pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|cause| Error::io("read", path, &cause)),
    }
}

/// Waits for the lock on the file at `path`, and holds it until the result is dropped.
pub(crate) fn lock(path: &Path) -> Result<File> {
    let file = OpenOptions::new().create(true).truncate(false).write(true).open(path);
    let wait = |file: File| {
        let waiting = Task::begin("Waiting for another warlog command", 0);
        // A progress line is drawn only when the task is advanced, so a watched wait has to poll.
        while progress::is_watched() {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
            waiting.advance(0);
        }
        file.lock().map(|()| file)
    };
    file.and_then(wait).map_err(|cause| Error::io("write to", parent(path), &cause))
}
