//! A checkpoint file on disk: locked while in use, and only ever replaced whole.
//!
//! A save writes a draft beside the file, syncs it and renames it over the file, so a crash at any moment
//! leaves either the old text or the new. The draft is locked before it takes the file's name, so that the
//! name always leads to a locked file. The system drops the lock with the process.
//!
//! Where there are no locks, each process has a draft of its own. Two of them on one file then repeat each
//! other's work, but every save is still one process's whole and right account.

use super::format::{self, MAGIC};
use super::ledger::Ledger;
use crate::base::error::{Error, ErrorKind, Result};
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// Reads a checkpoint, even one in use: it is whole at every moment.
pub(crate) fn read(path: &Path) -> Result<Ledger> {
    let read = || open_existing(path, false).and_then(|file| read_from(&file));
    afresh(read).map_err(|error| error.at(path.display()))
}

/// On NFS a file that another machine replaces goes stale even while it is open, and must be opened again.
fn afresh<T>(mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
    const STALE: ErrorKind = ErrorKind::Io(io::ErrorKind::StaleNetworkFileHandle);
    let is_stale = |result: &Result<T>| result.as_ref().is_err_and(|error| error.kind() == STALE);
    (0..8).map(|_| attempt()).find(|result| !is_stale(result)).unwrap_or_else(attempt)
}

fn open_existing(path: &Path, to_lock: bool) -> Result<File> {
    let about = fs::metadata(path)?;
    if !about.is_file() {
        return Err(Error::new(ErrorKind::Checkpoint, "it is not a regular file, and so no checkpoint"));
    }
    // Nothing is written through this handle, but NFS locks only files that are open for writing.
    Ok(File::options().read(true).write(to_lock && !about.permissions().readonly()).open(path)?)
}

fn read_from(mut file: &File) -> Result<Ledger> {
    // A large file of another kind is refused by its first bytes.
    let mut bytes = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC.as_bytes() {
        file.read_to_end(&mut bytes)?;
    }
    format::decode(&bytes)
}

pub(super) struct Store {
    /// With links resolved, so that a save replaces the file and not a link to it.
    path: PathBuf,
    held: File,
    has_locks: bool,
}

impl Store {
    /// Takes the file at `path` and returns its ledger; if there is no file, makes one for `fresh`.
    pub(super) fn open(path: &Path, fresh: Ledger) -> Result<(Store, Ledger)> {
        let (store, ledger) =
            afresh(|| if exists(path)? { Store::resume(path) } else { Store::begin(path, &fresh) })?;
        if !store.has_locks {
            let warning = "cannot be locked here; see that only one process at a time uses it";
            let _ = io::stderr().write_all(format!("warning: {} {warning}\n", path.display()).as_bytes());
        }
        Ok((store, ledger))
    }

    fn begin(path: &Path, fresh: &Ledger) -> Result<(Store, Ledger)> {
        let mut draft = Draft::beside(path, true)?;
        let has_locks = try_lock(&draft.file)?;
        if !has_locks {
            let _ = fs::remove_file(&draft.path);
            draft = Draft::beside(path, false)?;
        } else if exists(path)? {
            return Err(in_use());
        }
        let held = draft.publish(path, fresh)?;
        Ok((Store { path: path.canonicalize()?, held, has_locks }, fresh.clone()))
    }

    fn resume(path: &Path) -> Result<(Store, Ledger)> {
        let path = path.canonicalize()?;
        let held = open_existing(&path, true)?;
        let has_locks = try_lock(&held)?;
        // Its owner may have replaced the file, and let go of this one, since it was opened. NFS answers a
        // question about a name from its cache, but asks the server when the name is opened.
        #[cfg(unix)]
        if has_locks && held.metadata()?.ino() != File::open(&path)?.metadata()?.ino() {
            return Err(in_use());
        }
        let ledger = read_from(&held)?;
        Ok((Store { path, held, has_locks }, ledger))
    }

    pub(super) fn save(&mut self, ledger: &Ledger) -> Result<()> {
        let mut save = || {
            let draft = Draft::beside(&self.path, self.has_locks)?;
            if self.has_locks {
                draft.file.lock()?;
            }
            // Some file systems keep no permissions, and without locks the old file may be gone.
            let _ = self.held.metadata().and_then(|old| draft.file.set_permissions(old.permissions()));
            self.held = draft.publish(&self.path, ledger)?;
            Ok(())
        };
        save().map_err(|error: Error| {
            error.at(format_args!("{}: cannot save (what it held before is kept)", self.path.display()))
        })
    }
}

/// Whether the name is taken, if only by a broken link.
fn exists(path: &Path) -> io::Result<bool> {
    Ok(path.is_symlink() || path.try_exists()?)
}

/// Takes the lock, or returns false if the file system has none to give. Each has its own error for that.
fn try_lock(file: &File) -> Result<bool> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(in_use()),
        Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::StaleNetworkFileHandle => {
            Err(error.into())
        }
        locked => Ok(locked.is_ok()),
    }
}

fn in_use() -> Error {
    Error::new(ErrorKind::Checkpoint, "it is in use by another process")
}

struct Draft {
    path: PathBuf,
    file: File,
}

impl Draft {
    /// Its name is hidden, so that `merge folder/*` does not meet one that a crash left.
    fn beside(path: &Path, has_locks: bool) -> io::Result<Draft> {
        let own = if has_locks { String::new() } else { format!("-{:x}", RandomState::new().hash_one(path)) };
        let parts = [".".as_ref(), path.file_name().unwrap_or_default(), ".draft".as_ref(), own.as_ref()];
        let path = path.with_file_name(parts.into_iter().collect::<OsString>());
        Ok(Draft { file: File::options().write(true).create(true).truncate(false).open(&path)?, path })
    }

    fn publish(mut self, path: &Path, ledger: &Ledger) -> io::Result<File> {
        let mut write = || {
            self.file.set_len(0)?;
            self.file.write_all(format::encode(ledger).as_bytes())?;
            self.file.sync_all()?;
            fs::rename(&self.path, path)
        };
        write().inspect_err(|_| drop(fs::remove_file(&self.path)))?;
        // The rename must reach the disk too. Where folders cannot be synced, the old text is the worst case.
        let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(self.file)
    }
}

#[test]
fn a_stale_file_is_opened_again_but_not_for_ever() {
    let stale = || Err(Error::from(io::Error::from(io::ErrorKind::StaleNetworkFileHandle)));
    let mut answers = [stale(), stale(), Ok(7)].into_iter();
    assert_eq!(afresh(|| answers.next().unwrap()), Ok(7));
    assert_eq!(afresh(stale), stale());
}
