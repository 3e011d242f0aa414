//! Tests kept in a folder as `NAME.in` and `NAME.out`, where online-judge-tools looks for them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use encoding_rs_io::DecodeReaderBytes;
use geartrain::format::{Format, Options, Reader};
use tempfile::TempPath;

use super::{Problem, Test};
use crate::output::error::{OrSay, Worded};
use crate::output::file::{holds, is_hidden};

pub struct Saved {
    pub test: Test,
    /// Where text after the puzzle starts.
    pub ignored_line: Option<u64>,
}

/// A saved test is for another judge than the solution is.
#[derive(Debug, thiserror::Error)]
#[error("the test is in another format")]
pub struct OtherFormat {
    pub found: Format,
    pub judged_as: Format,
}

/// The one file that is named, or each `NAME.in` of a folder in the order of their names.
pub fn list(place: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if place.is_file() {
        return Ok(vec![place.into()]);
    }
    let listing = fs::read_dir(place).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.or_say(|lang| lang.cannot_read(place))?;
    paths.retain(|path| {
        !is_hidden(path)
            && path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("in"))
    });
    paths.sort();
    Ok(paths)
}

pub fn load(path: &Path, problem: Problem) -> anyhow::Result<Saved> {
    let format = problem.site.format;
    let mut options = Options::default();
    // Only the judges' own shape is recognised.
    if !problem.has_judges_shape() {
        options = options.format(format).teeth(problem.teeth);
        if problem.fewest_gears == problem.gears {
            options = options.gears(problem.gears);
        }
    }
    let mut reader = Reader::new(File::open(path)?, options)?;
    let found = reader.format();
    ensure!(
        found == format,
        OtherFormat {
            found,
            judged_as: format
        }
    );
    let mut cases = Vec::new();
    while let Some(case) = reader.next_case()? {
        let gears = case.gears().collect();
        let case = problem.case(gears, case.moves().collect::<Result<_, _>>()?);
        case.train().score(problem.score)?;
        cases.push(case);
    }
    let test = Test { problem, cases };

    // A wrong answer in a file must not be held against the program.
    let answer_paths = ["out", "OUT", "Out", "ans", "ANS", "Ans"].map(|it| path.with_extension(it));
    for answer_path in answer_paths
        .into_iter()
        .filter(|it| it != path && it.is_file())
    {
        let mut recorded = Vec::new();
        io::copy(
            &mut DecodeReaderBytes::new(File::open(&answer_path)?),
            &mut recorded,
        )?;
        let recorded = String::from_utf8_lossy(&recorded);
        let answer = test.answer();
        ensure!(
            recorded.split_whitespace().eq(answer.split_whitespace()),
            Worded::new(|lang| lang.wrong_saved_answer(
                &answer_path,
                problem.mesh,
                answer.trim_end()
            ))
        );
    }
    Ok(Saved {
        test,
        ignored_line: reader.ignored_line(),
    })
}

/// Saves a test under the first free name, unless it is already there. Returns its input's path.
pub fn store(folder: &Path, test: &Test) -> anyhow::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("counterexample-{number}");
        let [input, answer] = pair(folder, &name);
        if taken(folder, &name).is_none() {
            return store_all(folder, [Ok((name, test.clone()))]).map(|()| input);
        }
        if holds(&input, test.input().as_bytes()) && holds(&answer, test.answer().as_bytes()) {
            return Ok(input);
        }
    }
}

/// Writes each test as a pair of new files, or none of them if that fails or an item is an error.
pub fn store_all(
    folder: &Path,
    tests: impl IntoIterator<Item = io::Result<(String, Test)>>,
) -> anyhow::Result<()> {
    fs::create_dir_all(folder).or_say(|lang| lang.cannot_make_folder(folder))?;
    let write = || -> io::Result<()> {
        // The files are written aside first, so that being killed leaves nothing to block a retry.
        let aside = tempfile::tempdir_in(folder)?;
        let mut moves = Vec::new();
        for named in tests {
            let (name, test) = named?;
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
    Ok(write().or_say(|lang| lang.cannot_write_tests(folder))?)
}

/// The first file of a pair that is taken, even by a dangling link.
pub fn taken(folder: &Path, name: &str) -> Option<PathBuf> {
    pair(folder, name)
        .into_iter()
        .find(|path| path.symlink_metadata().is_ok())
}

fn pair(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|ending| folder.join(format!("{name}.{ending}")))
}
