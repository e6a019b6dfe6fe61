//! The one way to write an output file: whole or not at all, and never onto an input.

use super::error::{Error, Result};
use super::parallel::lock;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The regular files that the command has read, each with its name in messages.
static INPUTS: Mutex<Vec<(String, Handle)>> = Mutex::new(Vec::new());

/// Keeps outputs off this input, whatever name they reach it by; standard output too.
pub(crate) fn protect(name: &str, input: io::Result<Handle>) -> Result<()> {
    let is_stored = |input: &Handle| input.as_file().metadata().is_ok_and(|about| about.is_file());
    let Some(input) = input.ok().filter(is_stored) else { return Ok(()) };
    if Handle::stdout().is_ok_and(|output| output == input) {
        return Err(Error::input("standard output goes to this file, which is the input").at(name));
    }
    lock(&INPUTS).push((name.into(), input));
    Ok(())
}

/// Fails if writing to `path` would destroy an input.
pub(crate) fn check_output(path: &Path) -> Result<()> {
    // To open a pipe would be to wait for its other end.
    let output = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    match lock(&INPUTS).iter().find(|(_, input)| Some(input) == output.as_ref()) {
        Some((name, _)) => {
            Err(Error::input(format!("the output would overwrite the input, {name}")).at(path.display()))
        }
        None => Ok(()),
    }
}

/// Replaces the file at `path`, or leaves it as it was. A pipe or a device is written as it is.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    check_output(path)?;
    let saved = match stored_at(path) {
        Some(path) => replace(&path, bytes),
        None => File::options().append(true).open(path).and_then(|mut stream| stream.write_all(bytes)),
    };
    saved.map_err(|error| Error::from(error).at(path.display()))
}

/// Where the links from `path` lead, if that is a regular file or a free name, and no open descriptor.
fn stored_at(path: &Path) -> Option<PathBuf> {
    if fs::metadata(path)
        .map_or_else(|error| error.kind() != io::ErrorKind::NotFound, |about| !about.is_file())
    {
        return None;
    }
    let is_descriptor = |folder: PathBuf| folder.starts_with("/proc") || folder == Path::new("/dev/fd");
    match (path.with_file_name(".").canonicalize().is_ok_and(is_descriptor), path.read_link()) {
        (true, _) => None,
        (false, Ok(target)) => stored_at(&path.with_file_name(target)),
        (false, Err(_)) => Some(path.into()),
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace even a file that may not be written.
    let old = path.exists().then(|| File::options().write(true).open(path)?.metadata()).transpose()?;
    let mut draft =
        tempfile::Builder::new().make_in(path.with_file_name("."), |name| File::create_new(name))?;
    let file = draft.as_file_mut();
    old.into_iter().try_for_each(|old| file.set_permissions(old.permissions()))?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}
