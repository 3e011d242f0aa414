//! The channel to a reused runtime, which reads a byte to start a test and writes the exit code as
//! a byte.
//!
//! A socket on the loopback address is the one channel that every runtime has on every platform.
//! But any local user can connect to it. So the runtime first sends a secret that it was given in
//! its environment, and no other caller is believed.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::system;

const SECRET_BYTES: usize = 32;
/// The earliest callers are dropped past this many, so that silent ones cannot use up descriptors.
const MOST_CALLERS: usize = 64;

pub enum Link {
    Awaited {
        listener: TcpListener,
        secret: String,
        callers: Vec<TcpStream>,
    },
    /// A thread of its own reads the exit codes, since Windows does not allow another read from a
    /// socket that has timed out.
    Open {
        socket: TcpStream,
        codes: Receiver<u8>,
    },
}

impl Link {
    /// Gives the command the port as its last word, and the secret.
    pub fn offered_to(command: &mut Command) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        // The system's own randomness keys this hasher.
        let secret = [0, 1]
            .map(|half| format!("{:016x}", RandomState::new().hash_one(half)))
            .concat();
        command.arg(listener.local_addr()?.port().to_string());
        command.env("GEARTRAIN_SECRET", &secret);
        Ok(Self::Awaited {
            listener,
            secret,
            callers: Vec::new(),
        })
    }

    /// The first test starts by itself, once the runtime has called.
    pub fn start_test(&mut self) -> io::Result<()> {
        match self {
            Self::Awaited { .. } => Ok(()),
            Self::Open { socket, .. } => socket.write_all(&[0]),
        }
    }

    /// Waits a little for the exit code of the test.
    pub fn wait(&mut self) -> io::Result<Option<u8>> {
        match self {
            Self::Awaited {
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
                let (reader, (sender, codes)) =
                    (BufReader::new(socket.try_clone()?), mpsc::channel());
                thread::spawn(move || {
                    reader
                        .bytes()
                        .map_while(Result::ok)
                        .try_for_each(|code| sender.send(code))
                });
                *self = Self::Open { socket, codes };
                self.start_test().map(|()| None)
            }
            Self::Open { codes, .. } => match codes.recv_timeout(Duration::from_millis(5)) {
                Ok(code) => Ok(Some(code)),
                Err(RecvTimeoutError::Timeout) => Ok(None),
                Err(RecvTimeoutError::Disconnected) => Err(ErrorKind::UnexpectedEof.into()),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_caller_that_knows_the_secret_is_believed() {
        let mut command = Command::new("runtime");
        let mut link = Link::offered_to(&mut command).unwrap();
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
        let _ours = call(&[secret, &[7]].concat());
        assert_eq!((0..1000).find_map(|_| link.wait().unwrap()), Some(7));
    }
}
