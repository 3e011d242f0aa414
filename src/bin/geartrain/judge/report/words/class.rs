//! What is said of a class as a whole, and of a student with no solution.

use crate::judge::class::roster::NoSolution;
use crate::judge::run::trial::Verdict;
use crate::output::lang::{Lang, say};

impl Lang {
    pub fn class_total(self, students: usize, counts: &str) -> String {
        match students {
            1 => say!(self, "1 student: {counts}.", "학생 1명: {counts}."),
            _ => say!(
                self,
                "{students} students: {counts}.",
                "학생 {students}명: {counts}."
            ),
        }
    }

    pub fn verdict_count(self, verdict: Option<Verdict>, count: usize) -> String {
        let verdict = self.verdict_cell(verdict);
        say!(self, "{count} {verdict}", "{verdict} {count}명")
    }

    pub fn commonest(self, cause: &str, count: usize) -> String {
        say!(
            self,
            " Commonest cause: {cause} ({count}).",
            " 가장 흔한 원인: {cause} ({count}명)."
        )
    }

    pub fn no_solution(self, held: &NoSolution) -> String {
        const MOST_NAMES: usize = 3;
        let (NoSolution::IgnoredSources(names) | NoSolution::OtherFiles(names)) = held else {
            return say!(
                self,
                "It is an archive. Unpack it into a folder.",
                "압축 파일입니다. 폴더에 풀어 주세요."
            );
        };
        let mut list = names[..names.len().min(MOST_NAMES)].join(", ");
        if let more @ 1.. = names.len().saturating_sub(MOST_NAMES) {
            list += &say!(self, " and {more} more", " 외 {more}개");
        }
        match (
            names.is_empty(),
            matches!(held, NoSolution::IgnoredSources(_)),
        ) {
            (true, _) => say!(self, "The folder is empty.", "폴더가 비어 있습니다."),
            (false, true) => say!(
                self,
                "Its only sources are hidden, or ignored by a .gitignore or .ignore: {list}",
                "숨김 파일이거나 .gitignore, .ignore로 제외된 소스만 있습니다: {list}"
            ),
            (false, false) => say!(
                self,
                "It holds no source file, only {list}",
                "소스 파일은 없고 다음 파일만 있습니다: {list}"
            ),
        }
    }

    pub fn is_an_example(self, path: &std::path::Path) -> String {
        say!(
            self,
            "{path:?} is no solution; check makes its own tests. To run your example first, put it in a folder as NAME.in and pass --tests FOLDER",
            "{path:?}: 풀이 파일이 아닙니다. 테스트는 check가 직접 만듭니다. 내 예제를 먼저 채점하려면 폴더에 이름.in으로 넣고 --tests 폴더 옵션을 쓰세요."
        )
    }

    pub fn class_needs_confinement(self) -> String {
        say!(
            self,
            "this system cannot confine the programs of a class, so none was run; --unconfined runs them all with your own rights",
            "이 시스템에서는 학생들의 프로그램을 격리할 수 없어 아무것도 실행하지 않았으며, --unconfined 옵션을 주면 모두 내 권한으로 실행합니다."
        )
    }

    pub fn runs_unconfined(self) -> String {
        say!(
            self,
            "this system cannot confine the program, so it runs with your own rights",
            "이 시스템에서는 프로그램을 격리할 수 없어 내 권한으로 실행합니다"
        )
    }

    pub fn passed_over(self, names: &str) -> String {
        say!(
            self,
            "passed over loose files that are no solution: {names}",
            "풀이가 아닌 파일은 건너뛰었습니다: {names}"
        )
    }
}
