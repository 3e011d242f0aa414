//! Sees whether the machine runs out of something during a run, and whether the program took it.

use std::path::PathBuf;
use std::thread;

use super::system;
use crate::judge::run::{Crash, Ending, Resource, Run};

/// With less than this free, a write may have failed.
const FULL_DISK: u64 = 16 << 10;

// A program that uses up a resource is to blame only if it has taken more than an ordinary one does.
const MUCH_DISK: u64 = 1 << 20;
const MUCH_MEMORY: u64 = 128 << 20;
const MANY_PROCESSES: usize = 8;
const MANY_THREADS: usize = 64;

/// A program that met the limit on processes can end this far below it, since its own process and a few
/// threads of ours have ended since.
const FREED_PLACES: usize = 6;

pub struct Supplies {
    /// The folder in which programs write.
    folder: PathBuf,
    /// The most bytes that were ever seen free there.
    most_free: u64,
}

impl Supplies {
    pub fn new(folder: PathBuf) -> Self {
        let most_free = system::free_bytes(&folder).unwrap_or(0);
        Self { folder, most_free }
    }

    /// Looks while the process `group` still holds what it took. Returns a resource that it has used up,
    /// and notes in the run one that has run out for another reason.
    pub fn used_up_by(
        &mut self,
        group: u32,
        ending: Option<&Ending>,
        run: &mut Run,
    ) -> Option<Resource> {
        let of_disk = self.shortage_of_disk();
        match of_disk.or_else(|| shortage_of_processes(group, ending))? {
            Shortage::TakenByTheProgram(resource) => return Some(resource),
            Shortage::OfAnotherCause(resource) => run.lacking = Some(resource),
        }
        None
    }

    fn shortage_of_disk(&mut self) -> Option<Shortage> {
        let free = system::free_bytes(&self.folder).unwrap_or(u64::MAX);
        self.most_free = self.most_free.max(free);
        if free >= FULL_DISK {
            return None;
        }
        Some(match self.most_free >= MUCH_DISK {
            true => Shortage::TakenByTheProgram(Resource::Disk),
            false => Shortage::OfAnotherCause(Resource::Disk),
        })
    }
}

enum Shortage {
    TakenByTheProgram(Resource),
    OfAnotherCause(Resource),
}

fn shortage_of_processes(group: u32, ending: Option<&Ending>) -> Option<Shortage> {
    let room = match ending {
        Some(_) if system::has_orphans(group) => FREED_PLACES + 1,
        // Most runs end so, and to start a thread after each would slow a check by a fifth.
        Some(Ending::Clean) => 0,
        _ => 1,
    };
    if can_start_threads(room) {
        return None;
    }
    let (processes, threads) = system::group_size(group);
    if processes >= MANY_PROCESSES || threads >= MANY_THREADS {
        return Some(Shortage::TakenByTheProgram(Resource::Processes));
    }
    // The program's own children may have ended while they were being counted.
    (!can_start_threads(1)).then_some(Shortage::OfAnotherCause(Resource::Processes))
}

/// When memory runs out, the system kills the process that holds the most.
pub fn has_used_up_memory(run: &Run) -> bool {
    let was_killed = matches!(
        run.ending,
        Ending::Failed {
            kind: Crash::Killed,
            ..
        }
    );
    was_killed && run.memory > Some(MUCH_MEMORY)
}

/// Each thread starts the next and waits for it, so that they all exist at once.
fn can_start_threads(count: usize) -> bool {
    if count == 0 {
        return true;
    }
    let builder = thread::Builder::new().stack_size(64 << 10);
    let started = builder.spawn(move || can_start_threads(count - 1));
    started.is_ok_and(|thread| thread.join().unwrap_or(false))
}
