//! A [`Mismatch`] says how two implementations differ, and prints a test that repeats it.

use std::fmt;

use super::Scenario;

/// This is about ten lines of a terminal.
const MOST_CHARS: usize = 800;

/// A subject and the oracle disagreed. It displays the difference, and a test that repeats it.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Mismatch {
    message: String,
    scenario: Scenario,
}

impl Mismatch {
    /// The smallest scenario that was found to show the difference.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// `call` is the path within this crate of the function that finds it again.
    pub(crate) fn new(
        name: &dyn fmt::Display,
        call: &dyn fmt::Display,
        difference: &dyn fmt::Display,
        scenario: Scenario,
    ) -> Self {
        let text = scenario.to_string();
        let replay = format!(
            "#[test]\n\
             fn agrees_with_the_oracle() {{\n    \
                 let scenario = {text:?};\n    \
                 geartrain::{call}(&scenario.parse().unwrap()).unwrap();\n\
             }}"
        );
        let difference = abridged(&difference.to_string());
        let message = format!("{name} differs from the oracle: {difference}\n\n{replay}\n");
        Self { message, scenario }
    }

    pub(super) fn with_warnings(mut self, warnings: &[String]) -> Self {
        for warning in warnings {
            self.message += &format!("\n{warning}\n");
        }
        self
    }
}

// `unwrap` prints this, and the test must come out fit to paste.
impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The text on one line, and cut short if it is long.
pub(crate) fn abridged(text: &str) -> String {
    let line = text.replace('\n', " ");
    match line.char_indices().nth(MOST_CHARS) {
        Some((cut, _)) => format!("{} ... and {} more bytes", &line[..cut], line.len() - cut),
        None => line,
    }
}
