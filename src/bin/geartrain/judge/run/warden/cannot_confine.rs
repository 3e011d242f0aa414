//! Stands in for `confine` on the systems that cannot confine a program.

use std::io;
use std::process::{Child, Command};

use super::{CannotConfine, Confinement};

pub fn why_not() -> io::Result<Option<CannotConfine>> {
    Ok(Some(match cfg!(target_os = "linux") {
        true => CannotConfine::Processor,
        false => CannotConfine::System,
    }))
}

pub enum ConfinedThread {}

impl ConfinedThread {
    pub fn start(_: &Confinement, _: Command) -> io::Result<(Self, Child)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn call<T>(&self, _: impl FnOnce() -> T) -> T {
        match *self {}
    }
}

pub fn turn_into(_: Command, _: Confinement) -> io::Error {
    io::ErrorKind::Unsupported.into()
}
