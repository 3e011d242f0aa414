//! The entry point of a geartrain that another has started, in one of its [`roles`](super::roles).

use std::env;
use std::process::{Command, ExitCode};

use super::roles::{AS_GROUP, AS_PROGRAM, AS_WARDEN};
use super::{confine, serve};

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
