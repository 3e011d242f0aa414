//! What every command needs in order to write: the [`terminal`], a [`file`](mod@file) that is
//! rewritten safely, the [`lang`] that a sentence is in, and word of an [`interrupt`].

pub mod error;
pub mod file;
pub mod interrupt;
pub mod lang;
pub mod terminal;
mod words;
