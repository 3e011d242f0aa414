//! Opens the puzzle that `solve` and `trace` work on.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::ensure;
use geartrain::format::{Options, Reader};
use geartrain::{Mesh, Score};

use crate::commands::flags;
use crate::commands::help::either;
use crate::output::error::OrSay;
use crate::output::lang::Lang;
use crate::output::terminal;
use crate::problem::Variant;
use crate::problem::site::Site;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = either(
        "The input; standard input if it is missing or `-`",
        "입력 파일. 생략하거나 `-`이면 표준 입력을 읽습니다",
    ))]
    #[arg(value_hint = clap::ValueHint::FilePath, value_name = either("FILE", "파일"))]
    file: Option<PathBuf>,

    #[arg(help = either(
        "The input's layout [default: recognised; boj14891 with --gears or --teeth]",
        "입력 형식 [기본값: 자동 구분, --gears나 --teeth를 쓰면 boj14891]",
    ))]
    #[arg(long, value_parser = flags::site_parser(), value_name = either("FORMAT", "형식"))]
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
        let lang = Lang::of_the_user();
        let (source, typed): (Box<dyn Read>, bool) = match &self.file {
            Some(path) if path.as_os_str() != "-" => {
                let file = File::open(path).or_say(|lang| lang.cannot_open(path))?;
                ensure!(!path.is_dir(), lang.is_a_folder(path));
                let typed = file.is_terminal();
                (Box::new(file), typed)
            }
            _ => (Box::new(io::stdin().lock()), io::stdin().is_terminal()),
        };
        let rest_of_paste = if typed { Some(RestOfPaste) } else { None };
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
