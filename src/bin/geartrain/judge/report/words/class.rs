//! What is said of a class as a whole, and of a student with no solution.

use std::path::Path;

use crate::judge::class::roster::NoSolution;
use crate::judge::run::trial::Verdict;
use crate::judge::run::warden::CannotConfine;
use crate::output::lang::{Lang, messages};
use crate::output::terminal::as_shell_word;
use crate::problem::site::Site;

messages! { lang;
    class_total(students: usize, is_by_best_file: bool, counts: &str) match (students, is_by_best_file) {
        (1, false) => "1 student: {counts}." / "학생 1명: {counts}.";
        (1, true) => "1 student, by their best file: {counts}." / "학생 1명(결과가 가장 좋은 파일 기준): {counts}.";
        (_, false) => "{students} students: {counts}." / "학생 {students}명: {counts}.";
        (_, true) =>
            "{students} students, by their best file: {counts}."
            / "학생 {students}명(결과가 가장 좋은 파일 기준): {counts}.";
    }
    for_problem(site: Option<&Site>) match site {
        Some(site) => "For {name}, " / "{name}, " where name = lang.site(site);
        None => "With no format found, " / "어느 문제인지 모르는 파일, ";
    }
    one_folder(folder: &Path) {
        "every solution is in {folder:?}, so they count as one student's; if that folder is the class, run: geartrain check {word}"
        / "모든 풀이가 {folder:?} 폴더 안에 있어 학생 한 명의 것으로 셉니다. 그 폴더가 반 전체라면 이렇게 실행하세요: geartrain check {word}"
        where word = as_shell_word(folder)
    }
    holds_no_source(class: &Path) { "{class:?} holds no source file" / "{class:?} 폴더에 소스 파일이 없습니다." }
    unreadable_folder(error: &ignore::Error) match (error, error.io_error()) {
        (ignore::Error::WithPath { path, .. }, Some(why)) =>
            "{error}" / "{path:?}: {why}" where why = lang.io_error(why);
        _ => "{error}" / "읽지 못한 폴더가 있습니다 ({error})";
    }
    verdict_count(verdict: Option<Verdict>, count: usize) match verdict {
        Some(Verdict::Accepted) => "{count} AC" / "맞음(AC) {count}명";
        Some(Verdict::WrongAnswer) => "{count} WA" / "틀림(WA) {count}명";
        Some(code) => "{count} {code}" / "{words}({code}) {count}명" where words = lang.verdict(code);
        None => "{count} {words}" / "{words} {count}명" where words = lang.verdict_cell(None);
    }
    commonest(cause: &str, is_a_stage: bool, count: usize) match is_a_stage {
        true => " Commonest stage to fail: {cause} ({count})." / " 가장 많이 틀린 단계: {cause} ({count}명).";
        false => " Commonest cause: {cause} ({count})." / " 가장 흔한 원인: {cause} ({count}명).";
    }

    no_solution(held: &NoSolution) match held {
        NoSolution::Link =>
            "It is a link that leads outside the student's own folder, so it was not followed."
            / "학생 폴더 밖을 가리키는 링크여서 따라가지 않았습니다.";
        NoSolution::Archive =>
            "It is an archive. Unpack it into a folder." / "압축 파일입니다. 폴더에 풀어 주세요.";
        NoSolution::OtherFiles(names) if names.is_empty() =>
            "The folder is empty." / "폴더가 비어 있습니다.";
        NoSolution::OtherFiles(names) =>
            "It holds no source file, only {list}" / "소스 파일은 없고 다음 파일만 있습니다: {list}"
            where list = lang.some_names(names);
        NoSolution::OnlyFixes(names) =>
            "Its only sources have the name that `check --save` gives a fix, so they are not the student's own: {list}"
            / "`check --save`가 고쳐서 저장한 파일과 이름이 같은 소스만 있어, 학생의 풀이로 보지 않습니다: {list}"
            where list = lang.some_names(names);
        NoSolution::IgnoredSources(names) =>
            "Its only sources are hidden, or ignored by the class's .gitignore or .ignore: {list}"
            / "숨김 파일이거나 채점 폴더의 .gitignore, .ignore로 제외된 소스만 있습니다: {list}"
            where list = lang.some_names(names);
    }
    some_names(names: &[String]) match (names.split_at_checked(3)) {
        None | Some((_, [])) => "{all}" / "{all}" where all = names.join(", ");
        Some((first, rest)) =>
            "{first} and {more} more" / "{first} 외 {more}개"
            where first = first.join(", "), more = rest.len();
    }
    skipped_files(names: &str) {
        "skipped loose files that are not solutions: {names}" / "풀이가 아닌 파일은 건너뛰었습니다: {names}"
    }
    is_an_example(path: &Path) {
        "{path:?} is no solution; check makes its own tests. To run your example first, pass --tests {path:?}"
        / "{path:?}: 풀이 파일이 아닙니다. 테스트는 check가 직접 만듭니다. 내 예제를 먼저 채점하려면 --tests {path:?} 옵션을 쓰세요."
    }

    class_needs_confinement(why: CannotConfine) {
        "this system cannot confine the programs of a class ({why}), so none was run; --unconfined runs them all with your own rights"
        / "{why} 학생들의 프로그램을 격리할 수 없어 아무것도 실행하지 않았습니다. --unconfined 옵션을 주면 모두 내 권한으로 실행합니다."
        where why = lang.cannot_confine(why)
    }
    runs_unconfined(why: CannotConfine) {
        "this system cannot confine the program ({why}), so it runs with your own rights"
        / "{why} 프로그램을 격리할 수 없어 내 권한으로 실행합니다"
        where why = lang.cannot_confine(why)
    }
}
