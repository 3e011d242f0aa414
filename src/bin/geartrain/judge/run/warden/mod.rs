//! A *warden* is a second geartrain process that starts programs for this one, and holds them to
//! their limits and their [`Confinement`].
//!
//! It stands outside the terminal's process group, so stopping or killing geartrain cannot leave a
//! program unwatched. It is small and runs one program at a time, so what the system says of its
//! children is that program's time and memory. Requests and replies are lines of JSON.

#[cfg_attr(
    not(all(target_os = "linux", target_arch = "x86_64")),
    path = "cannot_confine.rs"
)]
mod confine;
mod link;
mod process;
mod serve;
mod system;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Run;
use confine::ConfinedThread;

/// The first argument of a warden.
const AS_WARDEN: &str = "--as-warden";
/// The first argument of a geartrain that confines itself, and then turns into a program. The
/// confinement and the program's words follow.
const AS_PROGRAM: &str = "--as-confined-program";
pub const MOST_STDOUT_BYTES: u64 = 1 << 20;
pub const MOST_FILE_BYTES: u64 = 128 << 20;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Does the work of a geartrain that another has started. Returns `None` in one that the user started.
pub fn act_as_helper() -> Option<ExitCode> {
    let mut words = std::env::args_os().skip(1);
    match words.next()?.to_str()? {
        AS_WARDEN => serve::serve(),
        AS_PROGRAM => {
            let confinement = serde_json::from_slice(words.next()?.as_encoded_bytes()).ok()?;
            let mut command = Command::new(words.next()?);
            command.args(words);
            eprintln!("{}", confine::turn_into(command, confinement));
            return Some(ExitCode::FAILURE);
        }
        _ => return None,
    }
    Some(ExitCode::SUCCESS)
}

/// Turns Ctrl-C into an error from [`Warden::ask`], so that every clean-up on the way out happens.
pub fn catch_interrupts() -> io::Result<()> {
    let catch =
        |signal: i32| signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED)).map(drop);
    [SIGINT, SIGTERM].into_iter().try_for_each(catch)
}

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// All the files that the programs of one warden may reach.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Confinement {
    pub writable: OsString,
    pub readable: Vec<OsString>,
}

pub fn can_confine() -> bool {
    ConfinedThread::start(&Confinement::default()).is_ok()
}

/// The first line that a warden reads.
#[derive(Serialize, Deserialize)]
struct Orders {
    scratch: OsString,
    confinement: Option<Confinement>,
    /// The programs get no other variables of the user's.
    variables: Vec<(OsString, OsString)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub mode: Mode,
    pub words: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// With `None`, the program runs in the user's own folder.
    pub folder: Option<OsString>,
    pub input: String,
    pub time: Duration,
    pub memory: u64,
    pub stack: u64,
    /// Whether a confined program may read the map of its own memory, which costs a slower start.
    /// The sanitizers need it, and so does Rust's report of a stack overflow.
    pub shows_memory_map: bool,
}

impl Request {
    /// A request with the generous limits that a compiler gets.
    pub fn for_a_tool(words: Vec<OsString>) -> Self {
        Self {
            mode: Mode::Compile,
            words,
            env: Vec::new(),
            folder: None,
            input: String::new(),
            time: Duration::from_secs(120),
            memory: 4 << 30,
            stack: 8 << 20,
            shows_memory_map: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    Compile,
    Run,
    /// The words start a runtime, unless the last request left the same one waiting.
    Reuse,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    /// The warden sends this while it waits. If that fails, geartrain has gone and the program is
    /// killed. Receiving it gives geartrain a chance to notice Ctrl-C.
    Running,
    /// A warden that retires must not be asked again.
    Done {
        run: Run,
        retires: bool,
    },
    CannotStart(String),
    CannotImitate,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot start {0:?}: {1}")]
pub struct CannotStart(OsString, String);

/// The reused runtime ended, so the test needs a process of its own.
#[derive(Debug, thiserror::Error)]
#[error("the reused runtime ended")]
pub struct CannotImitate;

pub struct Warden {
    child: Child,
    /// A warden that has retired sends no more replies.
    replies: Option<BufReader<ChildStdout>>,
}

impl Warden {
    /// If geartrain is killed, the warden removes `scratch`.
    pub fn start(
        scratch: &Path,
        confinement: Option<Confinement>,
        variables: &[(OsString, OsString)],
    ) -> anyhow::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command
            .arg(AS_WARDEN)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().context("cannot start a second geartrain")?;
        if let Some(requests) = &mut child.stdin {
            let orders = Orders {
                scratch: scratch.into(),
                confinement,
                variables: variables.into(),
            };
            let _ = send(requests, &orders);
        }
        let replies = child.stdout.take().map(BufReader::new);
        Ok(Self { child, replies })
    }

    pub fn is_on_duty(&self) -> bool {
        self.replies.is_some()
    }

    pub fn ask(&mut self, request: &Request) -> anyhow::Result<Run> {
        const LOST: &str = "the process that watches the program has ended";
        let (requests, replies) = self
            .child
            .stdin
            .as_mut()
            .zip(self.replies.as_mut())
            .context(LOST)?;
        // An `io::Error` here would be mistaken for our own standard output being closed.
        send(requests, &Some(request)).ok().context(LOST)?;
        for line in replies.lines() {
            ensure!(!was_interrupted(), "interrupted");
            match serde_json::from_str(&line?)? {
                Reply::Running => {}
                Reply::Done { run, retires } => {
                    self.replies.take_if(|_| retires);
                    return Ok(run);
                }
                Reply::CannotStart(why) => bail!(CannotStart(request.words[0].clone(), why)),
                Reply::CannotImitate => bail!(CannotImitate),
            }
        }
        bail!(LOST)
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        // An idle warden reads this and leaves. A busy one finds that nobody hears its replies.
        if let Some(mut requests) = self.child.stdin.take() {
            let _ = send(&mut requests, &None::<Request>);
        }
        self.replies = None;
        let _ = self.child.wait();
    }
}

fn send(out: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    out.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    out.flush()
}
