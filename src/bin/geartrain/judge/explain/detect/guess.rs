//! Guesses the format of a program that answers in none, since it crashes or hangs in its own too.

use super::probes::{all_north, probes};
use crate::judge::explain::findings::Basis;
use crate::judge::run::languages;
use crate::judge::run::runner::{Pace, Runner};
use crate::judge::run::source::Source;
use crate::judge::run::trial::Trial;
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
    if default == Reading::HangsAfterwards {
        return Ok((problems[0], Basis::Default));
    }
    for &problem in &problems[1..] {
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
    // Any limit counts, since timing decides which one ends a loop that prints or allocates.
    if runner.run(all_north(problem), Pace::Quick)?.was_stopped() {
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

#[cfg(test)]
mod tests {
    use geartrain::format::Format;

    use super::*;
    use crate::judge::explain::tests::judges_own;
    use crate::judge::run::{Ending, Run, Setup};
    use crate::problem::Test;

    #[test]
    fn the_guess_does_not_depend_on_which_limit_ends_an_endless_loop() {
        let problems: Vec<Problem> = judges_own().collect();
        let limits = [
            Ending::OutOfTime,
            Ending::OutOfMemory,
            Ending::TooMuchOutput,
        ];
        for by_default in &limits {
            for otherwise in &limits {
                let endless = |test: &Test, _: &Setup<'_>| {
                    let mut run = Run::default();
                    run.ending = match test.problem.site.format {
                        Format::Boj14891 => by_default.clone(),
                        _ => otherwise.clone(),
                    };
                    Ok(run)
                };
                let runner = Runner::new(&endless, 1, true);
                let (guess, basis) = format(&runner, &problems, None).unwrap();
                assert_eq!(
                    (guess.site.format, basis),
                    (Format::Boj14891, Basis::Default)
                );
            }
        }
    }
}
