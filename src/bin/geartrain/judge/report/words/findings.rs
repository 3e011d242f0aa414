//! What was found at each stage, and where to look next.

use geartrain::{Mesh, Score};

use crate::judge::explain::findings::{Finding, Layout, Observed, Scoring, Stage, When, WrongGear};
use crate::output::lang::{Lang, say};
use crate::problem::design::cascade_of;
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

    /// One sentence. `test` is the finding's example.
    pub fn finding(self, finding: &Finding, test: &Test) -> String {
        let moves = test.cases[0].moves().len();
        match finding {
            Finding::Output(layout) => self.layout(*layout),
            Finding::Score(scoring) => self.scoring(scoring, &test.problem),
            Finding::WrongGear(wrong) => self.wrong_gear(wrong, test),
            Finding::OneMove(_) => say!(
                self,
                "One move is enough to make it fail.",
                "한 번만 회전해도 실패합니다."
            ),
            Finding::Sequence {
                each_is_right: true,
            } => say!(
                self,
                "Each of these {moves} moves is right alone, so something carries over between them.",
                "이 {moves}번의 회전은 따로 하면 모두 맞으므로, 앞 회전의 무언가가 남아 있습니다."
            ),
            Finding::Sequence {
                each_is_right: false,
            } => say!(
                self,
                "Single moves are right. The shortest sequence found to fail has {moves} moves.",
                "한 번 회전할 때는 맞습니다. 틀린 것 중 가장 짧은 입력은 {moves}번 회전합니다."
            ),
            Finding::Cases { case } => say!(
                self,
                "Case {case} passes alone, so something is not reset between cases.",
                "{case}번 케이스만 넣으면 맞으므로, 케이스 사이에 초기화되지 않는 것이 있습니다."
            ),
            Finding::Size { right_up_to } => say!(
                self,
                "It is right on the trains of up to {right_up_to} gears that were tried, and fails on one more.",
                "톱니바퀴 {right_up_to}개까지는 시험한 입력에서 모두 맞고, 하나 더 많으면 틀립니다."
            ),
        }
    }

    pub fn next_step(self, finding: &Finding, test: &Test) -> Option<String> {
        let Mesh { right, left } = test.problem.mesh;
        Some(match (finding, finding.stage()?) {
            (Finding::Output(Layout::DebugLines), _) => return None,
            (Finding::Score(Scoring::ChangesWithMove), _) => say!(
                self,
                "Check that turning keeps every tooth, and that moves are not read as teeth.",
                "돌릴 때 톱니를 잃지 않는지, 회전 명령을 톱니로 읽지 않는지 확인하세요."
            ),
            (_, Stage::Output) if test.problem.site.labels_cases => say!(
                self,
                "Print one line for each case, such as `#1 10`, and nothing else.",
                "케이스마다 `#1 10`과 같이 한 줄씩만 출력하세요."
            ),
            (_, Stage::Output) => say!(
                self,
                "Print the score alone on one line, and nothing else.",
                "점수만 한 줄에 출력하세요."
            ),
            (_, Stage::Score) => say!(
                self,
                "Check the sum, which takes tooth 0 where that is 1 (S), and the reading: the\ncharacter '1' is not the number 1.",
                "0번 톱니가 S극(1)일 때 점수를 더하는지, 문자 '1'과 숫자 1을 혼동하지\n않았는지 확인하세요."
            ),
            (_, Stage::Turn) => say!(
                self,
                "Check that every move is read as numbers and played. Direction 1 moves the last\ntooth to the front, and -1 the first to the back.",
                "모든 회전을 숫자로 읽어 실행하는지 확인하세요. 방향이 1이면 마지막 톱니가\n맨 앞으로, -1이면 첫 톱니가 맨 뒤로 갑니다."
            ),
            (_, Stage::Contact) => say!(
                self,
                "Check that side: a neighbour turns the other way if tooth {right} of the left gear and\ntooth {left} of the right one differ before either turns, and otherwise stays still.",
                "그쪽을 살피는 코드를 확인하세요. 돌리기 전에 왼쪽의 {right}번 톱니와 오른쪽의\n{left}번 톱니가 다르면, 옆 톱니바퀴는 반대 방향으로 돌고 같으면 돌지 않습니다."
            ),
            (_, Stage::Cascade) => say!(
                self,
                "Check the walk to that side: it reverses at each gear, and stops only at the\nfirst like poles or at the end of the train.",
                "그쪽으로 전달하는 코드를 확인하세요. 한 칸마다 방향이 바뀌고, 맞닿은 극이\n같거나 맨 끝일 때만 멈춥니다."
            ),
            (_, Stage::Sequence) if test.cases[0].moves().len() > 4 => say!(
                self,
                "Look for an offset that grows with each move, or a bound on the moves.",
                "회전할수록 커지는 오프셋이나, 회전 횟수의 범위를 확인하세요."
            ),
            (_, Stage::Sequence) => say!(
                self,
                "Print the gears after each move, and compare them with those below. If they agree\nat first, look for a variable that is not reset before each move.",
                "회전할 때마다 톱니바퀴를 출력해 아래와 비교하세요. 처음에는 같다면,\n회전마다 초기화하지 않은 변수를 찾아보세요."
            ),
            (_, Stage::Cases) => say!(
                self,
                "Start the gears, the score and every array anew inside the loop over cases.",
                "케이스 반복문 안에서 톱니바퀴, 점수, 배열을 모두 새로 초기화하세요."
            ),
            (_, Stage::Size) => say!(
                self,
                "Check the sizes of arrays, the bounds of loops and the depth of recursion.",
                "배열의 크기, 반복문의 범위, 재귀의 깊이를 확인하세요."
            ),
        })
    }

    fn layout(self, layout: Layout) -> String {
        match layout {
            Layout::Nothing => say!(self, "It prints nothing.", "아무것도 출력하지 않습니다."),
            Layout::DebugLines => say!(
                self,
                "The right answer is there, among other output.",
                "답은 맞지만 다른 내용도 함께 출력합니다."
            ),
            Layout::ManyNumbers => say!(
                self,
                "It prints several numbers, and neither the first nor the last is the score.",
                "숫자를 여러 개 출력하는데, 첫 번째도 마지막도 점수가 아닙니다."
            ),
            Layout::BlankLines => say!(
                self,
                "It prints a blank line before an answer.",
                "답 앞에 빈 줄을 출력합니다."
            ),
            Layout::LabelsFromZero => say!(
                self,
                "Its cases are labelled from #0.",
                "케이스 번호가 #0부터 시작합니다."
            ),
            Layout::NoNewline => say!(
                self,
                "There is no newline between cases.",
                "케이스 사이에 줄바꿈이 없습니다."
            ),
            Layout::NoLabels => say!(
                self,
                "Its answers have no `#case` label.",
                "답 앞에 `#케이스 번호`가 없습니다."
            ),
            Layout::MissingCase(case) => say!(
                self,
                "No line of its output starts with `#{case} ` and a score.",
                "`#{case} 점수` 형태의 줄이 출력에 없습니다."
            ),
            Layout::Spelling => say!(
                self,
                "No line of its output is an answer as the judge spells it.",
                "채점 형식에 맞는 답이 적힌 줄이 없습니다."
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
        let base: u128 = if problem.score == Score::Weighted {
            2
        } else {
            1
        };
        match scoring {
            Scoring::Constant(answer) => say!(
                self,
                "It prints {answer} whichever gears are all south and whichever all north.",
                "어느 톱니바퀴가 전부 S극이고 전부 N극이든 {answer}만 출력합니다."
            ),
            Scoring::North => say!(
                self,
                "It scores the gears with north (0) on top, and should score south (1).",
                "12시 방향이 S극(1)일 때 점수를 더해야 하는데, N극(0)일 때 더합니다."
            ),
            Scoring::Weights(weights) => {
                let right: Vec<u128> = (0..weights.len() as u32)
                    .map(|index| base.pow(index))
                    .collect();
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
                "No move changes these gears, yet it is wrong whichever move is played.",
                "이 톱니바퀴들은 돌려도 그대로인데, 어떻게 돌려도 답이 틀립니다."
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
                "12시 방향에 엉뚱한 값이 옵니다"
            ),
            None => say!(self, "scores as if it had not", "점수가 그와 맞지 않습니다"),
        };
        match wrong.stage == Stage::Turn {
            true => say!(
                self,
                "Gear {gear}, the driver, should {should}, but {does}.",
                "시작 톱니바퀴인 {gear}번이 {should} 하는데, {does}."
            ),
            false => say!(
                self,
                "Gear {gear} should {should}, but {does}.",
                "{gear}번 톱니바퀴가 {should} 하는데, {does}."
            ),
        }
    }

    pub fn when(self, when: Option<&When>, gears: usize) -> String {
        let Some(When {
            failing,
            of,
            driver,
            direction,
            followers,
            reaches,
        }) = when
        else {
            return say!(
                self,
                "The same contacts and move pass with other teeth, so it depends on these.",
                "맞닿은 극과 회전이 같아도 다른 톱니에서는 맞으므로, 이 톱니 배열 때문입니다."
            );
        };
        let mut shared = Vec::new();
        shared.extend(driver.filter(|_| gears > 1).map(|index| {
            let gear = index + 1;
            say!(self, "gear {gear} driving", "{gear}번을 돌림")
        }));
        shared.extend(direction.map(|way| {
            let way = self.direction(way);
            say!(self, "a {way} move", "{way}")
        }));
        let sides = [say!(self, "left", "왼쪽"), say!(self, "right", "오른쪽")];
        for ((side, &(fewest, most)), end) in sides.iter().zip(followers).zip([0, gears - 1]) {
            shared.extend(match (fewest, most) {
                (_, 0) if *driver != Some(end) => Some(say!(
                    self,
                    "the driver's {side} contact not engaged",
                    "{side}으로 전달되지 않음"
                )),
                (0, _) => None,
                (1, 1) => Some(say!(
                    self,
                    "one contact engaged on the driver's {side}",
                    "{side}으로 한 칸 전달됨"
                )),
                _ if fewest == most => Some(say!(
                    self,
                    "{fewest} contacts engaged on the driver's {side}",
                    "{side}으로 {fewest}칸 전달됨"
                )),
                _ => Some(say!(
                    self,
                    "{fewest} or more contacts engaged on the driver's {side}",
                    "{side}으로 {fewest}칸 이상 전달됨"
                )),
            });
        }
        for (gear, _) in [1, gears]
            .into_iter()
            .zip(reaches)
            .filter(|(_, reaches)| **reaches && driver.is_none())
        {
            shared.push(say!(
                self,
                "gear {gear} due to turn",
                "{gear}번이 돌아야 함"
            ));
        }
        let shared = shared.join(&say!(self, " and ", ", "));
        match shared.is_empty() {
            true => say!(
                self,
                "This happens in {failing} of {of} situations (driver, direction, engaged contacts).",
                "돌리는 톱니바퀴, 방향, 맞닿은 극의 조합 {of}가지 중 {failing}가지에서 그렇습니다."
            ),
            false => say!(
                self,
                "This happens in {failing} of {of} situations (driver, direction, engaged contacts),\nall with {shared}.",
                "돌리는 톱니바퀴, 방향, 맞닿은 극의 조합 {of}가지 중 {failing}가지에서 그렇습니다.\n공통점: {shared}."
            ),
        }
    }

    /// One word for the table of what each gear did.
    pub fn turn(self, turn: Observed) -> String {
        match turn {
            Observed::Turn(Some(direction)) => self.arrow(direction),
            Observed::Turn(None) => say!(self, "still", "정지"),
            Observed::Other => say!(self, "other", "그 밖"),
        }
    }
}
