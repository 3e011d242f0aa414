//! A failure can be seen even where it is large, or where `check` never returns.

use std::env;
use std::process::{Command, Output};

use geartrain::differential::{Scenario, Scope, Subject, check};
use geartrain::{DynTrain, Gear, Mesh, Move};

/// A train of this many gears gets a stack of its own.
const LONG: usize = 500;

fn recurse(depth: usize) -> u8 {
    let frame = std::hint::black_box([1; 8000]);
    if depth == 0 {
        0
    } else {
        recurse(depth - 1) | std::hint::black_box(&frame)[0]
    }
}

/// Never turns. `SUBJECT` in the environment gives it a worse habit.
struct Stuck(Vec<Gear>);

impl Subject for Stuck {
    const SCOPE: Scope = Scope::ANY.teeth(3..=3);

    fn start(gears: &[Gear], _: Mesh) -> Self {
        extern "C" fn cannot_unwind() {
            panic!();
        }
        match env::var("SUBJECT").as_deref() {
            Ok("dies on one gear") if gears.len() == 1 => std::process::exit(9),
            Ok("cannot unwind") => cannot_unwind(),
            Ok("recurses far") if gears.len() == LONG => assert_eq!(recurse(4000), 1),
            _ => {}
        }
        Self(gears.into())
    }
    fn turn(&mut self, _: Move) {}
    fn gears(&self) -> Vec<Gear> {
        self.0.clone()
    }
}

#[test]
#[ignore = "the tests below run it in a process of its own"]
fn child() {
    let scenario = match env::var("SUBJECT").as_deref() {
        Ok("recurses far") => format!("mesh 0,0; gears 100 x{LONG}; moves 1 1"),
        _ => "mesh 0,0; gears 1000 0100; moves 1 1".into(),
    };
    let scenario = scenario.parse().unwrap();
    println!("{}", check::<Stuck>(&scenario).unwrap_err());
}

fn run_child(settings: &[(&str, &str)]) -> Output {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["lost_failures::child", "--ignored", "--nocapture"]);
    command.envs(settings.iter().copied()).output().unwrap()
}

#[test]
fn the_log_holds_the_scenario_that_the_subject_died_on() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let path = log.path().to_str().unwrap();
    let output = run_child(&[("SUBJECT", "dies on one gear"), ("GEARTRAIN_LOG", path)]);
    assert_eq!(output.status.code(), Some(9));
    assert_eq!(
        std::fs::read_to_string(log).unwrap(),
        "mesh 0,0; gears 100; moves 1 1\n"
    );
}

#[test]
fn the_first_difference_can_be_seen_unshrunk() {
    let output = run_child(&[
        ("SUBJECT", "dies on one gear"),
        ("GEARTRAIN_NO_SHRINK", "1"),
    ]);
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("\"mesh 0,0; gears 100 010; moves 1 1\"")
    );
}

#[test]
fn a_panic_that_ends_the_process_is_printed() {
    let output = run_child(&[("SUBJECT", "cannot unwind")]);
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("panic in a function that cannot unwind")
    );
}

/// Is wrong only for one long train with no pattern, and recurses with large frames.
struct Fussy(DynTrain);

fn irregular(count: usize) -> Vec<Gear> {
    (0..count as u64)
        .map(|index| Gear::from_bits(index * index, 16).unwrap())
        .collect()
}

impl Subject for Fussy {
    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        recurse(gears.len());
        assert!(gears != irregular(100));
        Self(Subject::start(gears, mesh))
    }
    fn turn(&mut self, mv: Move) {
        Subject::turn(&mut self.0, mv);
    }
    fn gears(&self) -> Vec<Gear> {
        Subject::gears(&self.0)
    }
}

#[test]
fn a_long_failure_is_printed_whole() {
    let scenario = Scenario::new(irregular(100), Mesh::DEFAULT, Vec::new()).unwrap();
    let message = check::<Fussy>(&scenario).unwrap_err().to_string();
    assert!(check::<Fussy>(&message.split('"').nth(1).unwrap().parse().unwrap()).is_err());
    assert_eq!(format!("{scenario:#?}"), format!("Scenario({scenario})"));
}

#[test]
fn rust_min_stack_is_the_least_that_a_long_train_gets() {
    let output = run_child(&[("SUBJECT", "recurses far"), ("RUST_MIN_STACK", "100000000")]);
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_subject_that_recurses_fits_a_test_threads_stack() {
    let scenario = "mesh 0,0; gears 01 10 x990; moves 1 1".parse().unwrap();
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread
        .spawn(move || check::<Fussy>(&scenario))
        .unwrap()
        .join()
        .unwrap()
        .unwrap();
}
