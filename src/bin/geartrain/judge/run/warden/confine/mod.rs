//! Has the kernel keep a program to its own files. Landlock guards the [`files`], and a seccomp
//! filter the system [`calls`] that Landlock does not see. Only Linux on x86-64 can do this.

mod calls;
mod files;

use std::io;
use std::sync::mpsc::{self, Sender};
use std::{env, thread};

use super::Confinement;

type Task = Box<dyn FnOnce() + Send>;

/// A confined thread, whose children are confined too. The rest of the warden stays free, since it
/// measures them in `/proc` and may have to remove the whole scratch folder.
pub struct ConfinedThread(Sender<Task>);

impl ConfinedThread {
    pub fn start(confinement: &Confinement) -> io::Result<Self> {
        // These variables let a test see what happens on other systems.
        if env::var_os("GEARTRAIN_NO_LANDLOCK").is_some() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let is_oldest_kernel = env::var_os("GEARTRAIN_OLDEST_LANDLOCK").is_some();

        let (sender, tasks) = mpsc::channel::<Task>();
        thread::spawn(move || tasks.into_iter().for_each(|task| task()));
        let (confined, confinement) = (Self(sender), confinement.clone());
        let confine = move || {
            let guards_signals = !is_oldest_kernel && files::can_guard_signals();
            files::restrict(&confinement, is_oldest_kernel)?;
            calls::restrict(guards_signals)
        };
        confined.call(confine).map_err(io::Error::other)?;
        Ok(confined)
    }

    pub fn call<T: Send + 'static>(&self, task: impl FnOnce() -> T + Send + 'static) -> T {
        let (sender, result) = mpsc::channel();
        let _ = self.0.send(Box::new(move || drop(sender.send(task()))));
        result.recv().expect("no task panics")
    }
}
