//! The roles that a geartrain plays when another has started it. Its first argument names the role.

use std::process::Command;
use std::{env, io};

pub const AS_WARDEN: &str = "--as-warden";
/// It confines itself, and then turns into a program. The confinement and the program's words follow.
pub const AS_PROGRAM: &str = "--as-confined-program";
/// It only gives its number to a process group, and ends.
pub const AS_GROUP: &str = "--as-process-group";

pub fn command(role: &str) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(role);
    Ok(command)
}
