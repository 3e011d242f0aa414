//! Gives the oracle, and a subject that recurses as it does, a stack that is deep enough.
//!
//! The thread stays the same and only its stack is switched. On another thread, a subject would lose the
//! settings that it keeps in a `thread_local!`, and would be checked without them.

/// The oracle takes at most a fifth of this, and the rest is for a subject that recurses too.
const BYTES_A_GEAR: usize = 2_048;
/// Any caller has this much: a test's thread has 2 MB, and a main thread on Windows has 1 MB.
const BYTES_ANYWHERE: usize = 400 * BYTES_A_GEAR;
/// A new stack gets what a main thread on Linux has, besides the recursion.
const SPARE_BYTES: usize = 8 << 20;

/// Runs `work` where it can recurse once for each of the `gears`, and keep a few values of `value_size`
/// bytes on the stack.
pub(super) fn with_enough_stack<T>(gears: usize, value_size: usize, work: impl FnOnce() -> T) -> T {
    let bytes = (gears * BYTES_A_GEAR).max(128 * value_size);
    if bytes <= BYTES_ANYWHERE {
        work()
    } else {
        on_a_new_stack(SPARE_BYTES + bytes, work)
    }
}

#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", not(windows))))]
fn on_a_new_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    let stack = corosensei::stack::DefaultStack::new(bytes);
    corosensei::on_stack(stack.expect("there is memory for a stack"), work)
}

// stacker runs on more processors than corosensei does, but needs a C compiler to build.
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", not(windows)))))]
use stacker::grow as on_a_new_stack;
