//! Plants each fault in a copy of the crate, and times the fuzzer on it from an empty corpus. A target
//! for 4×8 trains that calls the oracle by hand races it on the faults that it can reach.
//!
//! `cargo bench --bench hunt` hunts them all. Words after `--` pick those whose row holds one.

mod faults;

use std::path::Path;
use std::process::{Command, ExitCode, Output};
use std::time::Instant;
use std::{env, fs, io};

use faults::{FAULTS, Fault, USERS_TARGET, WITHIN_THE_RIVALS_REACH};

const SECONDS: u32 = 10;
const RIVAL: &str = "by_hand";

fn main() -> io::Result<ExitCode> {
    let words: Vec<String> = env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let is_picked = |row: &str| words.is_empty() || words.iter().any(|word| row.contains(word));
    let copy = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("hunt");
    for part in ["Cargo.toml", "README.md", "src", "benches", "tests", "fuzz"] {
        copy_over(Path::new(part), copy)?;
    }
    let mut manifest = fs::read_to_string("fuzz/Cargo.toml")?;
    manifest.extend(
        [USERS_TARGET, RIVAL].map(|name| format!("[[bin]]\nname = '{name}'\npath = '{name}.rs'\n")),
    );
    fs::write(copy.join("fuzz/Cargo.toml"), manifest)?;
    write_target(
        copy,
        USERS_TARGET,
        "|it: Scenario| check::<Mine>(&it).unwrap()",
    )?;

    println!("| Target | Fault | Seconds, on three seeds | By hand, on one |");
    println!("|---|---|---|---|");
    let mut survivors = 0;
    for fault in FAULTS {
        for target in fault.targets {
            let row = format!("| `{target}` | `{}`: {} |", fault.file, fault.name);
            if is_picked(&row) {
                let (times, rival) = with_fault_planted(copy, fault, || race(copy, fault, target))?;
                survivors += times.iter().filter(|time| time.is_none()).count();
                println!("{row} {} | {rival} |", times.map(shown).join(", "));
            }
        }
    }
    if is_picked("executions") {
        write_rival(copy, "Mine")?;
        for seed in 1..=3 {
            let [ours, plain] = [
                executions(copy, USERS_TARGET, seed)?,
                executions(copy, RIVAL, seed)?,
            ];
            let ratio = ours / plain;
            println!(
                "A right subject: {ours} executions a second, {ratio:.2} of the hand-written target's {plain}"
            );
        }
    }
    Ok(ExitCode::from(u8::from(survivors > 0)))
}

fn with_fault_planted<T>(
    copy: &Path,
    fault: &Fault,
    work: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    let path = copy.join(format!("src/{}.rs", fault.file));
    let source = fs::read_to_string(&path)?;
    let plant = |text: String, edit: &[&str]| text.replace(edit[0], edit[1]);
    fs::write(&path, fault.edits.chunks(2).fold(source.clone(), plant))?;
    let result = work();
    fs::write(&path, source).and(result)
}

/// The target's times on three seeds, and the hand-written target's as text.
fn race(copy: &Path, fault: &Fault, target: &str) -> io::Result<([Option<f64>; 3], String)> {
    let times = [
        hunt(copy, target, 1)?,
        hunt(copy, target, 2)?,
        hunt(copy, target, 3)?,
    ];
    let subject = match target {
        _ if !WITHIN_THE_RIVALS_REACH.contains(&fault.name) => return Ok((times, String::new())),
        USERS_TARGET => "Mine",
        "shapes_vs_oracle" => "geartrain::Train<4, 8>",
        _ => return Ok((times, String::new())),
    };
    write_rival(copy, subject)?;
    Ok((times, shown(hunt(copy, RIVAL, 1)?)))
}

fn shown(seconds: Option<f64>) -> String {
    seconds.map_or("survived".into(), |seconds| format!("{seconds:.1}"))
}

fn write_rival(copy: &Path, subject: &str) -> io::Result<()> {
    write_target(
        copy,
        RIVAL,
        &format!("|bytes: &[u8]| by_hand::<{subject}>(bytes)"),
    )
}

fn write_target(copy: &Path, name: &str, closure: &str) -> io::Result<()> {
    let source = format!(
        "#![no_main] #![allow(unused)] #[path = \"../benches/hunt/subject.rs\"] mod subject;
         use {{geartrain::differential::*, subject::*}};
         libfuzzer_sys::fuzz_target!({closure});"
    );
    fs::write(copy.join(format!("fuzz/{name}.rs")), source)
}

/// The seconds that the whole command took to find the fault and to shrink it.
fn hunt(copy: &Path, target: &str, seed: u32) -> io::Result<Option<f64>> {
    let (log, seconds) = run(copy, target, seed)?;
    // A fault may also hang the target, or fill its memory.
    let is_found = log.contains("panicked at") || log.contains("ERROR: libFuzzer");
    Ok(is_found.then_some(seconds))
}

fn executions(copy: &Path, target: &str, seed: u32) -> io::Result<f64> {
    let (log, _) = run(copy, target, seed)?;
    let rate = log
        .lines()
        .find_map(|line| line.strip_prefix("stat::average_exec_per_sec:"));
    rate.and_then(|rate| rate.trim().parse().ok())
        .ok_or_else(|| io::Error::other(log.clone()))
}

/// Builds the target, and gives the log and the seconds of one run.
fn run(copy: &Path, target: &str, seed: u32) -> io::Result<(String, f64)> {
    let built = fuzz(copy, &["build", target])?;
    assert!(
        built.status.success(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
    let corpus = tempfile::tempdir()?;
    let corpus = corpus.path().to_string_lossy();
    let seed = format!("-seed={seed}");
    let time = format!("-max_total_time={SECONDS}");
    let start = Instant::now();
    let run = fuzz(
        copy,
        &[
            "run",
            target,
            &corpus,
            "--",
            &seed,
            &time,
            "-print_final_stats=1",
        ],
    )?;
    Ok((
        String::from_utf8_lossy(&run.stderr).into(),
        start.elapsed().as_secs_f64(),
    ))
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
