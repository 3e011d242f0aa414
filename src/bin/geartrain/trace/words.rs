//! The words of drawings and pictures. Gears are given by index, and shown from 1.

use std::ops::Range;

use geartrain::{Direction, Mesh, Move, Pole};

use crate::output::lang::{Lang, messages};
use crate::trace::step::{End, Gap, Role};

/// The lines under a drawing.
#[derive(Clone, Copy)]
pub enum StepLabel {
    Left,
    Right,
    After,
    Score,
}

messages! { lang;
    too_many_cases() {
        "an SVG holds at most 100 cases; choose one with --case"
        / "SVG 그림에는 케이스를 100개까지만 담을 수 있습니다. --case 옵션으로 하나를 고르세요."
    }
    too_many_moves() {
        "an SVG holds at most 100 moves; choose some with --moves A..B, or a --case"
        / "SVG 그림에는 회전을 100회까지만 담을 수 있습니다. --moves A..B나 --case 옵션으로 범위를 고르세요."
    }

    poles_in_text() {
        "0 is north and 1 is south. Teeth count clockwise from 0, at twelve o'clock."
        / "0은 N극, 1은 S극입니다. 톱니 번호는 12시 방향이 0번이고 시계 방향으로 셉니다."
    }
    poles_in_picture() {
        "White teeth are north (N, 0) and dark teeth are south (S, 1). Tooth 0 is on top."
        / "흰 톱니는 N극(0), 짙은 톱니는 S극(1)입니다. 12시 방향이 0번 톱니입니다."
    }
    /// What a beginner needs in order to read a drawing.
    rules() {
        "A turning gear turns its neighbour the other way if their touching poles differ.\n\
         Each move shows the gears before it, since every contact is read first."
        / "맞닿은 극이 다르면 옆 톱니바퀴가 반대 방향으로 회전합니다.\n\
           맞닿은 극은 회전하기 전에 모두 비교하므로, 그림은 회전하기 전의 상태입니다."
    }
    row_marks(mesh: Mesh) {
        "[Tooth {right}] of a gear touches (tooth {left}) of the gear below it."
        / "각 톱니바퀴의 [{right}번 톱니]는 아랫줄 톱니바퀴의 ({left}번 톱니)와 맞닿습니다."
        where right = mesh.right, left = mesh.left
    }

    picture_title() { "A trace of the gear puzzle" / "톱니바퀴의 회전 과정" }
    case_title(cases: (u64, u64)) {
        "Case {number} of {count}" / "테스트 케이스 {number}/{count}" where (number, count) = cases
    }
    move_title(mv: Move, moves: (u64, u64)) {
        "Move {number} of {count}: gear {gear} turns {way}"
        / "회전 {number}/{count}: {gear}번 톱니바퀴를 {way}으로 돌립니다"
        where (number, count) = moves, gear = mv.driver + 1, way = lang.direction(mv.direction)
    }

    direction(direction: Direction) match direction {
        Direction::Clockwise => "clockwise" / "시계 방향";
        Direction::CounterClockwise => "counter-clockwise" / "반시계 방향";
    }
    /// It sits above a ring, and points the way that the top tooth goes.
    arrow(direction: Direction) match direction {
        Direction::Clockwise => "cw -->" / "시계 -->";
        Direction::CounterClockwise => "<-- ccw" / "<-- 반시계";
    }
    gear(index: usize) { "gear {number}" / "{number}번" where number = index + 1 }
    gears(indices: &Range<usize>) match (indices.start + 1, indices.end) {
        (first, last) if first == last => "gear {first}" / "{first}번";
        (first, last) => "gears {first} to {last}" / "{first}번부터 {last}번까지";
    }
    role(role: Role) match role {
        Role::AtRest => "" / "";
        Role::Driver => "driver" / "시작";
        Role::Turns => "turns" / "회전";
        Role::Still => "still" / "정지";
    }
    poles_of_contact(is_engaged: bool) match is_engaged {
        true => "differ" / "다름";
        false => "same" / "같음";
    }
    effect_of_contact(is_engaged: bool) match is_engaged {
        true => "engaged" / "맞물림";
        false => "not engaged" / "전달 안 됨";
    }
    gap(gap: &Gap) match (gap.role, lang.gears(&gap.gears)) {
        (Role::AtRest, gears) => "{gears} not shown" / "{gears} 생략";
        (Role::Still, gears) => "{gears} not shown: still" / "{gears} 생략: 정지";
        (Role::Driver | Role::Turns, gears) =>
            "{gears} not shown: engaged and turning" / "{gears} 생략: 맞닿은 극이 달라 회전";
    }
    end(end: End) match (end.index + 1, end.beyond) {
        (last, None) => "the train ends at gear {last}" / "{last}번이 맨 끝 톱니바퀴입니다";
        (last, Some((beyond, pole))) =>
            "gear {gear} is still: its tooth {other} and gear {last}'s tooth {own} are both {pole} ({name})"
            / "{gear}번 톱니바퀴는 정지: {last}번 톱니바퀴와 맞닿은 톱니가 둘 다 {name}극({pole})"
            where gear = beyond + 1, [own, other] = end.teeth,
                name = if pole == Pole::North { 'N' } else { 'S' };
    }

    step_label(label: StepLabel) match label {
        StepLabel::Left => "left" / "왼쪽";
        StepLabel::Right => "right" / "오른쪽";
        StepLabel::After => "after" / "회전 후";
        StepLabel::Score => "score" / "점수";
    }
    step_lines(ends: [End; 2], score: &str) {
        "Left: {left}.\nRight: {right}.\nScore afterwards: {score}."
        / "왼쪽: {left}\n오른쪽: {right}\n회전 후 점수: {score}"
        where [left, right] = ends.map(|end| lang.end(end))
    }
    final_gears() { "Final gears" / "최종 상태" }
    answer_label() { "Answer:" / "정답:" }
}
