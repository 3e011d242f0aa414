//! The time, the memory and the stack that a program gets: its judge's for its language, unless others
//! are asked for.

use std::time::Duration;

use super::languages::Language;
use crate::problem::Problem;
use crate::problem::site::BAEKJOON;

/// Limits that replace the judge's.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
    pub stack: Stack,
}

#[derive(Clone, Copy)]
pub enum Stack {
    AsOnTheJudge,
    /// The stack may take all the memory.
    Roomy,
    Megabytes(u64),
}

impl Limits {
    pub fn time(self, language: &Language, problem: &Problem) -> Duration {
        let [on_baekjoon, on_swea] = language.seconds;
        let seconds = if problem.site.host == BAEKJOON {
            on_baekjoon
        } else {
            on_swea
        };
        self.time.unwrap_or(Duration::from_secs(seconds))
    }

    pub fn megabytes(self, language: &Language, problem: &Problem) -> u64 {
        let limit = self
            .megabytes
            .or(self.megabytes_with_bonus(language, problem));
        limit.unwrap_or(problem.site.megabytes)
    }

    /// The megabytes that a runtime is told its heap may have, and those that the whole process may use.
    pub(super) fn heap_and_process(self, language: &Language, problem: &Problem) -> (u64, u64) {
        let limit = self.megabytes(language, problem);
        match self.megabytes_with_bonus(language, problem) {
            // Baekjoon measures the whole process, and lets the heap be as large as it needs.
            Some(_) if cfg!(target_os = "linux") => (2 * limit, limit),
            _ => (limit, limit + language.spare_megabytes),
        }
    }

    /// Baekjoon's limit for the language, if that is the one in force.
    fn megabytes_with_bonus(self, language: &Language, problem: &Problem) -> Option<u64> {
        let [factor, extra] = language.memory_on_baekjoon;
        let applies = problem.site.host == BAEKJOON && self.megabytes.is_none();
        applies.then_some(factor * problem.site.megabytes + extra)
    }

    /// Returns `None` if the stack may take all the memory.
    pub fn stack_megabytes(self, language: &Language, problem: &Problem) -> Option<u64> {
        match self.stack {
            Stack::AsOnTheJudge if language.keeps_to_stack_limit => {
                problem.site.host.stack_megabytes
            }
            Stack::AsOnTheJudge | Stack::Roomy => None,
            Stack::Megabytes(megabytes) => Some(megabytes),
        }
    }
}
