//! Has the kernel keep a program to its own files. Landlock guards the [`files`], and a seccomp
//! filter the system [`calls`] that Landlock does not see. Only Linux on x86-64 can do this.

mod calls;
mod files;

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::mpsc::{self, Sender};
use std::{env, thread};

use nix::unistd::gettid;

use super::Confinement;

type Task = Box<dyn FnOnce() + Send>;

/// A confined thread, whose children are confined too. The rest of the warden stays free, since it
/// measures them in `/proc` and may have to remove the whole scratch folder.
pub struct ConfinedThread(Sender<Task>);

impl ConfinedThread {
    pub fn start(confinement: &Confinement) -> io::Result<Self> {
        let (sender, tasks) = mpsc::channel::<Task>();
        thread::spawn(move || tasks.into_iter().for_each(|task| task()));
        let (confined, confinement) = (Self(sender), confinement.clone());
        // Landlock would let a program signal this very thread, and so the whole warden.
        confined.call(move || confine_this_thread(&confinement, gettid().as_raw()))?;
        Ok(confined)
    }

    pub fn call<T: Send + 'static>(&self, task: impl FnOnce() -> T + Send + 'static) -> T {
        let (sender, result) = mpsc::channel();
        let _ = self.0.send(Box::new(move || drop(sender.send(task()))));
        result.recv().expect("no task panics")
    }
}

/// Confines this process, and turns it into the command. Unlike a child of a [`ConfinedThread`], it
/// knows its own place in `/proc`, and so can be left the map of its memory and its own variables.
pub fn turn_into(mut command: Command, mut confinement: Confinement) -> io::Error {
    confinement
        .readable
        .extend(["/proc/self/maps".into(), "/proc/self/environ".into()]);
    confine_this_thread(&confinement, i32::MAX)
        .err()
        .unwrap_or_else(|| command.exec())
}

fn confine_this_thread(confinement: &Confinement, spared_thread: i32) -> io::Result<()> {
    // These variables let a test see what happens on other systems.
    if env::var_os("GEARTRAIN_NO_LANDLOCK").is_some() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let is_oldest_kernel = env::var_os("GEARTRAIN_OLDEST_LANDLOCK").is_some();
    let guards_signals = !is_oldest_kernel && files::can_guard_signals();
    files::restrict(confinement, is_oldest_kernel)
        .and_then(|()| calls::restrict(guards_signals, spared_thread))
        .map_err(io::Error::other)
}
