//! What the search for a fix found.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::judge::explain::findings::Fix;
use crate::output::lang::{Lang, messages};

/// One thing that the reader of a fix has to do. A place is the line that comes next, if any does.
pub enum Instruction {
    Change(RangeInclusive<usize>),
    Delete(RangeInclusive<usize>),
    /// This many lines are added.
    Add(usize, Option<usize>),
    Move(RangeInclusive<usize>, Option<usize>),
}

messages! { lang;
    fixed(instructions: &[Instruction], tests: usize) match (instructions.len()) {
        0..=3 =>
            "{instructions}, and it passes all {tests} tests." / "{instructions}면 테스트 {tests}개를 모두 통과합니다."
            where instructions = Vec::from_iter(instructions.iter().map(|it| lang.instruction(it))).join(&lang.and());
        _ =>
            "delete each line with - and add each with +, and it passes all {tests} tests."
            / "- 줄을 지우고 + 줄을 추가하면 테스트 {tests}개를 모두 통과합니다.";
    }
    /// Joins two clauses whose Korean leaves out the ending of its verb, as each instruction's does.
    and() { " and " / "고 " }
    instruction(instruction: &Instruction) match instruction {
        Instruction::Change(lines) =>
            "change {lines}" / "{lines}을 다음과 같이 고치" where lines = lang.lines(lines);
        Instruction::Delete(lines) => "delete {lines}" / "{lines}을 지우" where lines = lang.lines(lines);
        Instruction::Add(1, next) =>
            "add a line {place}" / "{place}에 다음 줄을 추가하" where place = lang.place(*next);
        Instruction::Add(count, next) =>
            "add {count} lines {place}" / "{place}에 다음 줄을 추가하" where place = lang.place(*next);
        Instruction::Move(lines, next) =>
            "move {lines} to just {place}" / "{lines}을 {place}에 옮기"
            where lines = lang.lines(lines), place = lang.place(*next);
    }
    lines(lines: &RangeInclusive<usize>) match (lines.start(), lines.end()) {
        (first, last) if first == last => "line {first}" / "{first}번째 줄";
        (first, last) => "lines {first} to {last}" / "{first}~{last}번째 줄";
    }
    place(next: Option<usize>) match next {
        Some(next) => "before line {next}" / "{next}번째 줄 앞";
        None => "after the last line" / "마지막 줄 뒤";
    }

    no_fix(fix: &Fix) match fix {
        Fix::NotFound { ran_out_of_time: true } =>
            "none was found in time. Only small edits are tried; --fix-time SECONDS tries more."
            / "시간 안에 찾지 못했습니다. 작은 수정만 시도하며, --fix-time으로 더 오래 찾을 수 있습니다.";
        Fix::NotFound { .. } | Fix::Found(_) =>
            "none was found. Only small edits are tried, so the program may still be nearly right."
            / "찾지 못했습니다. 작은 수정만 시도하므로, 풀이가 거의 맞더라도 못 찾을 수 있습니다.";
        Fix::CannotConfine(why) =>
            "none was looked for, since this system cannot confine an edit ({why}); --unconfined runs edits with your own rights."
            / "{why} 고친 코드를 격리할 수 없어 찾지 않았습니다. --unconfined 옵션을 주면 내 권한으로 실행해 찾습니다."
            where why = lang.cannot_confine(*why);
        Fix::TooLong =>
            "none was looked for, since the source has over 5,000 tokens or 64 KiB."
            / "소스가 토큰 5,000개나 64 KiB를 넘어서 찾지 않았습니다.";
        Fix::Failed(why) => "the search went wrong: {why}" / "고칠 곳을 찾는 중에 오류가 났습니다: {why}"
            where why = crate::judge::report::obstacle(why, lang);
    }
    edits_would_not_build(error: &str) {
        "some edits would not build: {error}" / "고쳐 본 코드의 일부가 컴파일되지 않습니다: {error}"
    }
    saved_fix(path: &Path) { "saved the fixed source as {path:?}" / "고친 소스를 저장했습니다: {path:?}" }
}
