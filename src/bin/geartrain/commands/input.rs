//! Opens the puzzle that `solve` and `trace` work on.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, bail};
use geartrain::format::{Options, Reader};
use geartrain::{Mesh, Score};

use crate::commands::flags;
use crate::output::lang::Lang;
use crate::output::terminal;
use crate::problem::Variant;
use crate::problem::site::Site;

#[derive(clap::Args)]
pub struct Args {
    /// The input; standard input if it is missing or `-`
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// The input's layout [default: recognised; boj14891 with --gears or --teeth]
    #[arg(long, value_parser = flags::site_parser())]
    format: Option<&'static Site>,

    #[command(flatten)]
    shape: flags::VariantFlags,

    #[command(flatten)]
    lang: flags::LangFlag,
}

pub struct Input {
    pub reader: Reader<Box<dyn Read>>,
    pub mesh: Mesh,
    pub score: Score,
    /// Whether a person is typing it, and so waits for each piece of output.
    pub typed: bool,
    pub lang: Lang,
    _rest_of_paste: Option<RestOfPaste>,
}

/// Dropping it discards what was pasted at the terminal and not read, such as a sample's answer.
/// The shell would otherwise run that as commands.
struct RestOfPaste;

impl Drop for RestOfPaste {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            // A terminal may hand over a long paste in pieces.
            std::thread::sleep(std::time::Duration::from_millis(30));
            let _ = nix::sys::termios::tcflush(io::stdin(), nix::sys::termios::FlushArg::TCIFLUSH);
        }
    }
}

impl Args {
    pub fn open(&self) -> anyhow::Result<Input> {
        let Variant {
            gears,
            teeth,
            mesh,
            score,
        } = self.shape.variant()?;
        let (source, typed): (Box<dyn Read>, bool) = match &self.file {
            Some(path) if path.as_os_str() != "-" => {
                let file = File::open(path).with_context(|| format!("cannot open {path:?}"))?;
                if path.is_dir() {
                    bail!("cannot read {path:?}: it is a folder");
                }
                let typed = file.is_terminal();
                (Box::new(file), typed)
            }
            _ => (Box::new(io::stdin().lock()), io::stdin().is_terminal()),
        };
        let (lang, rest_of_paste) = (
            self.lang.chosen(),
            if typed { Some(RestOfPaste) } else { None },
        );
        if typed {
            terminal::note(lang.waiting_for_input());
        }

        let mut options = Options::default().teeth(teeth).interactive(typed);
        if let Some(site) = self.format {
            options = options.format(site.format);
        }
        if let Some(gears) = gears {
            options = options.gears(gears);
        }
        let reader = Reader::new(source, options)?;
        let score = score.unwrap_or(reader.format().score());
        Ok(Input {
            reader,
            mesh,
            score,
            typed,
            lang,
            _rest_of_paste: rest_of_paste,
        })
    }
}

impl Input {
    pub fn warn_of_ignored_text(&self) {
        if let Some(line) = self.reader.ignored_line() {
            terminal::warn(self.lang.ignored_text(line));
        }
    }
}
