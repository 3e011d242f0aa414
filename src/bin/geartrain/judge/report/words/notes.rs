//! The notes of a report, and what happens at a line of the source.

use crate::judge::explain::findings::{Event, Line, Note, Refusal};
use crate::judge::report::excerpt::{quoted, shortened};
use crate::judge::run::languages::sanitizers::Fault;
use crate::output::lang::{Lang, messages};
use crate::output::terminal::as_shell_word;

messages! { lang;
    note(note: &Note) match note {
        Note::DebugLines =>
            "It prints debug lines too. Remove them, or print them to standard error."
            / "디버그용 출력이 섞여 있습니다. 지우거나 표준 에러로 출력하세요.";
        Note::ReadsFile(name) =>
            "A judge would not have {name:?}. Read standard input before you submit."
            / "채점 서버에는 {name:?} 파일이 없습니다. 제출할 때는 표준 입력을 읽으세요.";
        Note::WritesFile(name) =>
            "A judge would not read {name:?}. Print the answer before you submit."
            / "채점 서버는 {name:?} 파일을 읽지 않습니다. 제출할 때는 표준 출력에 쓰세요.";
        Note::AbsolutePath { path, line } =>
            "Line {line} names the absolute path {path:?}, which is outside its own folder. Use standard input and output."
            / "{line}번째 줄의 절대 경로 {path:?}는 프로그램의 폴더 밖에 있습니다. 표준 입력과 표준 출력을 쓰세요.";
        Note::MissingFile =>
            "It cannot find a file. If that is its input, read standard input, or pass --input-file NAME."
            / "파일을 찾지 못합니다. 입력 파일이라면 표준 입력을 읽거나 --input-file을 지정하세요.";
        Note::Refused(refusal) => "{refusal}" / "{refusal}" where refusal = lang.refusal(refusal);
        Note::OutOfReach(path) =>
            "It imports {path:?}, which is not in this solution's own folder, and so was refused."
            / "{path:?} 파일은 이 풀이의 폴더에 속하지 않아 가져오기를 거부했습니다.";
        Note::NoPackages =>
            "A confined program sees no package that you installed for your own user, and a judge is\n\
             unlikely to have one either. Use only the standard library."
            / "채점 중인 프로그램은 내 계정에 따로 설치한 패키지를 쓸 수 없고, 채점 서버에도 대개 없습니다.\n\
               표준 라이브러리만 쓰세요.";
        Note::OtherFormat(format) =>
            "It seems to be written for another format. Pass --format {format}"
            / "다른 형식의 풀이로 보입니다. --format {format} 옵션을 쓰세요.";
        Note::ExitCode { is_value_of_main: true } =>
            "The answer is right, but the exit code is not 0. End `int main` with `return 0`."
            / "답은 맞지만 종료 코드가 0이 아닙니다. `int main`을 `return 0`으로 끝내세요.";
        Note::ExitCode { is_value_of_main: false } =>
            "The answer is right, but the exit code is not 0." / "답은 맞지만 종료 코드가 0이 아닙니다.";
        Note::ReadsPastTheEnd =>
            "The answer is right, but then it reads past the end of the input."
            / "답은 맞지만, 그 뒤에 입력이 끝났는데도 더 읽으려고 합니다.";
        Note::Recursion { cascade, moves } =>
            "Its recursion goes deeper than the stack allows. On this input the longest cascade\n\
             has length {cascade}, and the number of moves is {moves}."
            / "재귀가 너무 깊어져 스택이 넘칩니다. 이 입력에서 한꺼번에 도는 톱니바퀴는\n\
               최대 {cascade}개이고, 회전은 {moves}회입니다.";
        Note::DeeperInPyPy(path) =>
            "PyPy3 allows a deeper recursion than CPython, so it may pass if you submit it as PyPy3.\n\
             To check it there, run: geartrain check -- pypy3 {path}"
            / "PyPy3는 CPython보다 깊은 재귀를 허용하므로, PyPy3로 제출하면 통과할 수도 있습니다.\n\
               PyPy3로 채점하려면: geartrain check -- pypy3 {path}"
            where path = as_shell_word(path);
        Note::PassesByLuck(line) =>
            "It passes here, but it may not on a judge. {fault}\n{code}"
            / "여기서는 통과했지만 채점 서버에서는 틀릴 수 있습니다. {fault}\n{code}"
            where fault = lang.line(line), code = quoted(line.number, &line.text);
        Note::NearTheTimeLimit(limit) =>
            "Its slowest test took over half of the time limit, which is {seconds} s. A judge may be slower."
            / "가장 느린 테스트에 시간 제한({seconds}초)의 절반이 넘게 걸렸습니다. 채점 서버는 더 느릴 수 있습니다."
            where seconds = limit.as_secs_f64();
        Note::AlsoCrashes { mv, gears, line } =>
            "On another input, one move makes it crash: gear {number} of {gears}, turned {way}.{place}"
            / "다른 입력에서는 톱니바퀴 {gears}개 중 {number}번을 {way}으로 1회 돌리기만 해도 오류가 납니다.{place}"
            where number = mv.driver + 1, way = lang.direction(mv.direction),
                place = String::from_iter(line.iter().map(|it| format!("\n{}\n{}", lang.line(it), quoted(it.number, &it.text))));
        Note::OnlyInVisualStudio(function, standard) =>
            "Only Visual Studio has `{function}`, and the judge does not. Use `{standard}`, with its own arguments.\n\
             If Visual Studio then objects, make `#define _CRT_SECURE_NO_WARNINGS` the first line."
            / "`{function}` 함수는 Visual Studio에만 있고 채점 서버에는 없습니다. `{standard}` 함수를 그 인자에 맞게 쓰세요.\n\
               Visual Studio에서 오류가 나면 첫 줄에 `#define _CRT_SECURE_NO_WARNINGS`를 넣으세요.";
        Note::NotLinked =>
            "It calls a function that is not defined. If that is in another file, build the\n\
             program yourself and give a command, such as: geartrain check -- ./solution"
            / "정의가 없는 함수를 호출합니다. 그 함수가 다른 파일에 있다면 직접 빌드한 뒤\n\
               실행 명령을 적으세요. 예: geartrain check -- ./solution";
        Note::GccTakesIt =>
            "The judge's GCC lets an array of variable size have an initialiser, and your clang\n\
             does not. To check it here, give the array a constant size or use a vector."
            / "크기가 변수인 배열의 초기화는 채점 서버의 GCC에서는 되지만 clang에서는 안 됩니다.\n\
               여기서 채점하려면 크기를 상수로 하거나 vector를 쓰세요.";
        Note::Misnamed(host) =>
            "{name} takes Java only as the class `{class}`, with no `package` line. See to that before you submit."
            / "{korean}에 제출할 때는 `package` 줄을 지우고 클래스 이름을 `{class}`으로 하세요."
            where name = host.name, korean = host.korean_name, class = host.java_class;
        Note::RefusedBySwea("open") =>
            "SWEA refuses a source that calls `open`. Take that out before you submit."
            / "SWEA에서는 `open` 함수를 쓸 수 없습니다. 제출하기 전에 지우세요.";
        Note::RefusedBySwea(code) =>
            "SWEA refuses a source that has `{code}`. Take that out before you submit."
            / "SWEA에서는 `{code}` 구문을 쓸 수 없습니다. 제출하기 전에 지우세요.";
        Note::NotUtf8 =>
            "The source is not UTF-8. Save it as UTF-8." / "소스 파일이 UTF-8이 아닙니다. UTF-8로 저장하세요.";
        Note::IgnoredText { path, line } =>
            "in {path:?}: ignored the text after the puzzle, from line {line}"
            / "{path:?}: {line}번째 줄부터는 입력이 끝난 뒤의 내용이라 무시했습니다";
        Note::OutsideLimits(path) =>
            "{path:?} is outside the judge's limits, so a right program may fail on it"
            / "{path:?}: 문제의 제한을 벗어난 입력이라 맞는 풀이도 실패할 수 있습니다";
    }

    refusal(refusal: &Refusal) match (&refusal.line, lang.refused(refusal.path.as_deref())) {
        (Some((number, text)), what) =>
            "At line {number}, it was refused {what}.\n{code}\n{rule}"
            / "{number}번째 줄에서 {what}에 대한 접근이 거부되었습니다.\n{code}\n{rule}"
            where code = quoted(*number, text), rule = lang.rule_of_confinement();
        (None, what) =>
            "It was refused {what}.\n{rule}" / "{what}에 대한 접근이 거부되었습니다.\n{rule}"
            where rule = lang.rule_of_confinement();
    }
    refused(path: Option<&str>) match (path.map(shortened)) {
        Some(path) => "{path:?}" / "{path:?}";
        None => "what it asked of the system" / "시스템 기능";
    }
    rule_of_confinement() {
        "A checked program is confined to its own files, with no network. Use standard input and output."
        / "채점 중인 프로그램은 다른 파일이나 네트워크를 쓸 수 없습니다. 표준 입력과 표준 출력을 쓰세요."
    }

    line(line: &Line) match (line.number, &line.event) {
        (number, Event::Crash { message: Some(message) }) =>
            "It crashes at line {number}: {message}" / "{number}번째 줄에서 오류가 납니다: {message}"
            where message = shortened(message);
        (number, Event::Crash { message: None } | Event::Sanitizer(Fault::Abort)) =>
            "It crashes at line {number}." / "{number}번째 줄에서 오류가 납니다.";
        (number, Event::Sanitizer(Fault::Index { index, length })) =>
            "At line {number}, index {index} is outside an array of {length}: it is out of bounds."
            / "{number}번째 줄에서 크기가 {length}인 배열의 범위를 벗어나 {index}번 인덱스에 접근합니다.";
        (number, Event::Sanitizer(Fault::OutOfBounds)) =>
            "At line {number}, it reads or writes out of bounds."
            / "{number}번째 줄에서 배열의 범위를 벗어나 접근합니다.";
        (number, Event::Sanitizer(Fault::BadAddress)) =>
            "At line {number}, it uses an address that is null or out of bounds."
            / "{number}번째 줄에서 널이거나 범위를 벗어난 주소에 접근합니다.";
        (number, Event::Sanitizer(Fault::DivisionByZero)) =>
            "At line {number}, it divides by zero." / "{number}번째 줄에서 0으로 나눕니다.";
        (number, Event::Sanitizer(Fault::StackOverflow)) =>
            "At line {number}, its stack overflows." / "{number}번째 줄에서 스택이 넘칩니다.";
        (number, Event::Sanitizer(Fault::FailedCondition(condition))) =>
            "At line {number}, the standard library needs `{condition}`, which is false."
            / "{number}번째 줄에서 표준 라이브러리가 요구하는 조건 `{condition}`을 어깁니다.";
        (number, Event::Sanitizer(Fault::Other(what))) =>
            "At line {number}, a sanitizer reports: {what}"
            / "{number}번째 줄에서 새니타이저가 오류를 찾았습니다: {what}";
    }
}
