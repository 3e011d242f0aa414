//! Has the kernel keep a program to its own files. Landlock guards the [`files`], and a seccomp
//! filter the system [`calls`] that Landlock does not see. Only Linux on x86-64 or ARM can do this.
//!
//! There are two ways in. Nearly every program is the child of a [`ConfinedThread`], which costs nothing
//! for each test. A program that must read its own part of `/proc`, as the sanitizers do, is started by
//! [`turn_into`], which costs a second start.

mod calls;
mod files;

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Sender};
use std::{env, thread};

use nix::unistd::{getpgrp, getpid, gettid};
use procfs::KernelVersion;

use super::{CannotConfine, Confinement};
use calls::{Limits, Signals};

type Task = Box<dyn FnOnce() + Send>;

/// Tries each half of confinement on a thread that then ends.
pub fn why_not() -> io::Result<Option<CannotConfine>> {
    // This variable lets a test see what happens on such a system.
    let is_switched_off = env::var_os("GEARTRAIN_NO_LANDLOCK").is_some();
    let attempt = move || {
        let oldest = KernelVersion::new(5, 13, 0);
        let old = KernelVersion::current().ok().filter(|it| *it < oldest);
        if is_switched_off || files::restrict(&Confinement::default()).is_err() {
            return Some(old.map_or(CannotConfine::LandlockIsOff, |it| {
                CannotConfine::OldKernel(it.major, it.minor)
            }));
        }
        let limits = Limits {
            group: getpgrp().as_raw(),
            signals: Signals::ToNobody,
        };
        calls::restrict(&limits)
            .is_err()
            .then_some(CannotConfine::SeccompIsOff)
    };
    let thread = thread::Builder::new().spawn(attempt)?;
    Ok(thread.join().expect("it does not panic"))
}

/// A confined thread, whose children are confined too. The rest of the warden stays free, since it
/// measures them in `/proc` and may have to remove the whole scratch folder.
pub struct ConfinedThread(Sender<Task>);

impl ConfinedThread {
    /// Its first child is the `leader` of a process group. Later ones may join that group, and no other.
    pub fn start(confinement: &Confinement, mut leader: Command) -> io::Result<(Self, Child)> {
        let (sender, tasks) = mpsc::channel::<Task>();
        thread::Builder::new().spawn(move || tasks.into_iter().for_each(|task| task()))?;
        let confined = Self(sender);
        let leader = confined.call(move || leader.spawn())?;
        let group = leader.id() as i32;
        let confinement = confinement.clone();
        confined.call(move || {
            let signals = match files::guards_signals(&confinement) {
                // Landlock would let a program signal this very thread, and so the whole warden.
                true => Signals::ToAllBut(gettid().as_raw()),
                false => Signals::ToNobody,
            };
            confine_this_thread(&confinement, &Limits { group, signals })
        })?;
        Ok((confined, leader))
    }

    pub fn call<T: Send + 'static>(&self, task: impl FnOnce() -> T + Send + 'static) -> T {
        let (sender, result) = mpsc::channel();
        let _ = self.0.send(Box::new(move || drop(sender.send(task()))));
        result.recv().expect("no task panics")
    }
}

/// Confines this process, and turns it into the command. Unlike a child of a [`ConfinedThread`], it
/// knows its own number. So it can be left the map of its memory, its own variables, and on any kernel a
/// signal to itself, by which `abort` reaches a sanitizer.
pub fn turn_into(mut command: Command, mut confinement: Confinement) -> io::Error {
    let own_files = ["/proc/self/maps", "/proc/self/environ"];
    confinement.readable.extend(own_files.map(Into::into));
    let limits = Limits {
        group: getpgrp().as_raw(),
        signals: Signals::OnlyTo(getpid().as_raw()),
    };
    match confine_this_thread(&confinement, &limits) {
        Ok(()) => command.exec(),
        Err(error) => error,
    }
}

fn confine_this_thread(confinement: &Confinement, limits: &Limits) -> io::Result<()> {
    files::restrict(confinement).map_err(io::Error::other)?;
    calls::restrict(limits).map_err(io::Error::other)
}
