//! A *warden* is a second geartrain process that starts programs for this one, and holds them to
//! their limits and their [`Confinement`].
//!
//! It stands outside the terminal's process group, so stopping or killing geartrain cannot leave a
//! program unwatched. It is small and runs one program at a time, so what the system says of its
//! children is that program's time and memory.

mod channel;
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )),
    path = "cannot_confine.rs"
)]
mod confine;
mod helper;
mod link;
mod process;
mod protocol;
mod roles;
mod serve;
mod supplies;
mod system;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use anyhow::{bail, ensure};

use super::{Run, shortage};
use crate::output::error::{OrSay, Worded};
use crate::output::interrupt::was_interrupted;
use crate::output::lang::Lang;
pub use confine::why_not as why_not_confine;
pub use helper::act_as_helper;
pub use protocol::{Confinement, Mode, Request};
use protocol::{Orders, Reply, send};

pub const MOST_STDOUT_BYTES: u64 = 1 << 20;
pub const MOST_FILE_BYTES: u64 = 128 << 20;

/// Why this machine cannot confine a program.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "each build can have only some of these reasons")]
pub enum CannotConfine {
    System,
    Processor,
    /// This has the first two numbers of the kernel's version.
    OldKernel(u8, u8),
    LandlockIsOff,
    SeccompIsOff,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot start {program:?}: {why}")]
pub struct CannotStart {
    pub program: OsString,
    pub why: io::Error,
}

/// The reused runtime ended, so the test needs a process of its own.
#[derive(Debug, thiserror::Error)]
#[error("the reused runtime ended")]
pub struct RuntimeEnded;

pub struct Warden {
    child: Child,
    requests: Box<dyn Write + Send>,
    /// A warden that has retired sends no more replies.
    replies: Option<BufReader<Box<dyn Read + Send>>>,
}

impl Warden {
    /// If geartrain is killed, the warden removes `scratch`.
    pub fn start(
        scratch: &Path,
        confinement: Option<Confinement>,
        variables: &[(OsString, OsString)],
    ) -> anyhow::Result<Self> {
        let mut command = roles::command(roles::AS_WARDEN)?;
        let (mut requests, replies) = channel::to(&mut command)?;
        // The user's standard error may be a pipe, which a program must not reach either.
        command.stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command
            .spawn()
            .inspect_err(shortage::record_error)
            .or_say(Lang::cannot_start_warden)?;
        drop(command);

        let orders = Orders {
            scratch: scratch.into(),
            confinement,
            variables: variables.into(),
        };
        // If the warden has gone, the first request finds that out.
        let _ = send(&mut requests, &orders);
        Ok(Self {
            child,
            requests,
            replies: Some(BufReader::new(replies)),
        })
    }

    pub fn is_on_duty(&self) -> bool {
        self.replies.is_some()
    }

    pub fn ask(&mut self, request: &Request) -> anyhow::Result<Run> {
        let lost = || Worded::new(Lang::lost_warden);
        let replies = self.replies.as_mut().ok_or_else(lost)?;
        // An `io::Error` here would be mistaken for our own standard output being closed.
        send(&mut self.requests, &Some(request)).map_err(|_| lost())?;
        for line in replies.lines().map_while(Result::ok) {
            ensure!(!was_interrupted(), "interrupted");
            match serde_json::from_str(&line)? {
                Reply::Running => {}
                Reply::Done { run, retires } => {
                    if retires {
                        self.replies = None;
                    }
                    shortage::record_run(&run);
                    return Ok(run);
                }
                Reply::CannotStart { code, message } => {
                    let why = code
                        .map_or_else(|| io::Error::other(message), io::Error::from_raw_os_error);
                    shortage::record_error(&why);
                    let program = request.words[0].clone();
                    bail!(CannotStart { program, why });
                }
                Reply::RuntimeEnded => bail!(RuntimeEnded),
            }
        }
        bail!(lost())
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        // An idle warden reads this and leaves. A busy one finds that nobody hears its replies.
        let _ = send(&mut self.requests, &None::<Request>);
        self.replies = None;
        let _ = self.child.wait();
    }
}
