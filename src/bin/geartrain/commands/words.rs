//! What the commands say on standard error.

use std::path::Path;

use geartrain::{Error, Mesh};

use crate::output::lang::{Lang, messages};

messages! { lang;
    waiting_for_input() {
        "waiting for input: type or paste a puzzle, or see geartrain --help"
        / "입력을 기다립니다. 예제를 붙여 넣거나 직접 입력하세요. 도움말: geartrain --help"
    }
    ignored_text(line: u64) {
        "ignored the text after the puzzle, from line {line}"
        / "{line}번째 줄부터는 입력이 끝난 뒤의 내용이라 무시했습니다"
    }
    to_repeat(seed: u64) {
        "to repeat this input, pass --seed {seed}" / "같은 입력을 다시 만들려면 --seed {seed} 옵션을 쓰세요"
    }
    wrote_tests(count: usize, folder: &Path) {
        "wrote {count} tests to {folder:?}" / "테스트 {count}개를 만들었습니다: {folder:?}"
    }

    neither_file_nor_command(word: &Path) {
        "{word:?} is neither a file nor a subcommand" / "{word:?}: 그런 파일도, 그런 명령도 없습니다."
    }
    similar_command(name: &str) { "a similar subcommand exists: '{name}'" / "비슷한 명령이 있습니다: '{name}'" }
    command_comes_first() { "the subcommand must come before its options" / "명령은 옵션보다 앞에 적어야 합니다." }
    run_this(arguments: &str) { "run: geartrain {arguments}" / "이렇게 실행하세요: geartrain {arguments}" }
    one_input_at_a_time(extra: &str) {
        "only one input is solved at a time, and {extra:?} is a second"
        / "입력 파일은 한 번에 하나만 풀 수 있는데, {extra:?} 파일이 더 있습니다."
    }
    to_judge(source: &Path) {
        "to judge a solution, run: geartrain check {source:?}" / "풀이를 채점하려면 이렇게 실행하세요: geartrain check {source:?}"
    }
    is_a_folder(path: &Path) { "cannot read {path:?}: it is a folder" / "{path:?}: 파일이 아니라 폴더입니다." }
    holds_no_tests(folder: &Path) { "{folder:?} holds no NAME.in file" / "{folder:?} 폴더에 .in 파일이 없습니다." }
    suite_exists(path: &Path) {
        "{path:?} exists, so nothing was written; pass another folder to --out"
        / "{path:?} 파일이 이미 있어 아무것도 저장하지 않았습니다. --out에 다른 폴더를 지정하세요."
    }
    cases_needs_out() {
        "--cases sizes a suite, so it needs --out; --count sets the moves"
        / "--cases는 테스트의 개수이므로 --out과 함께 써야 합니다. 회전 횟수는 --count로 지정하세요."
    }
    kind_needs_gears(fewest: usize) {
        "this --kind cannot exist with fewer than {fewest} gears; pass a larger --gears"
        / "이 종류(--kind)의 입력에는 톱니바퀴가 {fewest}개 이상 필요합니다. --gears를 늘리세요."
    }
    past_the_last_case(case: u64, last: u64) {
        "--case {case} is past the last case, which is {last}" / "{case}번 케이스는 없습니다. 마지막 케이스는 {last}번입니다."
    }
    past_the_last_move(last: u64) {
        "--moves starts past the last move, which is {last}" / "--moves의 범위가 마지막 회전({last}번째)보다 뒤에서 시작합니다."
    }
    pass_another_mesh(error: &Error, example: Mesh) {
        "{why}; pass another, such as --mesh {example}" / "{why}. 맞닿는 톱니를 바꾸세요. 예: --mesh {example}"
        where why = lang.train_error(error)
    }

    expected_seconds() {
        "expected seconds from 0.001 to 86400, such as 0.5" / "0.001 이상 86400 이하의 초를 적으세요. 예: 0.5"
    }
    expected_relative_name() {
        "expected a relative name with no `..`, such as input.txt" / "`..`이 없는 상대 경로를 적으세요. 예: input.txt"
    }
    expected_moves() {
        "expected A..B with 1 <= A <= B, such as 3..5" / "1 <= A <= B인 A..B 꼴로 적으세요. 예: 3..5"
    }
    expected_mesh(error: &Error) { "{error}" / "톱니 번호 두 개를 쉼표로 이어 적으세요. 예: 2,6" }
    expected_number(least: u64, most: u64) match most {
        u64::MAX => "expected a whole number from {least}" / "{least} 이상의 정수를 적으세요.";
        _ => "expected a whole number from {least} to {most}" / "{least} 이상 {most} 이하의 정수를 적으세요.";
    }
}
