//! Guesses the format of a program that answers in none, since it crashes or hangs in its own too.

use super::probes::{all_north, probes};
use crate::judge::explain::findings::Basis;
use crate::judge::run::languages;
use crate::judge::run::runner::{Pace, Runner};
use crate::judge::run::source::Source;
use crate::judge::run::trial::{Trial, Verdict};
use crate::judge::scan::Token;
use crate::problem::Problem;

/// The first problem is the default, and stands unless there is evidence for another.
pub fn format(
    runner: &Runner<'_>,
    problems: &[Problem],
    source: Option<&Source>,
) -> anyhow::Result<(Problem, Basis)> {
    let tokens = source.map(Source::tokens).unwrap_or_default();
    let is_label = |text: &str| text.starts_with('#') && !text.starts_with("##");
    let prints_labels = tokens.iter().filter_map(Token::unquoted).any(is_label);
    if let Some(&labelled) = problems
        .iter()
        .find(|problem| problem.site.labels_cases && prints_labels)
    {
        return Ok((labelled, Basis::Labels));
    }

    let default = reading(runner, problems[0])?;
    for &problem in problems[1..]
        .iter()
        .filter(|_| default != Reading::HangsAfterwards)
    {
        match (default, reading(runner, problem)?) {
            (_, Reading::HangsAfterwards) | (Reading::Fails, Reading::MayWork) => {
                return Ok((problem, Basis::Guess));
            }
            _ => {}
        }
    }
    Ok((problems[0], Basis::Default))
}

/// What the ways in which a program fails tell of how it reads one format.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Fails,
    MayWork,
    HangsAfterwards,
}

/// A program that takes a south gear for a count loops 11,111,111 times. So a hang shows that it has
/// read its input only if every gear is north, and any other hang shows the opposite.
fn reading(runner: &Runner<'_>, problem: Problem) -> anyhow::Result<Reading> {
    if runner.run(all_north(problem), Pace::Quick)?.verdict == Verdict::TimeLimit {
        return Ok(Reading::HangsAfterwards);
    }
    let misreads = |trial: &Trial| {
        let stderr = &trial.run.stderr;
        trial.was_stopped()
            || languages::says(stderr, |words| words.end_of_input)
            || languages::says(stderr, |words| words.misread)
    };
    Ok(runner
        .find(probes(problem), Pace::Quick, misreads)?
        .map_or(Reading::MayWork, |_| Reading::Fails))
}
