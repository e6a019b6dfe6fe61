//! The one error type.

use std::{fmt, io};

/// What went wrong, in words that name the place and the cause.
///
/// The wording may change between releases; match on [`Error::kind`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or asks for something that cannot be done.
    Input,
    /// The input is past a stated size limit.
    TooLarge,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// A checkpoint file is damaged, in use, or belongs to another job.
    Checkpoint,
    /// Two computations of the same thing disagree.
    Mismatch,
    /// No GPU can be used, or it failed.
    Gpu,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error { kind, message: message.into() }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Input, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::TooLarge, message)
    }

    /// Puts a place, such as a file's name, before the message.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Error::new(self.kind, format!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error::new(ErrorKind::Io(error.kind()), error.to_string())
    }
}
