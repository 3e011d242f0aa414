//! The verdicts, the ways that a run can end, and the labels of a report.

use std::time::Duration;

use geartrain::Score;

use crate::judge::explain::findings::{Assumed, Basis};
use crate::judge::run::Crash;
use crate::judge::run::trial::Verdict;
use crate::output::lang::{Lang, say};
use crate::problem::Problem;

#[derive(Clone, Copy)]
pub enum Label {
    Cause,
    Fix,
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
    Fixing,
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
            Label::Fix => say!(self, "Fix", "수정"),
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
            Label::Fixing => say!(self, "seeking a fix", "고칠 곳 찾는 중"),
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
        let (format, title) = (problem.site.format, problem.site.korean_title);
        let name = say!(self, "{format}", "{title}");
        let mut text = match basis {
            Basis::Given => say!(self, "Judged as {name}.", "{name} 풀이로 채점했습니다."),
            Basis::Answers => say!(
                self,
                "Judged as {name}, the format that it reads.",
                "{name} 풀이로 보고 채점했습니다."
            ),
            Basis::Guess => say!(
                self,
                "Judged as {name}, which is only a guess from how it fails; --format sets another.",
                "확실하지는 않지만 {name} 풀이로 보고 채점했습니다. --format으로 바꿀 수 있습니다."
            ),
            Basis::Labels => say!(
                self,
                "Judged as {name}, since its source has `#` labels; --format sets another.",
                "소스에 `#` 출력이 있어 {name} 풀이로 보고 채점했습니다. --format으로 바꿀 수 있습니다."
            ),
            Basis::Default => say!(
                self,
                "Judged as {name}, since its runs told no format; --format sets another.",
                "어느 문제인지 알아내지 못해 {name} 풀이로 채점했습니다. --format으로 바꿀 수 있습니다."
            ),
        };
        text.extend(input_file.iter().map(|name| {
            say!(
                self,
                " Its input was in {name:?}.",
                " 입력은 {name:?} 파일에 넣었습니다."
            )
        }));
        text.extend(output_file.iter().map(|name| {
            say!(
                self,
                " Its answer was in {name:?}.",
                " 답은 {name:?} 파일에서 읽었습니다."
            )
        }));
        text
    }

    pub fn shape(self, problem: &Problem) -> String {
        let Problem {
            gears, teeth, mesh, ..
        } = problem;
        let gears = match problem.fewest_gears == *gears {
            true => say!(self, "{gears} gears", "톱니바퀴 {gears}개"),
            false => say!(self, "up to {gears} gears", "톱니바퀴 최대 {gears}개"),
        };
        let score = match problem.score == Score::Weighted {
            true => say!(self, "weighted", "1, 2, 4, …점의 합"),
            false => say!(self, "count", "S극의 개수"),
        };
        say!(
            self,
            "Not the judge's own shape: {gears} of {teeth} teeth, mesh {mesh}, {score} score.",
            "원래 문제와 다른 조건: {gears}, 톱니 {teeth}개, 맞닿는 톱니 {mesh}, 점수는 {score}."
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
            Crash::ExitCode | Crash::Other => say!(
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

    pub fn compiler_gave_up(self) -> String {
        say!(
            self,
            "The compiler ran out of time or memory.",
            "컴파일에 시간이나 메모리가 너무 많이 듭니다."
        )
    }

    pub fn non_deterministic(self) -> String {
        say!(
            self,
            "It is non-deterministic: it answered differently when run again on this input.",
            "같은 입력으로 다시 실행하면 출력이 달라집니다."
        )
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
}
