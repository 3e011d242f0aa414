//! What the search for a fix found.

use std::path::Path;

use crate::judge::explain::findings::Fix;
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

    pub fn no_fix(self, fix: &Fix) -> String {
        match fix {
            Fix::NotFound {
                ran_out_of_time: true,
            } => say!(
                self,
                "none was found in time. Only small edits are tried; --fix-time SECONDS tries more.",
                "시간 안에 찾지 못했습니다. 작은 수정만 시도하며, --fix-time으로 더 오래 찾을 수 있습니다."
            ),
            Fix::NotFound { .. } | Fix::Found { .. } => say!(
                self,
                "none was found. Only small edits are tried, so the program may still be nearly right.",
                "찾지 못했습니다. 작은 수정만 시도하므로, 풀이가 거의 맞더라도 못 찾을 수 있습니다."
            ),
            Fix::NotSafe(name) => say!(
                self,
                "none was looked for, since an edit might change your files through `{name}`.",
                "`{name}` 때문에 고친 코드가 내 파일을 바꿀 수도 있어서 찾지 않았습니다."
            ),
            Fix::NeedsOtherFiles => say!(
                self,
                "none was looked for, since it writes outside its own folder, which no edit may do.",
                "프로그램이 자기 폴더 밖의 파일에 쓰기 때문에 찾지 않았습니다."
            ),
            Fix::TooLong => say!(
                self,
                "none was looked for, since the source has over 5,000 tokens or 64 KiB.",
                "소스가 토큰 5,000개나 64 KiB를 넘어서 찾지 않았습니다."
            ),
            Fix::Failed(why) => say!(
                self,
                "the search could not run: {why}",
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
