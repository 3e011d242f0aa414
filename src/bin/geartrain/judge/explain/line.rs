//! Finds the line of the source at which a run went wrong, in a runtime's or a sanitizer's message.

use super::findings::{Event, Line};
use crate::judge::run::executable::Executable;
use crate::judge::run::languages::sanitizers::{self, Fault};
use crate::judge::run::languages::{self, Messages};
use crate::judge::run::source::Source;

/// A source, and the name by which a message refers to it.
#[derive(Clone, Copy)]
pub struct Named<'n> {
    pub source: &'n Source,
    pub name: &'n str,
}

pub fn overflowed(stderr: &str) -> bool {
    languages::says(stderr, |it| it.stack_overflow)
}

impl<'n> Named<'n> {
    pub fn of(executable: &'n Executable) -> Self {
        let source = &*executable.source;
        let name = &*executable.recipe.main_file;
        Self { source, name }
    }

    pub fn line_of_crash(self, stderr: &str) -> Option<Line> {
        let inner = self.messages().before_inner_cause;
        let stderr = inner
            .and_then(|it| stderr.rsplit(it).next())
            .unwrap_or(stderr);
        let message = languages::crash_message(stderr);
        self.line(stderr, overflowed(stderr), Event::Crash { message })
    }

    /// Only what a sanitizer saw within the user's own file counts.
    pub fn line_of_alarm(self, stderr: &str) -> Option<Line> {
        let alarm = sanitizers::alarm(stderr)?;
        let has_overflowed = alarm.fault == Fault::StackOverflow;
        let event = match alarm.fault {
            Fault::Abort => Event::Crash {
                message: languages::crash_message(stderr),
            },
            fault => Event::Sanitizer(fault),
        };
        self.line(alarm.calls, has_overflowed, event)
    }

    fn messages(self) -> &'static Messages {
        &self.source.language.messages
    }

    /// Picks the line of the innermost call that is in the source. An endless recursion can overflow
    /// the stack at any of its calls, so for that it picks the earliest line that keeps repeating.
    fn line(self, calls: &str, has_overflowed: bool, event: Event) -> Option<Line> {
        let numbers = self.line_numbers(calls);
        let number = match (self.messages().lists_innermost_call_last, has_overflowed) {
            (true, false) => numbers.last().copied(),
            (_, true) => first_of_the_commonest(&numbers),
            (false, false) => numbers.first().copied(),
        }?;
        let text = self.source.line(number)?;
        Some(Line {
            number,
            text,
            event,
        })
    }

    /// The numbers of the lines of this source that a message refers to, in its order.
    pub fn line_numbers(self, text: &str) -> Vec<usize> {
        let name = format!("{}{}", self.name, self.messages().before_line_number);
        let number = |(start, _): (usize, &str)| {
            let is_whole_name =
                start == 0 || text[..start].ends_with(['/', '\\', '(', '"', ' ', '\n']);
            if !is_whole_name {
                return None;
            }
            let mut parts = text[start + name.len()..].split(|it: char| !it.is_ascii_digit());
            parts.next()?.parse().ok()
        };
        text.match_indices(&name).filter_map(number).collect()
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
