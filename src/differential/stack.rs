//! Gives the oracle, and a subject that recurses as it does, a stack that is deep enough.
//!
//! The thread stays the same and only its stack is switched. On another thread, a subject would lose the
//! settings that it keeps in a `thread_local!`, and would be checked without them.

use std::env;
use std::sync::LazyLock;

use super::Scenario;
use crate::Gear;

/// A sanitizer reports false errors after a panic on a stack that it does not know. Miri runs no
/// assembly, which a switch takes.
const CAN_SWITCH: bool = !cfg!(any(sanitized, miri));

/// The oracle fits any thread's stack if a cascade has no more gears than this.
pub(super) const LONGEST_CASCADE: usize = 4_502;

/// The oracle takes at most 400 bytes of this. The system backs only the pages that are used.
const BYTES_A_GEAR: usize = 32 << 10;
/// Any caller has this much: a test's thread has 2 MB, and a main thread on Windows has 1 MB.
const BYTES_ANYWHERE: usize = 800 << 10;

/// What a new stack gets besides the recursion: as much as a main thread on Linux, or a spawned thread.
static SPARE_BYTES: LazyLock<usize> = LazyLock::new(|| {
    let asked_for = env::var("RUST_MIN_STACK").unwrap_or_default();
    asked_for.parse().unwrap_or(0).max(8 << 20)
});

/// Runs `work` where it can recurse once for each gear of a cascade, and keep a few values of
/// `value_size` bytes on the stack. Where the stack cannot be switched, `work` gets the scenario with its
/// long cascades cut.
pub(super) fn with_enough_stack<T>(
    scenario: &Scenario,
    value_size: usize,
    work: impl FnOnce(&Scenario) -> T,
) -> T {
    let for_recursion = scenario.gears.len().saturating_mul(BYTES_A_GEAR);
    let bytes = for_recursion.max(128 * value_size);
    if CAN_SWITCH && bytes > BYTES_ANYWHERE {
        on_a_new_stack(SPARE_BYTES.saturating_add(bytes), || work(scenario))
    } else if may_cascade_too_far(&scenario.gears) {
        work(&with_short_cascades(scenario.clone()))
    } else {
        work(scenario)
    }
}

/// Two equal gears of one pole never engage, so only they are sure to stop a cascade.
fn may_cascade_too_far(gears: &[Gear]) -> bool {
    let has_one_pole = |gear: &Gear| [0, gear.teeth].contains(&(gear.bits.count_ones() as usize));
    let mut stretches = gears.chunk_by(|left, right| left != right || !has_one_pole(left));
    gears.len() > LONGEST_CASCADE && stretches.any(|stretch| stretch.len() > LONGEST_CASCADE)
}

/// Ends each stretch of [`LONGEST_CASCADE`] gears with two that never engage.
pub(super) fn with_short_cascades(mut scenario: Scenario) -> Scenario {
    for stretch in scenario.gears.chunks_mut(LONGEST_CASCADE) {
        for gear in stretch.iter_mut().skip(LONGEST_CASCADE - 2) {
            gear.bits = 0;
        }
    }
    scenario
}

#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", not(windows))))]
fn on_a_new_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    // The longest trains ask for gigabytes, which a small machine refuses even unused.
    let mut sizes = (0..8).map(|halvings| bytes >> halvings);
    let stack = sizes.find_map(|size| corosensei::stack::DefaultStack::new(size).ok());
    corosensei::on_stack(stack.expect("there is memory for a stack"), work)
}

/// stacker runs on more processors than corosensei does, but needs a C compiler to build. Some of those
/// processors have addresses of 32 bits.
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", not(windows)))))]
fn on_a_new_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    stacker::grow(bytes.min(usize::MAX / 8), work)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(gears: &str) -> Scenario {
        format!("mesh 0,0; gears {gears}; moves").parse().unwrap()
    }

    #[test]
    fn only_a_train_that_could_cascade_too_far_is_cut_and_one_cut_is_enough() {
        for short in [
            "01 10 x2251",
            "00 x70000, 10",
            "11 x9000",
            "10 x4501, 00 00, 10 x4501",
        ] {
            assert!(!may_cascade_too_far(&of(short).gears), "{short}");
        }
        for long in ["10 x4503", "00 11 x50000", "00 00, 01 x4502"] {
            assert!(may_cascade_too_far(&of(long).gears), "{long}");
            assert!(!may_cascade_too_far(&with_short_cascades(of(long)).gears));
        }
    }
}
