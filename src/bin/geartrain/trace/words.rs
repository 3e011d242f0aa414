//! The words of drawings and pictures. Gears are given by index, and shown from 1.

use geartrain::{Direction, Mesh, Move, Pole};

use crate::output::lang::{Lang, say};
use crate::trace::step::{End, Gap, Role};

impl Lang {
    pub fn poles_in_text(self) -> String {
        say!(
            self,
            "0 is north and 1 is south. Teeth count clockwise from 0, at twelve o'clock.",
            "0은 N극, 1은 S극입니다. 톱니 번호는 12시 방향이 0번이고 시계 방향으로 셉니다."
        )
    }

    pub fn poles_in_picture(self) -> String {
        say!(
            self,
            "White teeth are north (N, 0) and dark teeth are south (S, 1). Tooth 0 is on top.",
            "흰 톱니는 N극(0), 짙은 톱니는 S극(1)입니다. 12시 방향이 0번 톱니입니다."
        )
    }

    /// What a beginner needs in order to read a drawing.
    pub fn rules(self) -> [String; 2] {
        [
            say!(
                self,
                "A turning gear turns its neighbour the other way if their touching poles differ.",
                "맞닿은 극이 다르면 옆 톱니바퀴가 반대 방향으로 회전합니다."
            ),
            say!(
                self,
                "Each move shows the gears before it, since every contact is read first.",
                "맞닿은 극은 회전하기 전에 모두 비교하므로, 그림은 회전하기 전의 상태입니다."
            ),
        ]
    }

    pub fn row_marks(self, Mesh { right, left }: Mesh) -> String {
        say!(
            self,
            "[Tooth {right}] of a gear touches (tooth {left}) of the gear below it.",
            "각 톱니바퀴의 [{right}번 톱니]는 아랫줄 톱니바퀴의 ({left}번 톱니)와 맞닿습니다."
        )
    }

    pub fn picture_title(self) -> String {
        say!(self, "A trace of the gear puzzle", "톱니바퀴의 회전 과정")
    }

    pub fn case_title(self, (number, count): (u64, u64)) -> String {
        say!(
            self,
            "Case {number} of {count}",
            "테스트 케이스 {number}/{count}"
        )
    }

    pub fn move_title(self, play: Move, (number, count): (u64, u64)) -> String {
        let (gear, way) = (play.driver + 1, self.direction(play.direction));
        say!(
            self,
            "Move {number} of {count}: gear {gear} turns {way}",
            "회전 {number}/{count}: {gear}번 톱니바퀴를 {way}으로 돌립니다"
        )
    }

    pub fn direction(self, direction: Direction) -> String {
        match direction {
            Direction::Clockwise => say!(self, "clockwise", "시계 방향"),
            Direction::CounterClockwise => say!(self, "counter-clockwise", "반시계 방향"),
        }
    }

    /// It sits above a ring, and points the way that the top tooth goes.
    pub fn arrow(self, direction: Direction) -> String {
        match direction {
            Direction::Clockwise => say!(self, "cw -->", "시계 -->"),
            Direction::CounterClockwise => say!(self, "<-- ccw", "<-- 반시계"),
        }
    }

    pub fn gear(self, index: usize) -> String {
        let number = index + 1;
        say!(self, "gear {number}", "{number}번")
    }

    pub fn role(self, role: Role) -> String {
        match role {
            Role::AtRest => String::new(),
            Role::Driver => say!(self, "driver", "시작"),
            Role::Turns => say!(self, "turns", "회전"),
            Role::Still => say!(self, "still", "정지"),
        }
    }

    /// How the poles of a contact compare, and what follows from that.
    pub fn contact(self, engaged: bool) -> [String; 2] {
        match engaged {
            true => [
                say!(self, "differ", "다름"),
                say!(self, "engaged", "맞물림"),
            ],
            false => [
                say!(self, "same", "같음"),
                say!(self, "not engaged", "전달 안 됨"),
            ],
        }
    }

    pub fn gap(self, gap: &Gap) -> String {
        let (first, last) = (gap.gears.start + 1, gap.gears.end);
        let gears = match first == last {
            true => say!(self, "gear {first}", "{first}번"),
            false => say!(
                self,
                "gears {first} to {last}",
                "{first}번부터 {last}번까지"
            ),
        };
        match gap.role {
            Role::AtRest => say!(self, "{gears} not shown", "{gears} 생략"),
            Role::Still => say!(self, "{gears} not shown: still", "{gears} 생략: 정지"),
            Role::Driver | Role::Turns => {
                say!(
                    self,
                    "{gears} not shown: engaged and turning",
                    "{gears} 생략: 맞닿은 극이 달라 회전"
                )
            }
        }
    }

    pub fn end(self, end: End) -> String {
        let last = end.index + 1;
        let Some((beyond, pole)) = end.beyond else {
            return say!(
                self,
                "the train ends at gear {last}",
                "{last}번이 맨 끝 톱니바퀴입니다"
            );
        };
        let (gear, [own, other]) = (beyond + 1, end.teeth);
        let name = if pole == Pole::North { 'N' } else { 'S' };
        say!(
            self,
            "gear {gear} is still: its tooth {other} and gear {last}'s tooth {own} are both {pole} ({name})",
            "{gear}번 톱니바퀴는 정지: {last}번 톱니바퀴와 맞닿은 톱니가 둘 다 {name}극({pole})"
        )
    }

    /// The labels of the lines under a drawing: left, right, after and score.
    pub fn step_labels(self) -> [String; 4] {
        [
            say!(self, "left", "왼쪽"),
            say!(self, "right", "오른쪽"),
            say!(self, "after", "회전 후"),
            say!(self, "score", "점수"),
        ]
    }

    pub fn step_lines(self, ends: [End; 2], score: &str) -> [String; 3] {
        let [left, right] = ends.map(|end| self.end(end));
        [
            say!(self, "Left: {left}.", "왼쪽: {left}"),
            say!(self, "Right: {right}.", "오른쪽: {right}"),
            say!(self, "Score afterwards: {score}.", "회전 후 점수: {score}"),
        ]
    }

    pub fn final_gears(self) -> String {
        say!(self, "Final gears", "최종 상태")
    }

    pub fn answer_label(self) -> String {
        say!(self, "Answer:", "정답:")
    }
}
