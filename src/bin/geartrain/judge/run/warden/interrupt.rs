//! Ctrl-C, as a flag that the work in progress looks at.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Turns Ctrl-C into an error from [`Warden::ask`](super::Warden::ask), so that every clean-up on the way out happens.
pub fn catch_interrupts() -> io::Result<()> {
    let catch =
        |signal: i32| signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED)).map(drop);
    [SIGINT, SIGTERM].into_iter().try_for_each(catch)
}

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
