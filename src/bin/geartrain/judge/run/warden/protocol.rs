//! What geartrain and a warden say to each other, as lines of JSON.

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::judge::run::Run;

/// All that the programs of one warden may reach.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Confinement {
    pub writable: OsString,
    pub readable: Vec<OsString>,
    /// A test sets this, to use no more of Landlock than Linux 5.13 has.
    pub acts_as_oldest_kernel: bool,
}

/// The first line that a warden reads.
#[derive(Serialize, Deserialize)]
pub(super) struct Orders {
    pub scratch: OsString,
    pub confinement: Option<Confinement>,
    /// The programs get no other variables of the user's.
    pub variables: Vec<(OsString, OsString)>,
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
pub(super) enum Reply {
    /// The warden sends this while it waits. If that fails, geartrain has gone and the program is
    /// killed. Receiving it gives geartrain a chance to notice Ctrl-C.
    Running,
    /// A warden that retires must not be asked again.
    Done {
        run: Run,
        retires: bool,
    },
    /// This has the system's number for the error, if it has one, and the error in English.
    CannotStart {
        code: Option<i32>,
        message: String,
    },
    RuntimeEnded,
}

pub(super) fn send(out: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    out.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    out.flush()
}
