//! One process and all that it starts. Dropping it kills them.
//!
//! Its three streams are unnamed files, not pipes. So it cannot block us by never reading, and a
//! child that outlives it cannot keep us waiting for the end of its output. We share its position
//! in them, so a reused runtime is given its next test on the same descriptors.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::confine::ConfinedThread;
use super::link::Link;
use super::protocol::{Confinement, Mode, Orders, Request};
use super::roles::{self, AS_GROUP, AS_PROGRAM};
use super::system::{self, Usage};
use super::{MOST_FILE_BYTES, MOST_STDOUT_BYTES};
use crate::judge::run::{Crash, Ending};

/// This is generous, since a correct solution may log every move.
const MOST_STDERR_BYTES: u64 = 64 << 20;
const KEPT_STDERR_BYTES: u64 = 64 << 10;

pub struct Process {
    pub words: Vec<OsString>,
    /// The child is gone once it has been killed.
    child: Option<Box<dyn ChildWrapper>>,
    /// The number of its process group.
    pub group: u32,
    streams: [File; 3],
    /// Only a reused runtime has a link.
    link: Option<Link>,
}

/// Starts the processes of one warden.
pub struct Starter {
    confined: Option<Confined>,
    /// The folder for temporary files. A confined program can open `/dev/stdout` only if that file
    /// lies where the program may write.
    temporary: OsString,
    variables: Vec<(OsString, OsString)>,
}

/// What it takes to start confined programs.
struct Confined {
    confinement: Confinement,
    thread: ConfinedThread,
    /// Every program joins this process's group, since a filter that let it found a group of its own would
    /// let its children leave that too. The process ends at once, but its group lasts until it is reaped.
    group_leader: Child,
}

impl Confined {
    fn new(confinement: &Confinement) -> io::Result<Self> {
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut leader = roles::command(AS_GROUP)?;
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut leader, 0);
        let (thread, group_leader) = ConfinedThread::start(confinement, leader)?;
        Ok(Self {
            confinement: confinement.clone(),
            thread,
            group_leader,
        })
    }
}

impl Drop for Confined {
    fn drop(&mut self) {
        let _ = self.group_leader.wait();
    }
}

impl Starter {
    pub fn new(orders: &Orders) -> io::Result<Self> {
        let confinement = orders.confinement.as_ref();
        Ok(Self {
            confined: confinement.map(Confined::new).transpose()?,
            temporary: confinement
                .map_or(&orders.scratch, |it| &it.writable)
                .clone(),
            variables: orders.variables.clone(),
        })
    }

    pub fn start(&self, request: &Request) -> io::Result<Process> {
        let stream = || tempfile::tempfile_in(&self.temporary);
        let streams = [stream()?, stream()?, stream()?];
        fill(&streams[0], &request.input)?;

        let mut command = Command::new(&request.words[0]);
        let mut thread = self.confined.as_ref().map(|it| &it.thread);
        if let Some(confined) = &self.confined
            && request.shows_memory_map
        {
            command = roles::command(AS_PROGRAM)?;
            command.arg(serde_json::to_string(&confined.confinement)?);
            command.arg(&request.words[0]);
            thread = None;
        }
        command
            .args(&request.words[1..])
            .env_clear()
            .envs(self.variables.iter().chain(&request.env).cloned())
            .envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &self.temporary)))
            .stdin(streams[0].try_clone()?)
            .stdout(streams[1].try_clone()?)
            .stderr(streams[2].try_clone()?);
        if let Some(folder) = &request.folder {
            command.current_dir(folder);
        }
        let offer = || Link::offered_to(&mut command, self.confined.is_some());
        let link = (request.mode == Mode::Reuse).then(offer).transpose()?;
        if request.mode != Mode::Compile {
            system::limit_children(request.stack, MOST_FILE_BYTES)?;
        }
        let group = self.confined.as_ref().map(|it| it.group_leader.id());
        let spawn = move || {
            let mut command = CommandWrap::from(command);
            system::group_together(&mut command, group);
            command.spawn()
        };
        let child = match thread {
            Some(thread) => thread.call(spawn)?,
            None => spawn()?,
        };
        Ok(Process {
            words: request.words.clone(),
            group: group.unwrap_or(child.id()),
            child: Some(child),
            streams,
            link,
        })
    }
}

impl Process {
    /// Gives a reused runtime its next test.
    pub fn again(mut self, request: &Request) -> io::Result<Self> {
        fill(&self.streams[0], &request.input)?;
        self.link.as_mut().map_or(Ok(()), Link::start_test)?;
        Ok(self)
    }

    /// Whether it is a reused runtime that has not yet come to its first test.
    pub fn is_starting(&self) -> bool {
        self.link.as_ref().is_some_and(|link| !link.is_ready)
    }

    /// What its group has used, and whether any of that wants a processor.
    pub fn usage(&self) -> Option<(Usage, bool)> {
        system::group_usage(self.group, self.child.as_ref()?.id())
    }

    /// Waits a little for the test to end. It is an error for a reused runtime itself to end.
    pub fn wait(&mut self) -> io::Result<Option<Ending>> {
        // The first process decides, whatever it leaves running.
        let status = self
            .child
            .as_mut()
            .map_or(Ok(None), |child| child.inner_mut().try_wait())?;
        let failed = |code: u8| Ending::Failed {
            status: code.to_string(),
            kind: Crash::ExitCode,
        };
        Ok(match (&mut self.link, status) {
            (None, Some(status)) => Some(system::ending(status)),
            (None, None) => {
                system::pause();
                None
            }
            (Some(_), Some(_)) => return Err(ErrorKind::UnexpectedEof.into()),
            (Some(link), None) => link.wait()?.map(|code| {
                if code == 0 {
                    Ending::Clean
                } else {
                    failed(code)
                }
            }),
        })
    }

    pub fn has_flooded(&self) -> io::Result<bool> {
        let [_, stdout, stderr] = &self.streams;
        Ok(stdout.metadata()?.len() > MOST_STDOUT_BYTES
            || stderr.metadata()?.len() > MOST_STDERR_BYTES)
    }

    pub fn output(&self, mode: Mode) -> io::Result<(String, String)> {
        let [_, stdout, stderr] = &self.streams;
        let stderr_start = match mode {
            Mode::Compile => 0,
            Mode::Run | Mode::Reuse => stderr.metadata()?.len().saturating_sub(KEPT_STDERR_BYTES),
        };
        Ok((
            read(stdout, 0, MOST_STDOUT_BYTES)?,
            read(stderr, stderr_start, KEPT_STDERR_BYTES)?,
        ))
    }

    /// A runtime that waits for its next test should hold no room on the disk.
    pub fn clear_output(&self) -> io::Result<()> {
        self.streams[1..]
            .iter()
            .try_for_each(|stream| fill(stream, ""))
    }

    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            system::kill_group(&mut *child, self.group);
            let _ = child.inner_mut().kill();
            system::reap_group(self.group);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn fill(mut file: &File, text: &str) -> io::Result<()> {
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    if file.metadata()?.len() > text.len() as u64 {
        file.set_len(text.len() as u64)?;
    }
    file.rewind()
}

fn read(mut file: &File, start: u64, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
