//! Whole inputs held in memory, as `gen --out` and `check` use them.

pub mod kind;
pub mod random;
pub mod saved;
pub mod suite;

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;
use geartrain::format::{self, Format};
use geartrain::{DynTrain, Gear, Mesh, Move};
use tempfile::TempPath;

use crate::commands::solve;

pub const TEETH: usize = 8;

/// The largest input that a judge gives. Each count is at least 1.
#[derive(Clone, Copy)]
pub struct Limits {
    pub cases: usize,
    pub fewest_gears: usize,
    pub gears: usize,
    pub moves: usize,
}

impl Limits {
    pub fn of(format: Format) -> Self {
        let (cases, fewest_gears, gears, moves) = match format {
            Format::Boj15662 => (1, 1, 1000, 1000),
            Format::Swea4013 => (50, 4, 4, 20),
            _ => (1, 4, 4, 100),
        };
        Self {
            cases,
            fewest_gears,
            gears,
            moves,
        }
    }
}

/// Eight-tooth gears with the default mesh, and moves that name them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub gears: Vec<Gear>,
    pub moves: Vec<Move>,
}

impl Puzzle {
    /// The train after its first `moves` moves.
    pub fn train_after(&self, moves: usize) -> DynTrain {
        let train = DynTrain::new(self.gears.iter().copied(), Mesh::default());
        let mut train = train.expect("a puzzle has eight-tooth gears");
        train
            .play(&self.moves[..moves])
            .expect("a puzzle's moves name its gears");
        train
    }
}

/// The eight-tooth gear whose tooth `i` is bit `i`.
pub fn gear(bits: u64) -> Gear {
    Gear::from_bits(bits, TEETH).expect("eight teeth are allowed")
}

/// All that a solution is given in one run.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Test {
    pub format: Format,
    pub cases: Vec<Puzzle>,
}

impl Test {
    pub fn input(&self) -> String {
        let cases = self
            .cases
            .iter()
            .map(|case| (case.gears.iter().copied(), case.moves.iter().copied()));
        let mut text = Vec::new();
        format::write(&mut text, self.format, cases).expect("a test suits its format");
        String::from_utf8(text).expect("it is ASCII")
    }

    pub fn answer(&self) -> String {
        let score = |case: &Puzzle| {
            case.train_after(case.moves.len())
                .score(self.format.score())
        };
        self.answer_with(
            self.cases
                .iter()
                .map(|case| score(case).expect("a judge's score fits")),
        )
    }

    /// What a solution prints if it finds these scores.
    pub fn answer_with(&self, scores: impl IntoIterator<Item = u128>) -> String {
        let lines = (1..).zip(scores);
        lines
            .map(|(case, score)| solve::answer(self.format, case, score) + "\n")
            .collect()
    }
}

/// Writes each test as a [`pair`] of new files, or on failure none of them.
pub fn save_all(folder: &Path, tests: impl Iterator<Item = (String, Test)>) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
    let write = || -> io::Result<()> {
        // Written aside first, so that even being killed leaves nothing in the way of a retry.
        let aside = tempfile::tempdir_in(folder)?;
        let mut moves = Vec::new();
        for (name, test) in tests {
            let paths = pair(aside.path(), &name)
                .into_iter()
                .zip(pair(folder, &name));
            for ((from, to), text) in paths.zip([test.input(), test.answer()]) {
                fs::write(&from, text)?;
                moves.push((from, to));
            }
        }
        let mut placed = Vec::new();
        for (from, to) in moves {
            TempPath::try_from_path(from)?.persist_noclobber(&to)?;
            placed.push(TempPath::try_from_path(to)?);
        }
        placed
            .iter_mut()
            .for_each(|path| path.disable_cleanup(true));
        Ok(())
    };
    write().with_context(|| format!("cannot write in {folder:?}, so nothing was written"))
}

/// Where online-judge-tools looks for a test's input and answer.
pub fn pair(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|ending| folder.join(format!("{name}.{ending}")))
}

/// The first of a [`pair`] that is taken, even by a dangling link.
pub fn taken(folder: &Path, name: &str) -> Option<PathBuf> {
    pair(folder, name)
        .into_iter()
        .find(|path| path.symlink_metadata().is_ok())
}
