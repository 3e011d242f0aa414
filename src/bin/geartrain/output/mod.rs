//! What every command needs in order to write: the [`terminal`], a [`file`](mod@file) that is
//! replaced safely, and the [`lang`] that a sentence is in.

pub mod error;
pub mod file;
pub mod lang;
pub mod terminal;
mod words;
