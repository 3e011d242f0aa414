//! What the search for a fix found.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::judge::explain::findings::Fix;
use crate::output::lang::{Lang, say};

/// One thing that the reader of a fix has to do. A place is the line that comes next, if any does.
pub enum Step {
    Change(RangeInclusive<usize>),
    Delete(RangeInclusive<usize>),
    /// This many lines are added.
    Add(usize, Option<usize>),
    Move(RangeInclusive<usize>, Option<usize>),
}

impl Lang {
    pub fn fixed(self, steps: &[Step], tests: usize) -> String {
        let steps: Vec<String> = steps.iter().map(|step| self.step(step)).collect();
        let steps = match steps.len() {
            0..=3 => steps.join(&say!(self, " and ", "고 ")),
            _ => say!(
                self,
                "delete each line with - and add each with +",
                "- 줄을 지우고 + 줄을 추가하"
            ),
        };
        say!(
            self,
            "{steps}, and it passes all {tests} tests.",
            "{steps}면 테스트 {tests}개를 모두 통과합니다."
        )
    }

    /// The Korean leaves out the ending of its verb.
    fn step(self, step: &Step) -> String {
        let lines = |lines: &RangeInclusive<usize>| match lines.clone().into_inner() {
            (first, last) if first == last => say!(self, "line {first}", "{first}번째 줄"),
            (first, last) => say!(self, "lines {first} to {last}", "{first}~{last}번째 줄"),
        };
        let place = |next: &Option<usize>| match next {
            Some(next) => say!(self, "before line {next}", "{next}번째 줄 앞"),
            None => say!(self, "after the last line", "마지막 줄 뒤"),
        };
        let (lines, place) = match step {
            Step::Change(changed) | Step::Delete(changed) => (lines(changed), String::new()),
            Step::Add(1, next) => ("a line".into(), place(next)),
            Step::Add(count, next) => (format!("{count} lines"), place(next)),
            Step::Move(moved, next) => (lines(moved), place(next)),
        };
        match step {
            Step::Change(_) => say!(self, "change {lines}", "{lines}을 다음과 같이 고치"),
            Step::Delete(_) => say!(self, "delete {lines}", "{lines}을 지우"),
            Step::Add(..) => say!(self, "add {lines} {place}", "{place}에 다음 줄을 추가하"),
            Step::Move(..) => say!(
                self,
                "move {lines} to just {place}",
                "{lines}을 {place}에 옮기"
            ),
        }
    }

    pub fn no_fix(self, fix: &Fix) -> String {
        match fix {
            Fix::NotFound {
                ran_out_of_time: true,
            } => say!(
                self,
                "none was found in time. Only small edits are tried; --fix-time SECONDS tries more.",
                "시간 안에 찾지 못했습니다. 작은 수정만 시도하며, --fix-time으로 더 오래 찾을 수 있습니다."
            ),
            Fix::NotFound { .. } | Fix::Found(_) => say!(
                self,
                "none was found. Only small edits are tried, so the program may still be nearly right.",
                "찾지 못했습니다. 작은 수정만 시도하므로, 풀이가 거의 맞더라도 못 찾을 수 있습니다."
            ),
            Fix::CannotConfine => say!(
                self,
                "none was looked for, since this system cannot confine an edit; --unconfined runs edits with your own rights.",
                "이 시스템에서는 고친 코드를 격리할 수 없어 찾지 않았으며, --unconfined 옵션을 주면 내 권한으로 실행해 찾습니다."
            ),
            Fix::TooLong => say!(
                self,
                "none was looked for, since the source has over 5,000 tokens or 64 KiB.",
                "소스가 토큰 5,000개나 64 KiB를 넘어서 찾지 않았습니다."
            ),
            Fix::Failed(why) => say!(
                self,
                "the search went wrong: {why}",
                "고칠 곳을 찾는 중에 오류가 났습니다: {why}"
            ),
        }
    }

    pub fn saved_fix(self, path: &Path) -> String {
        say!(
            self,
            "saved the fixed source as {path:?}",
            "고친 소스를 저장했습니다: {path:?}"
        )
    }
}
