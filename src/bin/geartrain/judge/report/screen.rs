//! Standard output under a progress bar.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::{Mutex, OnceLock};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::words::Label;
use crate::judge::check::Progress;
use crate::judge::pool::locked;
use crate::output::interrupt::was_interrupted;
use crate::output::lang::{Lang, left_aligned};
use crate::output::terminal;

pub struct Screen {
    pub lang: Lang,
    bar: ProgressBar,
    warned: Mutex<HashSet<String>>,
    failure: OnceLock<io::Error>,
}

impl Screen {
    pub fn new(lang: Lang) -> anyhow::Result<Self> {
        let style =
            ProgressStyle::with_template("{msg} [{bar:40}] {pos}/{len}")?.progress_chars("=> ");
        let bar = ProgressBar::new(1)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        Ok(Self {
            lang,
            bar,
            warned: Mutex::default(),
            failure: OnceLock::new(),
        })
    }

    pub fn show(&self, progress: Progress<'_>) {
        let label = match progress {
            Progress::Compiling => Label::Compiling,
            Progress::Explaining => Label::Explaining,
            Progress::Testing { done, of } => {
                self.bar.set_length(of as u64);
                self.bar.set_position(done as u64);
                Label::Testing
            }
            Progress::Fixing { done, of } => {
                self.bar.set_length(of.as_secs().max(1));
                self.bar.set_position(done.min(of).as_secs());
                Label::Fixing
            }
            Progress::Judged(_) => return,
            Progress::Warning(note) => {
                let text = self.lang.note(&note);
                if locked(&self.warned).insert(text.clone()) {
                    self.bar.suspend(|| terminal::warn(text));
                }
                return;
            }
        };
        self.bar
            .set_message(left_aligned(&self.lang.label(label), 10));
    }

    pub fn count_one(&self) {
        self.bar.inc(1);
    }

    /// A failure to write stops nothing, and comes back from [`Self::finish`].
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let mut out = terminal::styled_stdout();
        match self
            .bar
            .suspend(|| write(&mut out).and_then(|()| out.flush()))
        {
            // A closed pipe must not turn a failure into the exit code of success.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                drop(self.failure.set(error))
            }
            _ => {}
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.bar.finish_and_clear();
        // The bar fills its line, so the `^C` that a terminal echoes has pushed it up by one.
        if cfg!(unix) && was_interrupted() && !self.bar.is_hidden() {
            io::stderr().write_all(b"\x1B[A\x1B[2K")?;
        }
        self.failure.into_inner().map_or(Ok(()), Err)
    }
}
