//! Keeps the faults that `cargo bench --bench hunt` plants in step with the source.
//!
//! It reads the source as text. So it stays out of the `library` tests, where it would catch a
//! mutant by its spelling and not by its behaviour.

#[path = "../benches/hunt/faults.rs"]
mod faults;

#[path = "../benches/hunt/subject.rs"]
mod subject;

use std::fs;

#[test]
fn each_planted_fault_still_has_its_place() {
    for fault in faults::FAULTS {
        let source = fs::read_to_string(format!("src/{}.rs", fault.file)).unwrap();
        for edit in fault.edits.chunks(2) {
            assert_eq!(source.matches(edit[0]).count(), 1, "{}", fault.name);
            assert_ne!(edit[0], edit[1], "{}", fault.name);
        }
        for &target in fault.targets {
            let path = format!("fuzz/fuzz_targets/{target}.rs");
            assert!(target == faults::USERS_TARGET || fs::exists(path).unwrap());
        }
    }
}

#[test]
fn the_rival_is_raced_on_faults_that_exist() {
    for name in faults::WITHIN_THE_RIVALS_REACH {
        assert!(faults::FAULTS.iter().any(|it| it.name == name), "{name}");
    }
}

#[test]
fn the_subject_is_right_before_a_fault_is_planted() {
    let bytes: Vec<u8> = (0..=255_u8).map(|byte| byte.wrapping_mul(167)).collect();
    for input in bytes.windows(40) {
        subject::by_hand::<subject::Mine>(input);
        let scenario = arbitrary::Unstructured::new(input).arbitrary().unwrap();
        geartrain::differential::check::<subject::Mine>(&scenario).unwrap();
    }
}
