//! Tests kept in a folder as `NAME.in` and `NAME.out`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use geartrain::format::{Format, Options, Reader};

use crate::problem::{self, Puzzle, Test};

/// Reads every `.in` file, in the order of their names.
pub fn load(folder: &Path, format: Format) -> anyhow::Result<Vec<Test>> {
    let listing =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listing.with_context(|| format!("cannot read the folder {folder:?}"))?;
    paths.retain(|path| {
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("in"))
    });
    ensure!(!paths.is_empty(), "{folder:?} holds no NAME.in file");
    paths.sort();
    let load = |path: &PathBuf| load_one(path, format).with_context(|| format!("in {path:?}"));
    paths.iter().map(load).collect()
}

fn load_one(path: &Path, format: Format) -> anyhow::Result<Test> {
    let mut reader = Reader::new(File::open(path)?, Options::default())?;
    let found = reader.format();
    ensure!(
        found == format,
        "this is a {found} input, but --format is {format}"
    );
    let mut cases = Vec::new();
    while let Some(case) = reader.next_case()? {
        let gears = case.gears().collect();
        cases.push(Puzzle {
            gears,
            moves: case.moves().collect::<Result<_, _>>()?,
        });
    }
    let test = Test { format, cases };
    if let Some(line) = reader.ignored_line() {
        crate::report::terminal::warn(format_args!(
            "in {path:?}: ignored the text after the puzzle, from line {line}"
        ));
    }

    // A wrong `.out` file must not be held against the program.
    let answer_path = path.with_extension("out");
    if answer_path.exists() {
        let mut recorded = Vec::new();
        std::io::copy(
            &mut encoding_rs_io::DecodeReaderBytes::new(File::open(&answer_path)?),
            &mut recorded,
        )?;
        let answer = test.answer();
        let agrees = String::from_utf8_lossy(&recorded)
            .split_whitespace()
            .eq(answer.split_whitespace());
        ensure!(
            agrees,
            "{answer_path:?} is wrong: the answer is {:?}",
            answer.trim_end()
        );
    }
    Ok(test)
}

/// Saves a test under the first free name, unless it is already there. Returns its input's path.
pub fn store(folder: &Path, test: &Test) -> anyhow::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("counterexample-{number}");
        let [input, answer] = problem::pair(folder, &name);
        if problem::taken(folder, &name).is_none() {
            return problem::save_all(folder, [(name, test.clone())].into_iter()).map(|()| input);
        }
        if answer.exists() && fs::read(&input).is_ok_and(|text| text == test.input().as_bytes()) {
            return Ok(input);
        }
    }
}
