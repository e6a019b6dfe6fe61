//! Opens a file argument, or standard input.

use super::output::note;
use crate::base::error::{Error, Result};
use crate::base::files;
use same_file::Handle;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Set during a read from a pipe or terminal, which an interrupt does not end.
pub(super) static WAITING_FOR_INPUT: AtomicBool = AtomicBool::new(false);

pub(super) struct Input {
    /// What messages call it.
    pub(super) name: String,
    /// Its length in bytes, if it is a regular file.
    pub(super) size: Option<u64>,
    /// A second handle on a regular file.
    pub(super) file: Option<File>,
    source: Box<dyn Read + Send>,
}

impl Input {
    /// Opens `path`; with none, or `-`, standard input. Reads are not buffered.
    pub(super) fn open(path: Option<&Path>) -> Result<Input> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                note("reading from the keyboard; end with Ctrl-D");
            }
            files::protect("<stdin>", Handle::stdin())?;
            let size = redirected_size();
            let file = size.and_then(|_| Handle::stdin().ok()?.as_file().try_clone().ok());
            return Ok(Input { name: "<stdin>".into(), size, file, source: Box::new(io::stdin()) });
        };
        let name = path.display().to_string();
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
        let (about, file) = opened.map_err(|error| Error::from(error).at(&name))?;
        if about.is_dir() {
            return Err(Error::input("this is a folder, not a file").at(name));
        }
        files::protect(&name, file.try_clone().and_then(Handle::from_file))?;
        let size = about.is_file().then_some(about.len());
        Ok(Input { name, size, file: size.and_then(|_| file.try_clone().ok()), source: Box::new(file) })
    }
}

/// The length of the file that standard input is redirected from.
fn redirected_size() -> Option<u64> {
    std::fs::metadata("/dev/stdin").ok().filter(|about| about.is_file()).map(|about| about.len())
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        WAITING_FOR_INPUT.store(self.size.is_none(), Relaxed);
        let result = self.source.read(buffer);
        WAITING_FOR_INPUT.store(false, Relaxed);
        result
    }
}
