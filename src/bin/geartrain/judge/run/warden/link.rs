//! The channel to a reused runtime. The runtime writes a byte once it is ready. From then on it
//! reads a byte to start a test, and writes the exit code as a byte.
//!
//! A confined runtime may open no socket, so it inherits two pipes. For any other, a socket on the
//! loopback address is the one channel that every runtime has on every platform. But any local user
//! can connect to that. So the runtime first sends a secret that it was given in its environment,
//! and no other caller is believed.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::system;

const SECRET_BYTES: usize = 32;
/// The earliest callers are dropped past this many, so that silent ones cannot use up descriptors.
const MOST_CALLERS: usize = 64;

pub struct Link {
    pub is_ready: bool,
    state: State,
}

enum State {
    Listening {
        listener: TcpListener,
        secret: String,
        callers: Vec<TcpStream>,
    },
    /// A thread of its own reads what is said, since Windows does not allow another read from a
    /// socket that has timed out.
    Open {
        starts: Box<dyn Write>,
        said: Receiver<u8>,
        /// The runtime's ends of the pipes, which must stay open until it has inherited them.
        inherited: Option<(PipeReader, PipeWriter)>,
    },
}

impl Link {
    /// Gives the command a last word: a port, or the descriptors to read and to write, as in `4,7`.
    pub fn offered_to(command: &mut Command, is_confined: bool) -> io::Result<Self> {
        let state = match is_confined {
            true => State::with_pipes(command)?,
            false => State::listening(command)?,
        };
        let is_ready = false;
        Ok(Self { is_ready, state })
    }

    /// The first test starts by itself, once the runtime is ready.
    pub fn start_test(&mut self) -> io::Result<()> {
        match &mut self.state {
            State::Listening { .. } => Ok(()),
            State::Open { starts, .. } => starts.write_all(&[0]),
        }
    }

    /// Waits a little for the exit code of the test.
    pub fn wait(&mut self) -> io::Result<Option<u8>> {
        match &mut self.state {
            State::Listening {
                listener,
                secret,
                callers,
            } => {
                callers.extend(listener.incoming().take(MOST_CALLERS).map_while(Result::ok));
                let knows_secret = |caller: &TcpStream| {
                    let mut said = [0; SECRET_BYTES];
                    let heard = caller
                        .set_nonblocking(true)
                        .and_then(|()| caller.peek(&mut said));
                    heard.is_ok() && said == secret.as_bytes()
                };
                let Some(ours) = callers.iter().position(knows_secret) else {
                    callers.drain(..callers.len().saturating_sub(MOST_CALLERS));
                    system::pause();
                    return Ok(None);
                };
                let mut socket = callers.swap_remove(ours);
                socket.set_nonblocking(false)?;
                socket.read_exact(&mut [0; SECRET_BYTES])?;
                self.state = State::open(socket.try_clone()?, socket, None)?;
                Ok(None)
            }
            State::Open {
                said, inherited, ..
            } => {
                *inherited = None;
                match said.recv_timeout(Duration::from_millis(5)) {
                    Ok(code) if self.is_ready => Ok(Some(code)),
                    Ok(_) => {
                        self.is_ready = true;
                        self.start_test().map(|()| None)
                    }
                    Err(RecvTimeoutError::Timeout) => Ok(None),
                    Err(RecvTimeoutError::Disconnected) => Err(ErrorKind::UnexpectedEof.into()),
                }
            }
        }
    }
}

impl State {
    fn with_pipes(command: &mut Command) -> io::Result<Self> {
        let (its_input, starts) = io::pipe()?;
        let (said, its_output) = io::pipe()?;
        command.arg(system::pass_on(&its_input, &its_output)?);
        Self::open(said, starts, Some((its_input, its_output)))
    }

    fn listening(command: &mut Command) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        // The system's own randomness keys this hasher.
        let secret = [0, 1]
            .map(|half| format!("{:016x}", RandomState::new().hash_one(half)))
            .concat();
        command.arg(listener.local_addr()?.port().to_string());
        command.env("GEARTRAIN_SECRET", &secret);
        Ok(Self::Listening {
            listener,
            secret,
            callers: Vec::new(),
        })
    }

    fn open(
        reader: impl Read + Send + 'static,
        starts: impl Write + 'static,
        inherited: Option<(PipeReader, PipeWriter)>,
    ) -> io::Result<Self> {
        let (sender, said) = mpsc::channel();
        let mut bytes = BufReader::new(reader).bytes().map_while(Result::ok);
        thread::Builder::new().spawn(move || bytes.try_for_each(|byte| sender.send(byte)))?;
        Ok(Self::Open {
            starts: Box::new(starts),
            said,
            inherited,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_caller_that_knows_the_secret_is_believed() {
        let mut command = Command::new("runtime");
        let mut link = Link::offered_to(&mut command, false).unwrap();
        let port: u16 = command
            .get_args()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .parse()
            .unwrap();
        let secret = command
            .get_envs()
            .next()
            .unwrap()
            .1
            .unwrap()
            .as_encoded_bytes();
        let call = |said: &[u8]| {
            let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
            socket.write_all(said).unwrap();
            socket
        };
        let _strangers = [call(b""), call(&[0; 99])];
        assert!((0..10).all(|_| link.wait().unwrap().is_none()));
        let _ours = call(&[secret, &[0, 7]].concat());
        assert_eq!((0..1000).find_map(|_| link.wait().unwrap()), Some(7));
    }
}
