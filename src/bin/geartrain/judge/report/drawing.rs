//! The one drawing of a report, where one helps.

use std::io::{self, Write};

use geartrain::differential::Scenario;

use super::words::Label;
use crate::judge::explain::findings::{Explanation, Finding, Observed, WrongGear};
use crate::output::lang::{Lang, left_aligned};
use crate::output::terminal::{BAD, BOLD};
use crate::problem::design::cascade_of;
use crate::problem::train_after;
use crate::trace::step::Scene;
use crate::trace::text::Text;

/// This many gears fit in a line of rings.
const MOST_GEARS: usize = 4;
const MOST_MOVES: usize = 4;
/// This width leaves a gap after the widest cell, which is `<-- 반시계*`.
const CELL_WIDTH: usize = 13;
const LINE_WIDTH: usize = 80;

pub fn write(out: &mut impl Write, explanation: &Explanation, lang: Lang) -> io::Result<()> {
    let case = &explanation.example.trial.test.cases[0];
    match &explanation.finding {
        Some(Finding::WrongGear(wrong)) => one_move(out, explanation, wrong, lang),
        Some(Finding::Sequence { .. }) if case.moves().len() <= MOST_MOVES => {
            states(out, case, lang)
        }
        _ => Ok(()),
    }
}

/// The gears before the move, and under them what should happen beside what the program did.
fn one_move(
    out: &mut impl Write,
    explanation: &Explanation,
    wrong: &WrongGear,
    lang: Lang,
) -> io::Result<()> {
    let case = &explanation.example.trial.test.cases[0];
    let problem = explanation.example.trial.test.problem;
    let mv = case.moves()[0];
    let cascade = cascade_of(case);
    let count = case.gears().len();
    writeln!(out, "\n{BOLD}{}{BOLD:#}", lang.label(Label::ShouldHappen))?;
    if count <= MOST_GEARS {
        let scene = Scene::around(&case.train(), &[], Some((mv, cascade)));
        Text::new(&mut *out, problem.score, lang).scene(&scene)?;
        writeln!(out)?;
    }

    let first = wrong.index.saturating_sub(2).min(count.saturating_sub(5));
    let shown = first..count.min(first + 5);
    let should = |index: usize| Observed::Turn(cascade.direction_of(index));
    let row = |label: String, cell: &dyn Fn(usize) -> String| {
        let cells: String = shown.clone().map(cell).collect();
        format!("  {}{}", left_aligned(&label, 9), cells.trim_end())
    };
    let cell = |text: String| left_aligned(&text, CELL_WIDTH);
    let names = row(String::new(), &|index| cell(lang.gear(index)));
    let right = |index: usize| cell(lang.turn(should(index)));
    writeln!(out, "{names}\n{}", row(lang.label(Label::Should), &right))?;
    let Some(observed) = &wrong.observed else {
        return Ok(());
    };
    let does = |index: usize| match observed[index] == should(index) {
        true => cell(lang.turn(observed[index])),
        false => {
            let text = lang.turn(observed[index]) + "*";
            cell(text.clone()).replace(&text, &format!("{BAD}{text}{BAD:#}"))
        }
    };
    writeln!(out, "{}", row(lang.label(Label::Does), &does))
}

/// The gears after each move, as a program would print them.
fn states(out: &mut impl Write, case: &Scenario, lang: Lang) -> io::Result<()> {
    if case.train().to_string().len() > LINE_WIDTH {
        return Ok(());
    }
    writeln!(out, "\n{BOLD}{}{BOLD:#}", lang.label(Label::ShouldHappen))?;
    let labels = std::iter::once(lang.label(Label::Start))
        .chain(case.moves().iter().map(ToString::to_string));
    for (moves, label) in labels.enumerate() {
        writeln!(
            out,
            "  {}{}",
            left_aligned(&label, 7),
            train_after(case, moves)
        )?;
    }
    Ok(())
}
