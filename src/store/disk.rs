//! The ways in which stored files are written.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::fault::Fault;

/// Makes the folder of `path`, and reports any failure of `write` as a fault of that file.
pub(super) fn writing<T>(path: &Path, write: impl FnOnce() -> io::Result<T>) -> Result<T, Fault> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| write()).map_err(|error| Fault::unwritable(path, error))
}

/// Replaces a file in one step that a kill cannot split. It does not wait for the disk.
pub(super) fn replace(path: &Path, text: &str) -> Result<(), Fault> {
    let draft = path.with_extension("draft");
    writing(path, || {
        let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, path));
        written.inspect_err(|_| _ = fs::remove_file(&draft))
    })
}

/// Replaces a file in one step that not even a power cut can split.
pub(super) fn replace_durably(path: &Path, text: &str) -> Result<(), Fault> {
    writing(path, || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    })
}

/// Makes `text` all that a file holds from `offset` on.
pub(super) fn write_from(path: &Path, offset: u64, text: &str) -> Result<(), Fault> {
    writing(path, || {
        let mut file = open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        file.write_all(text.as_bytes())?;
        file.set_len(offset + text.len() as u64)
    })
}

/// Waits until what has been written to a file, if there is one, is on the disk.
pub(super) fn sync(path: &Path) -> Result<(), Fault> {
    if path.exists() { writing(path, || open(path)?.sync_data()) } else { Ok(()) }
}

pub(super) fn remove(path: &Path) -> Result<(), Fault> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(Fault::new(path, format!("cannot be removed: {error}")))
        }
        _ => Ok(()),
    }
}

/// Locks a file until the result is dropped or the process ends, however it ends. `None` if
/// another process holds it. Where a file system has no locks, it succeeds without locking.
pub(super) fn lock(path: &Path) -> Result<Option<File>, Fault> {
    let file = writing(path, || open(path).or_else(|error| File::open(path).map_err(|_| error)))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        _ => Ok(Some(file)),
    }
}

pub(super) fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}
