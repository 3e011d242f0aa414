//! The verdicts, the ways that a run can end, and the labels of a report.

use std::path::Path;
use std::time::Duration;

use crate::judge::explain::findings::Basis;
use crate::judge::run::trial::Verdict;
use crate::judge::run::{Crash, Resource};
use crate::output::lang::{Lang, messages};
use crate::problem::site::Site;

#[derive(Clone, Copy)]
pub enum Label {
    Cause,
    Fix,
    Note,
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
}

messages! { lang;
    label(label: Label) match label {
        Label::Cause => "Cause" / "원인";
        Label::Fix => "Fix" / "수정";
        Label::Note => "Note" / "참고";
        Label::SmallestInput => "Smallest failing input" / "가장 작은 반례";
        Label::UnshrunkInput =>
            "Failing input (shrinking ran out of time)" / "반례 (시간이 모자라 더 줄이지 못함)";
        Label::Expected => "Expected" / "정답";
        Label::Actual => "Actual" / "내 출력";
        Label::Nothing => "(nothing)" / "(없음)";
        Label::StandardError => "Standard error" / "표준 에러";
        Label::Compiler => "The compiler said" / "컴파일러 메시지";
        Label::ShouldHappen => "What should happen" / "올바른 과정";
        Label::Should => "should" / "정답";
        Label::Does => "it does" / "내 풀이";
        Label::Start => "start" / "처음";
        Label::Compiling => "compiling" / "컴파일 중";
        Label::Testing => "testing" / "채점 중";
        Label::Explaining => "explaining" / "분석 중";
        Label::Fixing => "seeking a fix" / "고칠 곳 찾는 중";
        Label::File => "File" / "파일";
        Label::Format => "Format" / "형식";
        Label::Verdict => "Verdict" / "결과";
        Label::Stage => "Stage" / "단계";
    }

    verdict(verdict: Verdict) match verdict {
        Verdict::Accepted => "accepted" / "맞았습니다";
        Verdict::WrongAnswer => "wrong answer" / "틀렸습니다";
        Verdict::RuntimeError => "runtime error" / "런타임 에러";
        Verdict::TimeLimit => "time limit exceeded" / "시간 초과";
        Verdict::MemoryLimit => "memory limit exceeded" / "메모리 초과";
        Verdict::OutputLimit => "output limit exceeded" / "출력 초과";
        Verdict::CompileError => "compile error" / "컴파일 에러";
    }
    /// The word that the judges use in a list of submissions.
    verdict_cell(verdict: Option<Verdict>) match verdict {
        Some(code) => "{code}" / "{code} {words}" where words = lang.verdict(code);
        None => "not judged" / "채점 못 함";
    }
    all_passed(tests: usize) { ": all {tests} tests passed" / ": 테스트 {tests}개 모두 통과" }
    at_most(milliseconds: u128, megabytes: Option<u64>) match megabytes {
        Some(megabytes) =>
            ", in at most {milliseconds} ms and {megabytes} MB each" / " (최대 {milliseconds} ms, {megabytes} MB)";
        None => ", in at most {milliseconds} ms each" / " (최대 {milliseconds} ms)";
    }
    on_test(number: usize) { " on test {number}" / ": {number}번 테스트" }

    site(site: &Site) { "{format}" / "{title}" where format = site.format, title = site.korean_title }
    judged_as(name: &str, basis: Basis) match basis {
        Basis::Given => "Judged as {name}." / "{name} 풀이로 채점했습니다.";
        Basis::Answers =>
            "Judged as {name}, the format that it reads." / "{name} 풀이로 보고 채점했습니다.";
        Basis::Guess =>
            "Judged as {name}, which is only a guess from how it fails; --format sets another."
            / "확실하지는 않지만 {name} 풀이로 보고 채점했습니다. --format으로 바꿀 수 있습니다.";
        Basis::Labels =>
            "Judged as {name}, since its source has `#` labels; --format sets another."
            / "소스에 `#` 출력이 있어 {name} 풀이로 보고 채점했습니다. --format으로 바꿀 수 있습니다.";
        Basis::Default =>
            "Judged as {name}, since its runs told no format; --format sets another."
            / "어느 문제인지 알아내지 못해 {name} 풀이로 채점했습니다. --format으로 바꿀 수 있습니다.";
    }
    input_was_in(name: &Path) { " Its input was in {name:?}." / " 입력은 {name:?} 파일에 넣었습니다." }
    answer_was_in(name: &Path) { " Its answer was in {name:?}." / " 답은 {name:?} 파일에서 읽었습니다." }

    stages(passed: &str, failed: &str) match passed {
        "" => "First stage to fail: {failed}." / "처음 틀린 단계: {failed}.";
        _ =>
            "Stages passed: {passed}. First to fail: {failed}."
            / "통과한 단계: {passed}. 처음 틀린 단계: {failed}.";
    }

    crash(kind: Crash, status: &str) match kind {
        Crash::ExitCode | Crash::Killed | Crash::Other =>
            "It ended with {status}." / "프로그램이 비정상 종료했습니다 ({status}).";
        Crash::BadAccess =>
            "It touched memory that is not its own: an access violation ({status})."
            / "잘못된 메모리에 접근했습니다 ({status}).";
        Crash::StackOverflow =>
            "It ended with a stack overflow ({status})." / "스택이 넘쳤습니다 ({status}).";
        Crash::DivisionByZero =>
            "It ended with a division by zero ({status})." / "0으로 나누었습니다 ({status}).";
    }
    crash_message(message: &str) { "It crashes: {message}" / "오류가 납니다: {message}" }
    out_of_time(limit: Duration) {
        "It was still running after {seconds} s." / "{seconds}초가 지나도 끝나지 않았습니다."
        where seconds = limit.as_secs_f64()
    }
    out_of_memory(megabytes: u64) {
        "It needed more than {megabytes} MB." / "메모리를 {megabytes} MB보다 많이 씁니다."
    }
    out_of_stack(megabytes: u64) {
        "It needs more than the {megabytes} MB of stack that this judge allows. Every local array and every call counts towards that."
        / "채점 서버의 스택 제한인 {megabytes} MB보다 많이 씁니다. 지역 배열과 함수 호출은 모두 스택을 차지합니다."
    }
    used_up(resource: Resource) match resource {
        Resource::Processes =>
            "It started so many processes or threads that this machine allowed no more."
            / "프로세스나 스레드를 너무 많이 만들어 이 컴퓨터의 한도를 모두 썼습니다.";
        Resource::Disk =>
            "It wrote so much that it filled the disk of the temporary folder. Remove any debug log."
            / "너무 많이 써서 임시 폴더의 디스크를 가득 채웠습니다. 디버그용 로그를 지우세요.";
        Resource::Memory =>
            "It took so much memory that the system killed it." / "메모리를 너무 많이 써서 시스템이 강제로 종료했습니다.";
    }
    flooded() { "It wrote far more than any answer needs." / "답보다 훨씬 많은 양을 출력합니다." }
    compiler_gave_up() {
        "The compiler ran out of time or memory." / "컴파일에 시간이나 메모리가 너무 많이 듭니다."
    }
    non_deterministic() {
        "It is non-deterministic: it answered differently when run again on this input."
        / "같은 입력으로 다시 실행하면 출력이 달라집니다."
    }
    untold() {
        "It is wrong on this input, and its runs do not tell at which stage."
        / "이 입력에서 틀리지만, 어느 단계인지는 알아내지 못했습니다."
    }
    compare_with_trace() {
        "Print its gears after each move, and compare them with `geartrain trace`."
        / "회전할 때마다 톱니바퀴를 출력해 `geartrain trace`의 결과와 비교하세요."
    }

    lines_left_out(count: usize) { "... {count} lines not shown" / "... {count}줄 생략" }
    save_hint() { "(--save DIR writes all of it)" / "(--save 폴더 옵션으로 전체를 저장할 수 있습니다)" }
    saved_as(path: &Path) { "saved the counterexample as {path:?}" / "반례를 저장했습니다: {path:?}" }
}
