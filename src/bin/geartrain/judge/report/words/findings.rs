//! What was found at each stage, in the words of what was seen.

use geartrain::Score;

use crate::judge::explain::findings::{
    CorruptGear, Finding, Observed, OutputFault, Pattern, Scoring, Stage, WrongGear,
};
use crate::output::lang::{Lang, say};
use crate::problem::design::cascade_of;
use crate::problem::site::Site;
use crate::problem::{Problem, Test};

impl Lang {
    pub fn stage(self, stage: Stage) -> String {
        match stage {
            Stage::Output => say!(self, "output", "출력 형식"),
            Stage::Score => say!(self, "score", "점수 계산"),
            Stage::Turn => say!(self, "turn", "회전"),
            Stage::Contact => say!(self, "contact", "맞닿은 극"),
            Stage::Cascade => say!(self, "cascade", "연쇄 회전"),
            Stage::Sequence => say!(self, "sequence", "여러 번 회전"),
            Stage::Cases => say!(self, "cases", "여러 케이스"),
            Stage::Size => say!(self, "size", "큰 입력"),
        }
    }

    /// `test` is the finding's example.
    pub fn finding(self, finding: &Finding, test: &Test) -> String {
        let moves = test.cases[0].moves().len();
        match finding {
            Finding::Output(layout) => self.layout(*layout),
            Finding::Score(scoring) => self.scoring(scoring, &test.problem),
            Finding::WrongGear(wrong) => self.wrong_gear(wrong, test),
            Finding::CorruptGear(CorruptGear {
                direction,
                before,
                found,
                right,
            }) => {
                let way = self.direction(*direction);
                say!(
                    self,
                    "One {way} move corrupts a tooth below the top. It turns a gear of\n{before} into {found}, and should turn it into {right}.",
                    "{way}으로 한 번 돌리면 12시 방향이 아닌 톱니의 값이 깨집니다.\n돌리기 전 {before}, 올바른 결과 {right}, 실제 결과 {found}."
                )
            }
            Finding::NoMove => say!(
                self,
                "It crashes in the same way with no moves at all.",
                "회전이 하나도 없어도 같은 오류가 납니다."
            ),
            Finding::OneMove(_) => say!(
                self,
                "One move is enough to make it fail.",
                "한 번만 회전해도 실패합니다."
            ),
            Finding::Sequence {
                each_is_right: true,
            } => say!(
                self,
                "Each of these {moves} moves gives the right score alone, but not one after the other.",
                "회전 {moves}회를 따로 실행하면 모두 맞지만, 이어서 하면 틀립니다."
            ),
            Finding::Sequence {
                each_is_right: false,
            } => say!(
                self,
                "The single moves that were tried are right. The shortest failure found has {moves} moves.",
                "한 번만 회전하는 입력에서는 맞았습니다. 찾아낸 가장 짧은 반례는 회전이 {moves}회입니다."
            ),
            Finding::Cases => say!(
                self,
                "Each of these cases is right alone, but not in one input.",
                "케이스를 하나씩 넣으면 모두 맞지만, 한꺼번에 넣으면 틀립니다."
            ),
            Finding::Size { right_up_to } => say!(
                self,
                "It is right on the trains of up to {right_up_to} gears that were tried, and fails on one more.",
                "톱니바퀴 {right_up_to}개까지는 시험한 입력에서 모두 맞고, 하나 더 많으면 틀립니다."
            ),
        }
    }

    pub fn right_layout(self, site: &Site) -> String {
        match site.labels_cases {
            true => say!(
                self,
                "Print one line for each case, such as `#1 10`, and nothing else.",
                "케이스마다 `#1 10`과 같이 한 줄씩만 출력하세요."
            ),
            false => say!(
                self,
                "Print the score alone on one line, and nothing else.",
                "점수만 한 줄에 출력하세요."
            ),
        }
    }

    fn layout(self, layout: OutputFault) -> String {
        match layout {
            OutputFault::Nothing => say!(self, "It prints nothing.", "아무것도 출력하지 않습니다."),
            OutputFault::DebugLines => say!(
                self,
                "The right answer is there, among other output.",
                "답은 맞지만 다른 내용도 함께 출력합니다."
            ),
            OutputFault::ManyNumbers => say!(
                self,
                "It prints several numbers, and neither the first nor the last is the score.",
                "숫자를 여러 개 출력하는데, 첫 번째도 마지막도 점수가 아닙니다."
            ),
            OutputFault::BlankLines => say!(
                self,
                "It prints a blank line before an answer.",
                "답 앞에 빈 줄을 출력합니다."
            ),
            OutputFault::LabelsFromZero => say!(
                self,
                "Its cases are labelled from #0.",
                "케이스 번호가 #0부터 시작합니다."
            ),
            OutputFault::NoNewline => say!(
                self,
                "There is no newline between cases.",
                "케이스 사이에 줄바꿈이 없습니다."
            ),
            OutputFault::NoLabels => say!(
                self,
                "Its answers have no `#case` label.",
                "답 앞에 `#케이스 번호`가 없습니다."
            ),
            OutputFault::MissingCase(case) => say!(
                self,
                "No line of its output starts with `#{case} ` and a score.",
                "`#{case} 점수` 형태의 줄이 출력에 없습니다."
            ),
            OutputFault::Prompt => say!(
                self,
                "The answer is right, but text such as a prompt stands before it on its line.",
                "답은 맞지만, 같은 줄에서 답 앞에 안내 문구 같은 글자를 출력합니다."
            ),
            OutputFault::Spelling => say!(
                self,
                "No line of its output is an answer as the judge spells it.",
                "출력 형식이 다릅니다."
            ),
        }
    }

    fn scoring(self, scoring: &Scoring, problem: &Problem) -> String {
        let list = |weights: &[u128]| {
            weights
                .iter()
                .map(u128::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        };
        match scoring {
            Scoring::Constant(answer) => say!(
                self,
                "It prints {answer} whether north or south is on top.",
                "12시 방향이 S극이든 N극이든 {answer}만 출력합니다."
            ),
            Scoring::North => say!(
                self,
                "It scores the gears with north (0) on top, and should score south (1).",
                "12시 방향이 S극(1)일 때 점수를 더해야 하는데, N극(0)일 때 더합니다."
            ),
            Scoring::Weights(weights) if problem.score == Score::Count => {
                let weights = list(weights);
                say!(
                    self,
                    "It scores the gears {weights}, and should count those with south on top.",
                    "톱니바퀴의 점수를 {weights}점으로 계산합니다. 12시 방향이 S극인 톱니바퀴의 개수를 출력해야 합니다."
                )
            }
            Scoring::Weights(weights) => {
                let right: Vec<u128> = (0..weights.len()).map(|index| 1 << index).collect();
                let (weights, right) = (list(weights), list(&right));
                say!(
                    self,
                    "It scores the gears {weights}, and should score them {right}.",
                    "톱니바퀴의 점수를 {weights}점으로 계산합니다. {right}점이어야 합니다."
                )
            }
            Scoring::ChangesWithMove => say!(
                self,
                "No move changes these gears, yet its wrong answer depends on the move.",
                "이 톱니바퀴들은 돌려도 그대로인데, 회전 명령에 따라 다른 오답이 나옵니다."
            ),
            Scoring::Other => say!(
                self,
                "Its answer is wrong even on gears that no move changes.",
                "회전과 상관없이 답이 틀립니다."
            ),
        }
    }

    fn wrong_gear(self, wrong: &WrongGear, test: &Test) -> String {
        let (case, gear) = (&test.cases[0], wrong.index + 1);
        let should = match cascade_of(case)
            .direction_of(wrong.index)
            .map(|way| self.direction(way))
        {
            Some(way) => say!(self, "turn {way}", "{way}으로 돌아야"),
            None => say!(self, "stay still", "멈춰 있어야"),
        };
        let does = match wrong.observed.as_ref().map(|all| all[wrong.index]) {
            Some(Observed::Turn(None)) => say!(self, "stays still", "돌지 않습니다"),
            Some(Observed::Turn(Some(way))) => {
                let way = self.direction(way);
                say!(self, "turns {way}", "{way}으로 돕니다")
            }
            Some(Observed::Other) => say!(
                self,
                "gets some other pole on top",
                "12시 방향에 다른 값이 옵니다"
            ),
            None if cascade_of(case).direction_of(wrong.index).is_none() => say!(
                self,
                "the pole on its top changes",
                "12시 방향의 극이 바뀝니다"
            ),
            None => say!(
                self,
                "the wrong pole ends up on its top",
                "12시 방향에 다른 극이 옵니다"
            ),
        };
        match wrong.stage == Stage::Turn {
            true => say!(
                self,
                "Gear {gear}, the driver, should {should}, but {does}.",
                "직접 돌린 {gear}번 톱니바퀴가 {should} 하는데, {does}."
            ),
            false => say!(
                self,
                "Gear {gear} should {should}, but {does}.",
                "{gear}번 톱니바퀴가 {should} 하는데, {does}."
            ),
        }
    }

    /// Runs cannot tell a gear that is misread from one that is scored or turned wrongly.
    pub fn may_be_reading(self, stage: Stage) -> Option<String> {
        match stage {
            Stage::Score => Some(say!(
                self,
                "The fault is in reading the teeth, as with a '1' taken for 1, or in scoring them.",
                "입력을 읽는 부분(문자 '1'과 숫자 1의 혼동 등)이나 점수 계산의 문제입니다."
            )),
            Stage::Turn => Some(say!(
                self,
                "The fault is in turning a gear, or in reading it, as with a line break kept as a tooth.",
                "톱니바퀴를 돌리는 부분이나 입력을 읽는 부분(줄바꿈 문자까지 읽는 경우 등)의 문제입니다."
            )),
            _ => None,
        }
    }

    pub fn depends_on_teeth(self) -> String {
        say!(
            self,
            "The same contacts and move pass with other teeth.",
            "맞닿은 극과 회전이 같아도 나머지 톱니가 다르면 맞습니다."
        )
    }

    /// Returns `None` if the failures have nothing in common.
    pub fn pattern(self, pattern: &Pattern) -> Option<String> {
        let mut shared = Vec::new();
        shared.extend(pattern.driver.map(|index| {
            let gear = index + 1;
            say!(
                self,
                "gear {gear} is the driver",
                "{gear}번 톱니바퀴를 돌릴 때"
            )
        }));
        shared.extend(pattern.direction.map(|way| {
            let way = self.direction(way);
            say!(self, "the driver turns {way}", "{way}으로 돌릴 때")
        }));
        let sides = [say!(self, "left", "왼쪽"), say!(self, "right", "오른쪽")];
        for (side, fewest) in sides.iter().zip(pattern.fewest_followers) {
            shared.extend(match fewest {
                0 => None,
                1 => Some(say!(
                    self,
                    "the driver's {side} neighbour should turn",
                    "{side} 톱니바퀴가 따라 돌아야 할 때"
                )),
                _ => Some(say!(
                    self,
                    "{fewest} or more gears should turn on the driver's {side}",
                    "{side}으로 {fewest}개 이상이 따라 돌아야 할 때"
                )),
            });
        }
        let ends = [
            (
                pattern.reaches_first,
                say!(
                    self,
                    "the first gear should turn",
                    "첫 톱니바퀴가 돌아야 할 때"
                ),
            ),
            (
                pattern.reaches_last,
                say!(
                    self,
                    "the last gear should turn",
                    "마지막 톱니바퀴가 돌아야 할 때"
                ),
            ),
        ];
        shared.extend(
            ends.into_iter()
                .filter(|end| end.0 && pattern.driver.is_none())
                .map(|end| end.1),
        );
        let shared = Some(shared.join(&say!(self, ", and ", ", 그중에서도 ")))
            .filter(|it| !it.is_empty())?;
        Some(say!(
            self,
            "In every single move that was seen to fail,\n{shared}.",
            "한 번 회전해 보면, {shared} 틀립니다."
        ))
    }

    /// One word for the table of what each gear did.
    pub fn turn(self, turn: Observed) -> String {
        match turn {
            Observed::Turn(Some(direction)) => self.arrow(direction),
            Observed::Turn(None) => say!(self, "still", "정지"),
            Observed::Other => say!(self, "other", "값이 깨짐"),
        }
    }
}
