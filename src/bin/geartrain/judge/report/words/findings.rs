//! What was found at each stage, in the words of what was seen.

use geartrain::{Direction, Score};

use crate::judge::explain::findings::{Observed, OutputFault, Part, Scoring, Stage};
use crate::output::lang::{Lang, messages};

/// One thing that the failing moves have in common.
pub enum Condition {
    Driver(usize),
    Direction(Direction),
    BothNeighbours,
    /// At least this many gears should follow on the left, which is side 0, or on the right.
    Followers {
        side: usize,
        fewest: usize,
    },
    FirstGear(Part),
    LastGear(Part),
}

messages! { lang;
    stage(stage: Stage) match stage {
        Stage::Output => "output" / "출력 형식";
        Stage::Score => "score" / "점수 계산";
        Stage::Turn => "turn" / "회전";
        Stage::Contact => "contact" / "맞닿은 극";
        Stage::Cascade => "cascade" / "연쇄 회전";
        Stage::Sequence => "sequence" / "여러 번 회전";
        Stage::Cases => "cases" / "여러 케이스";
        Stage::Size => "size" / "큰 입력";
    }

    layout(layout: OutputFault) match layout {
        OutputFault::Nothing => "It prints nothing." / "아무것도 출력하지 않습니다.";
        OutputFault::DebugLines =>
            "The right answer is there, among other output." / "답은 맞지만 다른 내용도 함께 출력합니다.";
        OutputFault::ManyNumbers =>
            "It prints several numbers, and neither the first nor the last is the score."
            / "숫자를 여러 개 출력하는데, 첫 번째도 마지막도 점수가 아닙니다.";
        OutputFault::BlankLines => "It prints a blank line before an answer." / "답 앞에 빈 줄을 출력합니다.";
        OutputFault::LabelsFromZero => "Its cases are labelled from #0." / "케이스 번호가 #0부터 시작합니다.";
        OutputFault::NoNewline => "There is no newline between cases." / "케이스 사이에 줄바꿈이 없습니다.";
        OutputFault::NoLabels => "Its answers have no `#case` label." / "답 앞에 `#케이스 번호`가 없습니다.";
        OutputFault::MissingCase(case) =>
            "No line of its output starts with `#{case} ` and a score."
            / "`#{case} 점수` 형태의 줄이 출력에 없습니다.";
        OutputFault::Prompt =>
            "The answer is right, but text such as a prompt stands before it on its line."
            / "답은 맞지만, 같은 줄에서 답 앞에 안내 문구 같은 글자를 출력합니다.";
        OutputFault::Spelling =>
            "No line of its output is an answer as the judge spells it." / "출력 형식이 다릅니다.";
    }
    right_on_other_inputs() {
        "On some other inputs it prints the right answer." / "정답을 올바르게 출력하는 입력도 있습니다."
    }
    right_layout(labels_cases: bool) match labels_cases {
        true =>
            "Print one line for each case, such as `#1 10`, and nothing else."
            / "케이스마다 `#1 10`과 같이 한 줄씩만 출력하세요.";
        false => "Print the score alone on one line, and nothing else." / "점수만 한 줄에 출력하세요.";
    }

    scoring(scoring: &Scoring, score: Score) match scoring {
        Scoring::Constant(answer) =>
            "It prints {answer} whether north or south is on top."
            / "12시 방향이 S극이든 N극이든 {answer}만 출력합니다.";
        Scoring::North =>
            "It scores the gears with north (0) on top, and should score south (1)."
            / "12시 방향이 S극(1)일 때 점수를 더해야 하는데, N극(0)일 때 더합니다.";
        Scoring::Weights(weights) if score == Score::Count =>
            "It scores the gears {weights}, and should count those with south on top."
            / "톱니바퀴의 점수를 {weights}점으로 계산합니다. 12시 방향이 S극인 톱니바퀴의 개수를 출력해야 합니다."
            where weights = listed(weights.iter().copied());
        Scoring::Weights(weights) =>
            "It scores the gears {weights}, and should score them {right}."
            / "톱니바퀴의 점수를 {weights}점으로 계산합니다. {right}점이어야 합니다."
            where right = listed((0..weights.len()).map(|index| 1 << index)),
                weights = listed(weights.iter().copied());
        Scoring::ChangesWithMove =>
            "No move changes these gears, yet its wrong answer depends on the move."
            / "이 톱니바퀴들은 돌려도 그대로인데, 회전 명령에 따라 다른 오답이 나옵니다.";
        Scoring::Other =>
            "Its answer is wrong even on gears that no move changes." / "회전과 상관없이 답이 틀립니다.";
    }
    other_puzzle() {
        "It does not seem to solve this puzzle: what it prints could not be a score, and no move changes it."
        / "이 문제의 풀이가 아닌 것 같습니다. 점수가 될 수 없는 값을 출력하고, 회전 명령을 바꿔도 출력이 같습니다."
    }

    wrong_gear(number: usize, is_driver: bool, should: &str, does: &str) match is_driver {
        true =>
            "Gear {number}, the driver, should {should}, but {does}."
            / "직접 돌린 {number}번 톱니바퀴가 {should} 하는데, {does}.";
        false => "Gear {number} should {should}, but {does}." / "{number}번 톱니바퀴가 {should} 하는데, {does}.";
    }
    should(turn: Option<Direction>) match turn {
        Some(way) => "turn {way}" / "{way}으로 돌아야" where way = lang.direction(way);
        None => "stay still" / "멈춰 있어야";
    }
    does(observed: Option<Observed>, should_turn: bool) match observed {
        Some(Observed::Turn(None)) => "stays still" / "돌지 않습니다";
        Some(Observed::Turn(Some(way))) => "turns {way}" / "{way}으로 돕니다" where way = lang.direction(way);
        Some(Observed::Other) => "gets some other pole on top" / "12시 방향에 다른 값이 옵니다";
        None if should_turn => "the wrong pole ends up on its top" / "12시 방향에 다른 극이 옵니다";
        None => "the pole on its top changes" / "12시 방향의 극이 바뀝니다";
    }
    /// One word for the table of what each gear did.
    turn(turn: Observed) match turn {
        Observed::Turn(Some(way)) => "{arrow}" / "{arrow}" where arrow = lang.arrow(way);
        Observed::Turn(None) => "still" / "정지";
        Observed::Other => "other" / "값이 깨짐";
    }
    out_of_order(way: Direction) {
        "A gear that keeps turning {way} does not show its teeth in order."
        / "톱니바퀴를 {way}으로 계속 돌리면 톱니가 순서대로 12시 방향에 오지 않습니다."
        where way = lang.direction(way)
    }
    first_out_of_order(number: usize, times: usize, tooth: usize) {
        "With the other gears all north, move {times} of gear {number} should bring tooth {tooth} to the top, and does not."
        / "다른 톱니바퀴가 모두 N극일 때 {number}번 톱니바퀴를 {times}회 돌리면 {tooth}번 톱니가 와야 하는데, 다른 극이 옵니다."
    }
    depends_on_teeth() {
        "The same contacts and move pass with other teeth."
        / "맞닿은 극과 회전이 같아도 나머지 톱니가 다르면 맞습니다."
    }

    wrong_when(conditions: &[Condition]) {
        "It is wrong when {all}." / "{all}는 경우에 틀립니다."
        where all = Vec::from_iter(conditions.iter().map(|it| lang.condition(it))).join(&lang.and())
    }
    /// The Korean leaves out the ending of its verb.
    condition(condition: &Condition) match (*condition) {
        Condition::Driver(index) =>
            "gear {number} is the driver" / "{number}번 톱니바퀴를 돌리" where number = index + 1;
        Condition::Direction(way) =>
            "the driver turns {way}" / "{way}으로 돌리" where way = lang.direction(way);
        Condition::BothNeighbours => "both neighbours should turn" / "양옆의 톱니바퀴가 모두 따라 돌아야 하";
        Condition::Followers { side, fewest: 1 } =>
            "the driver's {side} neighbour should turn" / "{side} 톱니바퀴가 따라 돌아야 하"
            where side = lang.side(side);
        Condition::Followers { side, fewest } =>
            "{fewest} or more gears should turn on the driver's {side}"
            / "{side}으로 {fewest}개 이상이 따라 돌아야 하"
            where side = lang.side(side);
        Condition::FirstGear(part) => "the first gear {part}" / "첫 톱니바퀴가 {part}" where part = lang.part(part);
        Condition::LastGear(part) => "the last gear {part}" / "마지막 톱니바퀴가 {part}" where part = lang.part(part);
    }
    part(part: Part) match part {
        Part::Follows => "should follow" / "따라 돌아야 하";
        Part::DrivesOrFollows => "is the driver or should follow" / "직접 돌거나 따라 돌아야 하";
    }
    side(side: usize) match side {
        0 => "left" / "왼쪽";
        _ => "right" / "오른쪽";
    }

    crashes_with_no_move() {
        "It crashes in the same way with no moves at all." / "회전이 하나도 없어도 같은 오류가 납니다."
    }
    one_move_is_enough() { "One move is enough to make it fail." / "한 번만 회전해도 실패합니다." }
    sequence(moves: usize, each_is_right: bool) match each_is_right {
        true =>
            "Each of these {moves} moves gives the right score alone, but not one after the other."
            / "회전 {moves}회를 하나씩 따로 실행하면 모두 맞지만, 이어서 하면 틀립니다.";
        false =>
            "The single moves that were tried on short trains are right. The shortest failure found has {moves} moves."
            / "한 번만 회전하는 작은 입력에서는 맞았습니다. 찾아낸 가장 짧은 반례는 회전이 {moves}회입니다.";
    }
    each_case_is_right() {
        "Each of these cases is right alone, but not in one input."
        / "케이스를 하나씩 넣으면 모두 맞지만, 한꺼번에 넣으면 틀립니다."
    }
    wrong_with_gears(gears: usize) {
        "It is wrong with {gears} gears, and right on the shorter trains that were tried."
        / "톱니바퀴가 {gears}개일 때 틀립니다. 톱니바퀴가 더 적은 입력은 시험한 것에서는 모두 맞았습니다."
    }
    /// The names are English words, so in Korean the sentence comes first.
    named_mistake(name: &str, symptom: &str) { "{name}: {symptom}" / "{symptom} ({name})" }
}

fn listed(numbers: impl Iterator<Item = u128>) -> String {
    Vec::from_iter(numbers.map(|number| number.to_string())).join(", ")
}
