//! The parts that a geartrain plays when another has started it. Its first argument names the part.

use std::env;
use std::io;
use std::process::{Command, ExitCode};

use super::{confine, serve};

pub(super) const AS_WARDEN: &str = "--as-warden";
/// It confines itself, and then turns into a program. The confinement and the program's words follow.
pub(super) const AS_PROGRAM: &str = "--as-confined-program";
/// It only gives its number to a process group, and ends.
pub(super) const AS_GROUP: &str = "--as-process-group";

pub(super) fn command(part: &str) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(part);
    Ok(command)
}

/// Returns `None` in a geartrain that the user started.
pub fn act_as_helper() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    match words.next()?.to_str()? {
        AS_WARDEN => serve::serve(),
        AS_GROUP => {}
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
