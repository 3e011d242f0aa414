//! Finds the line of the source at which a run went wrong, in a runtime's or a sanitizer's message.

use super::findings::{Event, Line};
use crate::judge::run::program::Source;

const OVERFLOWS: [&str; 5] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack",
    "stack-overflow",
    "overflowed its stack",
];

pub fn overflowed(stderr: &str) -> bool {
    OVERFLOWS.iter().any(|words| stderr.contains(words))
}

pub fn of_crash(source: &Source, stderr: &str) -> Option<Line> {
    let cause = stderr.rsplit("\nCaused by: ").next()?;
    // Python lists the innermost call last, and the others first.
    let number = numbers(cause, source, "\", line ").last();
    line(
        source,
        number.or_else(|| culprit(cause, source))?,
        Event::Crash,
    )
}

/// Only what a sanitizer saw within the user's own file counts.
pub fn of_sanitizer(source: &Source, stderr: &str) -> Option<Line> {
    if let Some(report) = stderr
        .lines()
        .find(|line| line.contains(": runtime error: "))
    {
        let (place, what) = report.split_once(": runtime error: ")?;
        let index = what.strip_prefix("index ").and_then(|rest| {
            let (index, kind) = rest.split_once(" out of bounds for type ")?;
            let length = kind
                .split(['[', ']'])
                .nth(1)
                .filter(|it| it.parse::<u64>().is_ok())?;
            Some(Event::Index {
                index: index.into(),
                length: length.into(),
            })
        });
        let event = index.unwrap_or_else(|| Event::Other(what.into()));
        return line(source, numbers(place, source, ":").next()?, event);
    }
    let (before, report) = stderr.split_once("ERROR: AddressSanitizer: ")?;
    let assertion = before
        .split_once("Assertion '")
        .and_then(|(_, rest)| rest.split_once("' failed"));
    let event = match (assertion, report.split_whitespace().next()?) {
        (Some((condition, _)), _) => Event::Other(format!("a container needs {condition}")),
        (None, "ABRT" | "SEGV" | "FPE" | "ILL") => Event::Crash,
        (None, kind) => Event::Other(kind.into()),
    };
    // The later stacks say where the memory came from.
    let stack = report.split("\n\n").next()?;
    line(source, culprit(stack, source)?, event)
}

/// The innermost call in the source. If the stack overflowed, that one is chance, so it is the
/// first in the source of those that the stack is full of.
fn culprit(stack: &str, source: &Source) -> Option<usize> {
    let calls: Vec<usize> = numbers(stack, source, ":").collect();
    match overflowed(stack) {
        true => first_of_the_commonest(&calls),
        false => calls.first().copied(),
    }
}

fn first_of_the_commonest(calls: &[usize]) -> Option<usize> {
    let times = |call: &usize| calls.iter().filter(|other| *other == call).count();
    let most = calls.iter().map(times).max()?;
    calls
        .iter()
        .copied()
        .filter(|it| 2 * times(it) > most)
        .min()
}

/// The numbers that follow the source's name and then `joint`.
fn numbers<'t>(
    text: &'t str,
    source: &Source,
    joint: &str,
) -> impl Iterator<Item = usize> + use<'t> {
    let name = format!("{}{joint}", source.traced_as);
    let starts: Vec<usize> = text.match_indices(&name).map(|(start, _)| start).collect();
    starts.into_iter().filter_map(move |start| {
        let is_whole_name = start == 0 || text[..start].ends_with(['/', '\\', '(', '"', ' ', '\n']);
        let digits = text[start + name.len()..]
            .split(|letter: char| !letter.is_ascii_digit())
            .next()?;
        digits.parse().ok().filter(|_| is_whole_name)
    })
}

fn line(source: &Source, number: usize, event: Event) -> Option<Line> {
    let text = String::from_utf8_lossy(&source.bytes)
        .lines()
        .nth(number.checked_sub(1)?)?
        .trim()
        .into();
    Some(Line {
        number,
        text,
        event,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_endless_recursion_has_one_line_wherever_it_overflowed() {
        for calls in [
            [14, 15, 14, 15, 14],
            [15, 14, 15, 14, 15],
            [9, 15, 14, 15, 14],
        ] {
            assert_eq!(super::first_of_the_commonest(&calls), Some(14));
        }
    }
}
