//! The reasons for which a solution gets no verdict.

use std::io;
use std::path::PathBuf;

use super::Resource;
use super::health::Symptom;
use super::languages::Tools;

/// Why a solution cannot be judged, through no fault of its code.
#[derive(thiserror::Error)]
#[error("the solution cannot be judged")]
pub enum Obstacle {
    NotAFile(PathBuf),
    TooLarge(PathBuf),
    UnknownLanguage(PathBuf),
    /// The tool works, but not when it is confined.
    ToolNeedsRights(PathBuf),
    NoTool(&'static Tools),
    /// The tool cannot build and run even an empty program.
    BrokenTool {
        tools: &'static Tools,
        tool: PathBuf,
        symptom: Symptom,
        /// The megabytes that `ulimit -v` allows, if it is set.
        address_space: Option<u64>,
    },
    OldTool {
        tools: &'static Tools,
        tool: PathBuf,
        version: Vec<u32>,
    },
    /// The machine has run out of this, so a program may have failed for that alone.
    Lacks(Resource),
    NoScratch(PathBuf, io::ErrorKind),
    /// The temporary folder is on a disk that is mounted `noexec`.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has such disks"))]
    ScratchRunsNothing(PathBuf),
    ScratchHasColon(PathBuf),
}

impl Obstacle {
    /// Whether it lies in this machine, and not in what the student handed in.
    pub fn is_the_machines(&self) -> bool {
        !matches!(
            self,
            Self::NotAFile(_) | Self::TooLarge(_) | Self::UnknownLanguage(_)
        )
    }
}

impl std::fmt::Debug for Obstacle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
