//! What the command and Python find in place of `gpu` in a build without that feature.

use super::Job;
use super::join::Join;
use crate::base::error::{Error, ErrorKind, Result};
use crate::{LongRun, Options, Outcome};

/// There is none to open.
pub(crate) enum Gpu {}

impl Gpu {
    pub(crate) fn open() -> Result<Gpu> {
        let message = "this build has no GPU support: leave out --gpu, or install turnback with cargo's `--features gpu`";
        Err(Error::new(ErrorKind::Gpu, message))
    }

    pub(crate) fn name(&self) -> &str {
        match *self {}
    }

    pub(crate) fn is_software(&self) -> bool {
        match *self {}
    }

    pub(crate) fn run(&self, _: Job, _: &LongRun, _: &Options) -> Result<Outcome<u128>> {
        match *self {}
    }

    #[cfg_attr(not(feature = "python"), expect(dead_code))]
    pub(crate) fn units(&self, _: Job, _: &Options) -> Join {
        match *self {}
    }
}
