//! Stands in for `confine` on the systems that cannot confine a program.

use std::io;
use std::process::Command;

use super::Confinement;

pub enum ConfinedThread {}

impl ConfinedThread {
    pub fn start(_: &Confinement) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn call<T>(&self, _: impl FnOnce() -> T) -> T {
        match *self {}
    }
}

pub fn turn_into(_: Command, _: Confinement) -> io::Error {
    io::ErrorKind::Unsupported.into()
}
