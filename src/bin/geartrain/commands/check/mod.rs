//! `geartrain check`: judges one solution or a class, prints what was found, and saves it.

mod args;
mod save;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};

use crate::judge::check::{self, Entry, Options, Progress};
use crate::judge::class::roster::{Roster, Submission, readable};
use crate::judge::class::{self, Row};
use crate::judge::report::class::Columns;
use crate::judge::report::screen::Screen;
use crate::judge::report::{self, text};
use crate::judge::run::imports::Reach;
use crate::judge::run::languages::{Language, has_extension};
use crate::output::interrupt::{self, catch_interrupts, was_interrupted};
use crate::output::lang::Lang;
use crate::output::terminal::{self, escaped};
pub use args::Args;

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut options = args.options()?;
    let lang = Lang::of_the_user();
    if let [solutions @ .., example] = &args.source[..]
        && solutions.len() <= 1
        && solutions.iter().all(|it| Language::of(it).is_some())
        && has_extension(example, &["txt", "in"])
    {
        bail!(lang.is_an_example(example));
    }
    if let Some(why) = options.cannot_confine {
        ensure!(!args.is_class(), lang.class_needs_confinement(why));
        // On the other systems, the manual promises no confinement.
        if cfg!(target_os = "linux") {
            terminal::warn(lang.runs_unconfined(why));
        }
    }
    let submissions = match args.is_class() {
        true => students(args, lang)?,
        false => vec![Submission::alone(
            args.source.first().map_or(Path::new(""), PathBuf::as_path),
            match options.access.is_confined() {
                true => Reach::Beside,
                false => Reach::Anywhere,
            },
        )],
    };
    if args.is_class() {
        let is_a_students = |folder: &Path| submissions.iter().any(|it| it.could_write_in(folder));
        options.access = options.access.without_tools_from(is_a_students);
    }
    save::ensure_possible(args, &submissions)?;

    catch_interrupts()?;
    let screen = Screen::new(lang)?;
    let rows = match args.is_class() {
        true => many(args, &submissions, &options, &screen),
        false => vec![one(args, &submissions[0], &options, &screen)],
    };
    let printed = screen.finish();
    let interrupted = was_interrupted().then_some(ExitCode::from(interrupt::EXIT_CODE));
    if !args.is_class()
        && let Err(error) = &rows[0].report
    {
        return interrupted.with_context(|| report::obstacle(error, lang));
    }

    // A table with students missing must not replace a whole one.
    let teachers_error = rows.iter().find_map(Row::teachers_error);
    let is_whole = teachers_error.is_none() && rows.len() == submissions.len();
    save::all(args, &rows, is_whole, lang)?;
    if let Some(error) = teachers_error {
        return interrupted.with_context(|| report::obstacle(error, lang));
    }
    printed?;
    Ok(interrupted.unwrap_or(u8::from(!rows.iter().all(Row::is_accepted)).into()))
}

fn students(args: &Args, lang: Lang) -> anyhow::Result<Vec<Submission>> {
    let roster = Roster::of(&args.source, args.save.as_deref())?;
    if let Some(folder) = roster.only_folder() {
        terminal::note(escaped(&lang.one_folder(folder)));
    }
    if !roster.skipped_files.is_empty() {
        let names: Vec<String> = roster
            .skipped_files
            .iter()
            .map(|it| format!("{:?}", readable(it)))
            .collect();
        terminal::warn(lang.skipped_files(&names.join(", ")));
    }
    Ok(roster.submissions)
}

fn one(args: &Args, submission: &Submission, options: &Options, screen: &Screen) -> Row {
    let entry = match args.source.first() {
        Some(file) => Entry::Source(file.clone(), submission.reach.clone()),
        None => Entry::Command(args.command.clone()),
    };
    let lang = screen.lang;
    let report = check::check(&entry, options, &|progress| match progress {
        Progress::Judged(report) if !args.json => {
            screen.print(|mut out| text::write(&mut out, report, lang))
        }
        progress => screen.show(progress),
    });
    if let Ok(report) = &report {
        screen.print(|mut out| match args.json {
            true => writeln!(out, "{}", report::json::of(report)),
            false => text::write_end(&mut out, report, io::stdout().is_terminal(), lang),
        });
    }
    let submission = submission.clone();
    Row { submission, report }
}

fn many(args: &Args, submissions: &[Submission], options: &Options, screen: &Screen) -> Vec<Row> {
    let columns = Columns::new(submissions, screen.lang);
    if !args.json {
        screen.print(|out| writeln!(out, "{}", columns.header()));
    }
    screen.show(Progress::Testing {
        done: 0,
        of: submissions.len(),
    });
    let warnings = |progress: Progress<'_>| {
        if let Progress::Warning(_) = progress {
            screen.show(progress);
        }
    };
    let rows = class::check_all(submissions, options, &warnings, |row| {
        let line = if args.json {
            row.json().to_string()
        } else {
            columns.row(row)
        };
        screen.print(|out| writeln!(out, "{line}"));
        screen.count_one();
    });
    if !args.json && !was_interrupted() {
        screen.print(|out| writeln!(out, "\n{}", report::summary::of(&rows, screen.lang)));
    }
    rows
}
