//! Tells a student's solutions from the helpers that they import, and from the tests that import them.

use std::path::{Path, PathBuf};

use crate::judge::run::imports::{self, Reach};
use crate::judge::run::source::Source;
use crate::judge::scan;

const PRINTERS: &[&str] = &[
    "print",
    "stdout",
    "write",
    "console",
    "writeSync",
    "writeFileSync",
];
const TESTERS: &[&str] = &["assert", "unittest", "pytest", "doctest", "expect", "junit"];

/// The files in which a program starts. If there is none, they are all judged, which says why.
pub fn solutions_among<'f>(files: &[&'f PathBuf], reach: &Reach) -> Vec<&'f PathBuf> {
    let helpers = helpers_among(files, reach);
    let is_solution = |file: &&PathBuf| {
        !helpers.contains(file)
            && imports::read(file, reach).map_or(true, |source| may_start(&source))
    };
    let solutions: Vec<&PathBuf> = files.iter().copied().filter(is_solution).collect();
    if solutions.is_empty() {
        files.into()
    } else {
        solutions
    }
}

/// The files that only serve another of these: its modules, and its tests.
fn helpers_among<'f>(files: &[&'f PathBuf], reach: &Reach) -> Vec<&'f PathBuf> {
    let sources: Vec<Source> = files
        .iter()
        .filter_map(|file| imports::read(file, reach).ok())
        .collect();
    let importers = sources.iter().filter(|source| !is_test(source));
    let modules = importers.flat_map(|source| {
        source
            .modules
            .keys()
            .map(|name| source.path.with_file_name(name))
    });
    let modules: Vec<PathBuf> = modules
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    let is_imported = |file: &Path| {
        file.canonicalize()
            .is_ok_and(|path| modules.contains(&path))
    };
    let is_helper =
        |source: &Source| is_test(source) || (is_imported(&source.path) && !has_own_start(source));
    let is_of_a_helper = |file: &&PathBuf| {
        sources
            .iter()
            .any(|source| source.path == **file && is_helper(source))
    };
    files.iter().copied().filter(is_of_a_helper).collect()
}

/// Whether a file imports another and makes assertions, but reads no input.
fn is_test(source: &Source) -> bool {
    !source.modules.is_empty() && scan::mentions(&source.tokens(), TESTERS) && !reads_input(source)
}

fn may_start(source: &Source) -> bool {
    match source.language.is_script {
        true => source.mentions(PRINTERS),
        false => has_own_start(source),
    }
}

/// Whether a file is meant to be run by itself, even if another imports it.
fn has_own_start(source: &Source) -> bool {
    match source.language.is_script {
        true => scan::mentions(&source.tokens(), &["__main__"]) && reads_input(source),
        false => scan::mentions(&source.tokens(), &["main"]),
    }
}

fn reads_input(source: &Source) -> bool {
    let readers = source
        .language
        .editing
        .as_ref()
        .map(|editing| editing.readers);
    readers.is_none_or(|readers| scan::mentions(&source.tokens(), readers))
}
