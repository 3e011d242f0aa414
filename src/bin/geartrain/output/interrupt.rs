//! Ctrl-C, as a flag that the work in progress looks at.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only sets the flag, so that every clean-up on the way out happens.
pub fn catch_interrupts() -> io::Result<()> {
    let catch =
        |signal: i32| signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED)).map(drop);
    [SIGINT, SIGTERM].into_iter().try_for_each(catch)
}

/// This is what a shell reports for a program that Ctrl-C has ended.
pub const EXIT_CODE: u8 = 130;

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
