//! Runs one process under limits, and leaves nothing of it behind.
//!
//! Its three streams are unnamed files, not pipes. So it cannot block us by never reading, and a
//! child that outlives it cannot keep us waiting for the end of its output.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use process_wrap::std::{ChildWrapper, CommandWrap};

const MOST_STDOUT_BYTES: u64 = 1 << 20;
/// Generous, since a correct solution may log every move.
const MOST_STDERR_BYTES: u64 = 64 << 20;
const KEPT_STDERR_BYTES: u64 = 64 << 10;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Turns Ctrl-C into an error from [`run`], so that every clean-up on the way out happens.
pub fn catch_interrupts() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
}

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Its end, if it was long.
    pub stderr: String,
}

pub fn run(
    mut command: Command,
    input: &str,
    limit: Duration,
    scratch: &Path,
) -> anyhow::Result<Run> {
    let scratch_file = || tempfile::tempfile_in(scratch).context("cannot make a temporary file");
    let (mut stdin, stdout, stderr) = (scratch_file()?, scratch_file()?, scratch_file()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    command
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    // Whatever a killed compiler or solution leaves in its temporary folder goes with ours.
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch)));

    let name = command.get_program().to_owned();
    let mut group = Group::spawn(command).with_context(|| format!("cannot start {name:?}"))?;
    let start = Instant::now();
    let ending = loop {
        anyhow::ensure!(!was_interrupted(), "interrupted");
        let status = group.0.try_wait()?;
        if stdout.metadata()?.len() > MOST_STDOUT_BYTES
            || stderr.metadata()?.len() > MOST_STDERR_BYTES
        {
            break Ending::TooMuchOutput;
        } else if let Some(status) = status {
            break Ending::Exited(status);
        } else if start.elapsed() > limit {
            break Ending::OutOfTime;
        }
        // Looking again after a sixteenth of the time so far keeps the delay to that share.
        thread::sleep(
            (start.elapsed() / 16).clamp(Duration::from_micros(50), Duration::from_millis(5)),
        );
    };
    drop(group);

    let stderr_start = stderr.metadata()?.len().saturating_sub(KEPT_STDERR_BYTES);
    Ok(Run {
        ending,
        stdout: read(stdout, 0, MOST_STDOUT_BYTES)?,
        stderr: String::from_utf8_lossy(&read(stderr, stderr_start, KEPT_STDERR_BYTES)?).into(),
    })
}

fn read(mut file: File, start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A process and all that it starts. Dropping it kills them.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // This fails when nothing is left to kill.
        let _ = self.0.kill();
    }
}
