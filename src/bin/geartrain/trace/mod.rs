//! Shows the moves of a puzzle. A [`View`] is one way to do that: as [`text`], as [`json`] or as an
//! [`svg`] picture. The text and the picture are both drawn from a [`step`], in the same [`words`].

pub mod json;
pub mod step;
pub mod svg;
mod svg_gear;
pub mod text;
mod words;

use std::io;

use geartrain::{DynTrain, Move};

/// Where a trace has got to. Each pair is the current number, from 1, and the total.
#[derive(Clone, Copy)]
pub struct Moment {
    pub cases: (u64, u64),
    pub moves: (u64, u64),
}

/// One way of showing a trace.
pub trait View {
    /// Begins a case, just ahead of the first move that is shown.
    fn start(&mut self, train: &DynTrain, moment: Moment) -> anyhow::Result<()>;
    /// Plays a move and shows it.
    fn turn(&mut self, train: &mut DynTrain, mv: Move, moment: Moment) -> anyhow::Result<()>;
    /// Ends a case, with all its moves played.
    fn finish(&mut self, train: &DynTrain, answer: &str) -> anyhow::Result<()>;
    fn flush(&mut self) -> io::Result<()>;
}
