//! The channel between geartrain and a warden, which has it as its standard input and output.
//!
//! On Unix it is a socket. A confined program could open a pipe of the warden's through `/proc`, since
//! Landlock does not guard pipes and one thread of the warden shares the program's confinement. A socket
//! cannot be opened that way.

use std::io::{self, Read, Write};
use std::process::Command;

pub type Ends = (Box<dyn Write + Send>, Box<dyn Read + Send>);

/// Gives the command its ends, and returns ours.
#[cfg(unix)]
pub fn to(command: &mut Command) -> io::Result<Ends> {
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    // Each way has a pair of its own, so that each can be closed by itself.
    let (requests, its_input) = UnixStream::pair()?;
    let (replies, its_output) = UnixStream::pair()?;
    command.stdin(OwnedFd::from(its_input));
    command.stdout(OwnedFd::from(its_output));
    Ok((Box::new(requests), Box::new(replies)))
}

#[cfg(not(unix))]
pub fn to(command: &mut Command) -> io::Result<Ends> {
    let (its_input, requests) = io::pipe()?;
    let (replies, its_output) = io::pipe()?;
    command.stdin(its_input).stdout(its_output);
    Ok((Box::new(requests), Box::new(replies)))
}
