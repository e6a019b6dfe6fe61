//! A checkpoint file on disk: locked while in use, and only ever replaced whole.
//!
//! A save writes a draft beside the file, syncs it and renames it over the file, so a crash at any moment
//! leaves either the old text or the new. The draft is locked before it takes the file's name, so that the
//! name always leads to a locked file. The system drops the lock with the process.

use super::format::{self, MAGIC};
use super::ledger::Ledger;
use crate::base::error::{Error, ErrorKind, Result};
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// Reads a checkpoint, even one in use: it is whole at every moment.
pub(crate) fn read(path: &Path) -> Result<Ledger> {
    let read = || open_existing(path, false).and_then(|file| read_from(&file));
    read().map_err(|error| error.at(path.display()))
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
    locked: File,
}

impl Store {
    /// Takes the file at `path` and returns its ledger; if there is no file, makes one for `fresh`.
    pub(super) fn open(path: &Path, fresh: Ledger) -> Result<(Store, Ledger)> {
        if !exists(path)? {
            let mut draft = open_draft(path)?;
            try_lock(&draft)?;
            if exists(path)? {
                return Err(in_use());
            }
            publish(&mut draft, path, &fresh)?;
            return Ok((Store { path: path.canonicalize()?, locked: draft }, fresh));
        }
        let path = path.canonicalize()?;
        let locked = open_existing(&path, true)?;
        try_lock(&locked)?;
        // Its owner may have replaced the file, and let go of this one, since it was opened.
        #[cfg(unix)]
        if locked.metadata()?.ino() != fs::metadata(&path)?.ino() {
            return Err(in_use());
        }
        let ledger = read_from(&locked)?;
        Ok((Store { path, locked }, ledger))
    }

    pub(super) fn save(&mut self, ledger: &Ledger) -> Result<()> {
        let mut save = || {
            let mut draft = open_draft(&self.path)?;
            draft.lock()?;
            draft.set_permissions(self.locked.metadata()?.permissions())?;
            publish(&mut draft, &self.path, ledger)?;
            self.locked = draft;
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

fn try_lock(file: &File) -> Result<()> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => in_use(),
        TryLockError::Error(error) => Error::from(error).at("cannot lock it"),
    })
}

fn in_use() -> Error {
    Error::new(ErrorKind::Checkpoint, "it is in use by another process")
}

/// The draft's name is hidden, so that `merge folder/*` does not meet one that a crash left.
fn draft_path(path: &Path) -> PathBuf {
    let parts = [".".as_ref(), path.file_name().unwrap_or_default(), ".draft".as_ref()];
    path.with_file_name(parts.into_iter().collect::<OsString>())
}

fn open_draft(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(draft_path(path))
}

fn publish(draft: &mut File, path: &Path, ledger: &Ledger) -> io::Result<()> {
    let mut write = || {
        draft.set_len(0)?;
        draft.write_all(format::encode(ledger).as_bytes())?;
        draft.sync_all()?;
        fs::rename(draft_path(path), path)
    };
    write().inspect_err(|_| drop(fs::remove_file(draft_path(path))))?;
    // The rename must reach the disk too. Where folders cannot be synced, the old text is the worst case.
    let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}
