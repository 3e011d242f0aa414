//! The time, the memory and the stack that a program gets: its judge's for its language, unless others
//! are asked for.

use std::time::Duration;

use super::executable::Executable;
use crate::problem::Test;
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

impl Executable {
    pub fn time_limit(&self, test: &Test) -> Duration {
        let [on_baekjoon, on_swea] = self.source.language.seconds;
        let seconds = if test.problem.site.host == BAEKJOON {
            on_baekjoon
        } else {
            on_swea
        };
        self.limits.time.unwrap_or(Duration::from_secs(seconds))
    }

    pub fn megabytes(&self, test: &Test) -> u64 {
        let limit = self.limits.megabytes.or(self.megabytes_with_bonus(test));
        limit.unwrap_or(test.problem.site.megabytes)
    }

    /// Baekjoon's limit for the language, if that is the one in force.
    pub(super) fn megabytes_with_bonus(&self, test: &Test) -> Option<u64> {
        let [factor, extra] = self.source.language.memory_on_baekjoon;
        let site = test.problem.site;
        let applies = site.host == BAEKJOON && self.limits.megabytes.is_none();
        applies.then_some(factor * site.megabytes + extra)
    }

    /// Returns `None` if the stack may take all the memory.
    pub fn stack_megabytes(&self, test: &Test) -> Option<u64> {
        let of_judge = test.problem.site.host.stack_megabytes;
        match self.limits.stack {
            Stack::AsOnTheJudge if self.source.language.keeps_to_stack_limit => of_judge,
            Stack::AsOnTheJudge | Stack::Roomy => None,
            Stack::Megabytes(megabytes) => Some(megabytes),
        }
    }

    /// The same program with no limit on its stack but that of its memory.
    pub fn with_roomy_stack(&self) -> Self {
        self.with_limits(Limits {
            stack: Stack::Roomy,
            ..self.limits
        })
    }
}
