//! Keeps track of each time that the machine runs out of processes, disk or memory.
//!
//! A shortage can make any program fail, and not only the one that caused it. So a failure that was found
//! during one counts only if it is found again with nothing else running.

use std::io::{self, ErrorKind};
use std::sync::Mutex;

use super::{Crash, Ending, Resource, Run};
use crate::judge::pool::locked;

/// What a compiler or a runtime says when it meets a shortage, which may be over before we can look.
const SIGNS: [&str; 7] = [
    "Resource temporarily unavailable",
    "Cannot allocate memory",
    "No space left on device",
    "Disk quota exceeded",
    "native thread",
    "can't start new thread",
    "Killed signal",
];

/// Each entry is a resource that was seen to run out, and not through the program that met that. `None` is
/// any other sign of a shortage.
static LOG: Mutex<Vec<Option<Resource>>> = Mutex::new(Vec::new());

/// The shortages from one moment on.
pub struct Watch(usize);

impl Watch {
    pub fn start() -> Self {
        Self(locked(&LOG).len())
    }

    pub fn has_seen_any(&self) -> bool {
        locked(&LOG).len() > self.0
    }

    /// A resource that ran out with no program to blame.
    pub fn lacking(&self) -> Option<Resource> {
        locked(&LOG)[self.0..].iter().flatten().next().copied()
    }
}

pub(super) fn record_run(run: &Run) {
    // A program can print these words itself, so they prove nothing.
    let says = |words: &&str| run.stderr.contains(words) || run.stdout.contains(words);
    let was_killed = matches!(
        run.ending,
        Ending::Failed {
            kind: Crash::Killed,
            ..
        }
    );
    let is_suspect = was_killed || SIGNS.iter().any(says);
    if run.lacking.is_some() || is_suspect || matches!(run.ending, Ending::UsedUp(_)) {
        locked(&LOG).push(run.lacking);
    }
}

pub(super) fn record_error(error: &io::Error) {
    let resource = match error.kind() {
        ErrorKind::WouldBlock => Resource::Processes,
        ErrorKind::OutOfMemory => Resource::Memory,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Resource::Disk,
        _ => return,
    };
    locked(&LOG).push(Some(resource));
}
