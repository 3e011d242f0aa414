//! What the search for a fix found.

use std::path::Path;

use crate::output::lang::{Lang, say};

impl Lang {
    pub fn fixed(self, lines: &[usize], tests: usize) -> String {
        let numbers = lines
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(", ");
        match lines.len() {
            1 => say!(
                self,
                "with this change to line {numbers}, it passes all {tests} tests.",
                "{numbers}번째 줄을 다음과 같이 고치면 테스트 {tests}개를 모두 통과합니다."
            ),
            2..=4 => say!(
                self,
                "with these changes to lines {numbers}, it passes all {tests} tests.",
                "{numbers}번째 줄을 다음과 같이 고치면 테스트 {tests}개를 모두 통과합니다."
            ),
            _ => say!(
                self,
                "with these changes, it passes all {tests} tests.",
                "다음과 같이 고치면 테스트 {tests}개를 모두 통과합니다."
            ),
        }
    }

    pub fn no_fix(self, ran_out_of_time: bool) -> String {
        match ran_out_of_time {
            true => say!(
                self,
                "none was found in time; --fix-time SECONDS searches for longer.",
                "시간 안에 찾지 못했습니다. --fix-time으로 더 오래 찾을 수 있습니다."
            ),
            false => say!(
                self,
                "none of the small edits that were tried passes every test.",
                "한두 곳만 고쳐서 모든 테스트를 통과하는 방법은 찾지 못했습니다."
            ),
        }
    }

    pub fn fix_is_not_safe(self) -> String {
        say!(
            self,
            "none was looked for, since the source may start a process or delete a file.",
            "프로세스를 실행하거나 파일을 지울 수 있는 소스여서 찾지 않았습니다."
        )
    }

    pub fn saved_fix(self, path: &Path) -> String {
        say!(
            self,
            "saved the fixed source as {path:?}",
            "고친 소스를 저장했습니다: {path:?}"
        )
    }
}
