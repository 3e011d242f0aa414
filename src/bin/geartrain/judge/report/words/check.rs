//! Verdicts, notes, and the labels of a report.

use std::time::Duration;

use geartrain::Score;

use crate::judge::explain::findings::{Assumed, Basis, Event, Line, Note};
use crate::judge::run::Crash;
use crate::judge::run::program::Obstacle;
use crate::judge::run::trial::Verdict;
use crate::output::lang::{Lang, say};
use crate::problem::Problem;

/// A cascade up to this long overflows no stack, unless the recursion never ends.
const SHALLOW: usize = 100;

#[derive(Clone, Copy)]
pub enum Label {
    Cause,
    Note,
    Warning,
    SmallestInput,
    UnshrunkInput,
    Expected,
    Actual,
    Nothing,
    StandardError,
    Compiler,
    ShouldHappen,
    Should,
    Does,
    Start,
    Compiling,
    Testing,
    Explaining,
    File,
    Format,
    Verdict,
    Stage,
    NotJudged,
}

impl Lang {
    pub fn label(self, label: Label) -> String {
        match label {
            Label::Cause => say!(self, "Cause", "원인"),
            Label::Note => say!(self, "Note", "참고"),
            Label::Warning => say!(self, "warning", "경고"),
            Label::SmallestInput => say!(self, "Smallest failing input", "가장 작은 반례"),
            Label::UnshrunkInput => say!(
                self,
                "Failing input (shrinking ran out of time)",
                "반례 (시간이 모자라 더 줄이지 못함)"
            ),
            Label::Expected => say!(self, "Expected", "정답"),
            Label::Actual => say!(self, "Actual", "내 출력"),
            Label::Nothing => say!(self, "(nothing)", "(없음)"),
            Label::StandardError => say!(self, "Standard error", "표준 에러"),
            Label::Compiler => say!(self, "The compiler said", "컴파일러 메시지"),
            Label::ShouldHappen => say!(self, "What should happen", "올바른 과정"),
            Label::Should => say!(self, "should", "정답"),
            Label::Does => say!(self, "it does", "내 풀이"),
            Label::Start => say!(self, "start", "처음"),
            Label::Compiling => say!(self, "compiling", "컴파일 중"),
            Label::Testing => say!(self, "testing", "채점 중"),
            Label::Explaining => say!(self, "explaining", "분석 중"),
            Label::File => say!(self, "File", "파일"),
            Label::Format => say!(self, "Format", "형식"),
            Label::Verdict => say!(self, "Verdict", "결과"),
            Label::Stage => say!(self, "Stage", "단계"),
            Label::NotJudged => say!(self, "not judged", "채점 못 함"),
        }
    }

    pub fn verdict(self, verdict: Verdict) -> String {
        match verdict {
            Verdict::Accepted => say!(self, "accepted", "맞았습니다"),
            Verdict::WrongAnswer => say!(self, "wrong answer", "틀렸습니다"),
            Verdict::RuntimeError => say!(self, "runtime error", "런타임 에러"),
            Verdict::TimeLimit => say!(self, "time limit exceeded", "시간 초과"),
            Verdict::MemoryLimit => say!(self, "memory limit exceeded", "메모리 초과"),
            Verdict::OutputLimit => say!(self, "output limit exceeded", "출력 초과"),
            Verdict::CompileError => say!(self, "compile error", "컴파일 에러"),
        }
    }

    /// The word that the judges use in a list of submissions.
    pub fn verdict_cell(self, verdict: Option<Verdict>) -> String {
        let Some(verdict) = verdict else {
            return self.label(Label::NotJudged);
        };
        let (code, words) = (verdict.code(), self.verdict(verdict));
        say!(self, "{code}", "{code} {words}")
    }

    pub fn verdict_count(self, verdict: Option<Verdict>, count: usize) -> String {
        let verdict = self.verdict_cell(verdict);
        say!(self, "{count} {verdict}", "{verdict} {count}개")
    }

    pub fn all_passed(self, tests: usize, time: Duration, memory: Option<u64>) -> String {
        let mut most = format!("{} ms", time.as_micros().div_ceil(1000));
        most.extend(
            memory
                .map(|bytes| bytes.div_ceil(1 << 20))
                .map(|megabytes| say!(self, " and {megabytes} MB", ", {megabytes} MB")),
        );
        say!(
            self,
            ": all {tests} tests passed, in at most {most} each",
            ": 테스트 {tests}개 모두 통과 (최대 {most})"
        )
    }

    pub fn on_test(self, number: usize) -> String {
        say!(self, " on test {number}", ": {number}번 테스트")
    }

    pub fn assumed(self, assumed: &Assumed) -> String {
        let Assumed {
            problem,
            basis,
            input_file,
            output_file,
        } = assumed;
        let format = problem.site.format;
        let mut text = match basis {
            Basis::Given => say!(self, "Judged as {format}", "{format} 형식으로 채점했습니다"),
            Basis::Behaviour => say!(
                self,
                "Judged as {format}, the format that it reads",
                "프로그램이 읽는 {format} 형식으로 채점했습니다"
            ),
            Basis::Default => say!(
                self,
                "Judged as {format}, since its runs told no format; --format sets another",
                "형식을 알아내지 못해 {format} 형식으로 채점했습니다 (--format으로 변경)"
            ),
        };
        text.extend(
            input_file
                .iter()
                .map(|name| say!(self, "; input in {name:?}", ", 입력 파일 {name:?}")),
        );
        text.extend(
            output_file
                .iter()
                .map(|name| say!(self, "; answer in {name:?}", ", 출력 파일 {name:?}")),
        );
        text + "."
    }

    pub fn shape(self, problem: &Problem) -> String {
        let Problem {
            gears, teeth, mesh, ..
        } = problem;
        let gears = match problem.fewest_gears == *gears {
            true => say!(self, "{gears} gears", "톱니바퀴 {gears}개"),
            false => say!(self, "up to {gears} gears", "톱니바퀴 최대 {gears}개"),
        };
        let score = if problem.score == Score::Weighted {
            "weighted"
        } else {
            "count"
        };
        say!(
            self,
            "Not the judge's own shape: {gears} of {teeth} teeth, mesh {mesh}, {score} score.",
            "원래 문제와 다른 조건: {gears}, 톱니 {teeth}개, 맞닿는 톱니 {mesh}, 점수 방식 {score}."
        )
    }

    pub fn stages(self, passed: &str, failed: &str) -> String {
        match passed.is_empty() {
            true => say!(
                self,
                "First stage to fail: {failed}.",
                "처음 틀린 단계: {failed}."
            ),
            false => say!(
                self,
                "Stages passed: {passed}. First to fail: {failed}.",
                "통과한 단계: {passed}. 처음 틀린 단계: {failed}."
            ),
        }
    }

    pub fn crash(self, kind: Crash, status: &str) -> String {
        match kind {
            Crash::ExitCode | Crash::OtherCrash => say!(
                self,
                "It ended with {status}.",
                "프로그램이 비정상 종료했습니다 ({status})."
            ),
            Crash::BadAccess => say!(
                self,
                "It touched memory that is not its own: an access violation ({status}).",
                "잘못된 메모리에 접근했습니다 ({status})."
            ),
            Crash::StackOverflow => say!(
                self,
                "It ended with a stack overflow ({status}).",
                "스택이 넘쳤습니다 ({status})."
            ),
            Crash::DivisionByZero => say!(
                self,
                "It ended with a division by zero ({status}).",
                "0으로 나누었습니다 ({status})."
            ),
        }
    }

    pub fn out_of_time(self, limit: Duration) -> String {
        let seconds = limit.as_secs_f64();
        say!(
            self,
            "It was still running after {seconds} s.",
            "{seconds}초가 지나도 끝나지 않았습니다."
        )
    }

    pub fn out_of_memory(self, megabytes: u64) -> String {
        say!(
            self,
            "It needed more than {megabytes} MB.",
            "메모리를 {megabytes} MB보다 많이 씁니다."
        )
    }

    pub fn flooded(self) -> String {
        say!(
            self,
            "It wrote far more than any answer needs.",
            "답보다 훨씬 많은 양을 출력합니다."
        )
    }

    pub fn endless_loop(self) -> String {
        say!(
            self,
            "Look for a loop or a recursion that never ends on this input.",
            "이 입력에서 끝나지 않는 반복문이나 재귀를 찾아보세요."
        )
    }

    pub fn compiler_gave_up(self) -> String {
        say!(
            self,
            "The compiler ran out of time or memory.",
            "컴파일에 시간이나 메모리가 너무 많이 듭니다."
        )
    }

    pub fn non_deterministic(self) -> [String; 2] {
        [
            say!(
                self,
                "It is non-deterministic: it answered differently when run again on this input.",
                "같은 입력으로 다시 실행하면 출력이 달라집니다."
            ),
            say!(
                self,
                "Look for uninitialised memory, an index out of range, or a printed time.",
                "초기화하지 않은 변수, 범위를 벗어난 인덱스, 실행 시간 출력을 확인하세요."
            ),
        ]
    }

    pub fn untold(self) -> [String; 2] {
        [
            say!(
                self,
                "It is wrong on this input, and its runs do not tell at which stage.",
                "이 입력에서 틀리지만, 어느 단계인지는 알아내지 못했습니다."
            ),
            say!(
                self,
                "Print its gears after each move, and compare them with `geartrain trace`.",
                "회전할 때마다 톱니바퀴를 출력해 `geartrain trace`의 결과와 비교하세요."
            ),
        ]
    }

    pub fn line(self, Line { number, event, .. }: &Line) -> String {
        match event {
            Event::Crash => say!(
                self,
                "It crashes at line {number}.",
                "{number}번째 줄에서 오류가 납니다."
            ),
            Event::Index { index, length } => say!(
                self,
                "At line {number}, index {index} is outside an array of {length}.",
                "{number}번째 줄에서 크기가 {length}인 배열의 {index}번 인덱스에 접근합니다."
            ),
            Event::Other(what) => say!(
                self,
                "At line {number}, a sanitizer reports: {what}",
                "{number}번째 줄에서 새니타이저가 오류를 찾았습니다: {what}"
            ),
        }
    }

    pub fn lines_left_out(self, count: usize) -> String {
        say!(self, "... {count} lines not shown", "... {count}줄 생략")
    }

    pub fn save_hint(self) -> String {
        say!(
            self,
            "(--save DIR writes all of it)",
            "(--save 폴더 옵션으로 전체를 저장할 수 있습니다)"
        )
    }

    pub fn saved_as(self, path: &std::path::Path) -> String {
        say!(
            self,
            "saved the counterexample as {path:?}",
            "반례를 저장했습니다: {path:?}"
        )
    }

    pub fn note(self, note: &Note) -> String {
        match note {
            Note::DebugLines => say!(
                self,
                "It prints debug lines too. Remove them, or print them to standard error.",
                "디버그용 출력이 섞여 있습니다. 지우거나 표준 에러로 출력하세요."
            ),
            Note::ReadsFile(name) => say!(
                self,
                "A judge would not have {name:?}. Read standard input before you submit.",
                "채점 서버에는 {name:?} 파일이 없습니다. 제출할 때는 표준 입력을 읽으세요."
            ),
            Note::WritesFile(name) => say!(
                self,
                "A judge would not read {name:?}. Print the answer before you submit.",
                "채점 서버는 {name:?} 파일을 읽지 않습니다. 제출할 때는 표준 출력에 쓰세요."
            ),
            Note::AbsolutePath(path) => say!(
                self,
                "It names the absolute path {path:?}, where no test can be put. Read standard input.",
                "절대 경로 {path:?}에는 테스트를 넣을 수 없습니다. 표준 입력을 읽으세요."
            ),
            Note::MissingFile => say!(
                self,
                "It cannot find a file. If that is its input, read standard input, or pass --input-file NAME.",
                "파일을 찾지 못합니다. 입력 파일이라면 표준 입력을 읽거나 --input-file을 지정하세요."
            ),
            Note::OtherFormat(format) => say!(
                self,
                "It seems to be written for another format. Pass --format {format}",
                "다른 형식의 풀이로 보입니다. --format {format} 옵션을 쓰세요."
            ),
            Note::ExitCode => say!(
                self,
                "The answer is right, but the exit code is not 0. End `int main` with `return 0`.",
                "답은 맞지만 종료 코드가 0이 아닙니다. `int main`을 `return 0`으로 끝내세요."
            ),
            Note::Recursion {
                cascade: cascade @ ..=SHALLOW,
            } => say!(
                self,
                "Its recursion never ends, since the cascade here is only {cascade} deep. Mark each gear\nas visited, or never go back to the gear that you came from.",
                "함께 도는 톱니바퀴는 {cascade}개뿐인데 재귀가 끝나지 않습니다. 방문한 톱니바퀴를\n표시하거나, 왔던 쪽으로 되돌아가지 않게 하세요."
            ),
            Note::Recursion { cascade } => say!(
                self,
                "The cascade here is {cascade} gears deep, too deep for its recursion. Use a loop, or in\nPython call sys.setrecursionlimit(10**6).",
                "톱니바퀴 {cascade}개가 함께 돌아 재귀가 너무 깊어집니다. 반복문으로 바꾸거나,\nPython이라면 sys.setrecursionlimit(10**6)을 호출하세요."
            ),
            Note::NotUtf8 => say!(
                self,
                "The source is not UTF-8. Save it as UTF-8.",
                "소스 파일이 UTF-8이 아닙니다. UTF-8로 저장하세요."
            ),
            Note::IgnoredText { path, line } => say!(
                self,
                "in {path:?}: ignored the text after the puzzle, from line {line}",
                "{path:?}: {line}번째 줄부터는 입력이 끝난 뒤의 내용이라 무시했습니다"
            ),
            Note::OutsideLimits(path) => say!(
                self,
                "{path:?} is outside the judge's limits, so a right program may fail on it",
                "{path:?}: 문제의 제한을 벗어난 입력이라 맞는 풀이도 실패할 수 있습니다"
            ),
        }
    }

    pub fn obstacle(self, obstacle: &Obstacle) -> String {
        match obstacle {
            Obstacle::UnknownLanguage(path) => say!(
                self,
                "{path:?} is not C, C++, Java, Python, JavaScript or Rust source; give a command after --, such as: geartrain check -- ./solution",
                "{path:?}: 지원하지 않는 언어입니다. -- 뒤에 실행 명령을 적으세요. 예: geartrain check -- ./solution"
            ),
            Obstacle::NoTool {
                tool,
                home,
                broken: None,
            } => say!(
                self,
                "{tool} is not on PATH; install it from {home}, or build the program yourself and give a command after --, such as: geartrain check -- ./solution",
                "{tool} 명령이 PATH에 없습니다. {home} 에서 설치하거나, 직접 빌드한 뒤 -- 뒤에 실행 명령을 적으세요. 예: geartrain check -- ./solution"
            ),
            // MinGW and javac cannot work in a folder that the system's code page cannot spell.
            Obstacle::NoTool {
                broken: Some(path), ..
            } if cfg!(windows) && !std::env::temp_dir().as_os_str().is_ascii() => say!(
                self,
                "{path:?} does not work; if it does elsewhere, set TMP to a folder with an ASCII name",
                "{path:?} 명령이 동작하지 않습니다. 다른 곳에서는 동작한다면 환경 변수 TMP를 영문 이름의 폴더로 바꾸세요."
            ),
            Obstacle::NoTool {
                tool,
                home,
                broken: Some(path),
            } => say!(
                self,
                "{path:?} does not work; install {tool} from {home}, or give a command after --",
                "{path:?} 명령이 동작하지 않습니다. {home} 에서 {tool} 설치를 하거나, -- 뒤에 실행 명령을 적으세요."
            ),
        }
    }

    pub fn class_total(self, total: usize, counts: &str) -> String {
        say!(
            self,
            "{total} in all: {counts}.",
            "모두 {total}개: {counts}."
        )
    }

    pub fn commonest(self, cause: &str, count: usize) -> String {
        say!(
            self,
            " Commonest cause: {cause} ({count}).",
            " 가장 흔한 원인: {cause} ({count}개)."
        )
    }
}
