//! A [`Station`] is all that one running test needs. It is used again for later tests.

use std::io;
use std::path::Path;

use super::Run;
use super::warden::{Mode, Request, Warden};
use super::workspace::Workspace;

pub(super) struct Station {
    for_new_processes: Option<Warden>,
    for_the_runtime: Option<Warden>,
    tests_in_the_runtime: usize,
    /// This is dropped last, once nothing runs in it.
    pub workspace: Workspace,
}

impl Station {
    pub fn new(scratch: &Path) -> io::Result<Self> {
        Ok(Self {
            workspace: Workspace::new(scratch)?,
            for_new_processes: None,
            for_the_runtime: None,
            tests_in_the_runtime: 0,
        })
    }

    /// Has a warden run the request. A reused runtime is replaced once it has run `tests_a_runtime`.
    pub fn ask(
        &mut self,
        request: &Request,
        tests_a_runtime: Option<usize>,
        start_warden: impl FnOnce(&Workspace) -> anyhow::Result<Warden>,
    ) -> anyhow::Result<Run> {
        let mut slot = &mut self.for_new_processes;
        if request.mode == Mode::Reuse {
            slot = &mut self.for_the_runtime;
            if Some(self.tests_in_the_runtime) == tests_a_runtime {
                *slot = None;
                self.tests_in_the_runtime = 0;
            }
            self.tests_in_the_runtime += 1;
        }
        let mut warden = match slot.take() {
            Some(warden) => warden,
            None => start_warden(&self.workspace)?,
        };
        let run = warden.ask(request)?;
        *slot = Some(warden).filter(Warden::is_on_duty);
        Ok(run)
    }
}
