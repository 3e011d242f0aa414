//! Plants each fault in a copy of the crate, and times the fuzzer on it from an empty corpus.
//!
//! `cargo bench --bench hunt` hunts them all. Words after `--` pick those whose row holds one.

mod faults;

use std::path::Path;
use std::process::{Command, ExitCode, Output};
use std::time::Instant;
use std::{env, fs, io};

const SECONDS: u32 = 10;

fn main() -> io::Result<ExitCode> {
    let words: Vec<String> = env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hunt");
    for part in ["Cargo.toml", "README.md", "src", "benches", "tests", "fuzz"] {
        copy_over(Path::new(part), &copy)?;
    }

    println!("| Target | Where | Fault | Seconds, on three seeds | Lines printed |");
    println!("|---|---|---|---|--:|");
    let mut survivors = 0;
    for faults::Fault {
        target,
        file,
        name,
        edits,
    } in faults::FAULTS
    {
        let row = format!("| `{target}` | `{file}` | {name} |");
        if !words.is_empty() && !words.iter().any(|word| row.contains(word)) {
            continue;
        }
        let path = copy.join(format!("src/{file}.rs"));
        let source = fs::read_to_string(&path)?;
        let plant = |text: String, edit: &[&str]| text.replace(edit[0], edit[1]);
        fs::write(&path, edits.chunks(2).fold(source.clone(), plant))?;
        let built = fuzz(&copy, &["build", target])?;
        assert!(
            built.status.success(),
            "{}",
            String::from_utf8_lossy(&built.stderr)
        );

        let (mut times, mut lines) = (Vec::new(), 0);
        for seed in 1..=3 {
            let catch = hunt(&copy, target, seed)?;
            survivors += usize::from(catch.is_none());
            times.push(catch.map_or("survived".into(), |(seconds, _)| format!("{seconds:.1}")));
            lines = lines.max(catch.map_or(0, |(_, lines)| lines));
        }
        println!("{row} {} | {lines} |", times.join(", "));
        fs::write(&path, source)?;
    }
    Ok(ExitCode::from(u8::from(survivors > 0)))
}

/// The seconds that the whole command took to find and shrink the fault, and the lines that it
/// printed from there on.
fn hunt(copy: &Path, target: &str, seed: u32) -> io::Result<Option<(f64, usize)>> {
    let corpus = tempfile::tempdir()?;
    let corpus = corpus.path().to_string_lossy();
    let limits = [
        format!("-seed={seed}"),
        format!("-max_total_time={SECONDS}"),
    ];
    let start = Instant::now();
    let run = fuzz(
        copy,
        &["run", target, &corpus, "--", &limits[0], &limits[1]],
    )?;
    let log = String::from_utf8_lossy(&run.stderr);
    // A fault may also hang the target, or fill its memory.
    let report = log
        .split_once("panicked at")
        .or(log.split_once("ERROR: libFuzzer"));
    let report = report.map(|(_, report)| report);
    Ok(report.map(|report| (start.elapsed().as_secs_f64(), report.lines().count())))
}

fn fuzz(copy: &Path, words: &[&str]) -> io::Result<Output> {
    let mut command = Command::new("cargo");
    command
        .args(["fuzz", words[0], "--sanitizer", "none"])
        .args(&words[1..]);
    command
        .current_dir(copy)
        .env("RUST_BACKTRACE", "0")
        .output()
}

/// Writes each file anew, so that Cargo rebuilds what an earlier hunt left planted.
fn copy_over(path: &Path, copy: &Path) -> io::Result<()> {
    if path.is_file() {
        fs::create_dir_all(copy.join(path).parent().unwrap_or(copy))?;
        fs::write(copy.join(path), fs::read(path)?)?;
    } else if !["target", "corpus", "artifacts"]
        .iter()
        .any(|name| path.ends_with(name))
    {
        for entry in fs::read_dir(path)? {
            copy_over(&entry?.path(), copy)?;
        }
    }
    Ok(())
}
