//! What each named mistake does, and how to fix it.

use geartrain::Direction::{Clockwise, CounterClockwise};

use crate::judge::explain::mistakes::catalogue::Mistake;
use crate::output::lang::{Lang, messages};
use crate::problem::Problem;

messages! { lang;
    symptom(mistake: Mistake, problem: &Problem) match mistake {
        Mistake::TurnThenCompare =>
            "It turns a gear before reading that gear's contacts."
            / "톱니바퀴를 먼저 돌린 뒤에 맞닿은 극을 비교합니다.";
        Mistake::FollowerTurnsEarly =>
            "It turns a neighbour before reading the neighbour's next contact."
            / "옆 톱니바퀴를 먼저 돌린 뒤에 그다음 맞닿은 극을 비교합니다.";
        Mistake::NoStop =>
            "It turns gears that lie beyond a still gear."
            / "멈춰 있는 톱니바퀴 너머의 톱니바퀴까지 돌립니다.";
        Mistake::NeighboursOnly =>
            "Its cascade goes no further than the driver's neighbours."
            / "회전이 바로 옆 톱니바퀴까지만 전달됩니다.";
        Mistake::StaleDirections { .. } =>
            "It keeps directions from earlier moves, so still gears turn."
            / "이전 회전의 방향이 남아 있어, 멈춰야 할 톱니바퀴가 돕니다.";
        Mistake::StaleBeyondStop { .. } =>
            "It clears the first still gear, but keeps old directions beyond it."
            / "처음 멈춘 톱니바퀴의 방향만 지우고, 그 너머에는 이전 방향이 남아 있습니다.";
        Mistake::ContactsSwapped =>
            "It compares tooth {left} of a gear with tooth {right} of the next."
            / "왼쪽 톱니바퀴의 {left}번 톱니와 오른쪽 톱니바퀴의 {right}번 톱니를 비교합니다."
            where right = problem.mesh.right, left = problem.mesh.left;
        Mistake::WrongContactTeeth { its_right, its_left } =>
            "It compares the wrong teeth: tooth {its_right} of a gear with tooth {its_left} of the next."
            / "맞닿은 톱니 대신 왼쪽 톱니바퀴의 {its_right}번 톱니와 오른쪽 톱니바퀴의 {its_left}번 톱니를 비교합니다.";
        Mistake::GearNumberOffByOne =>
            "It uses the gear's number as an index."
            / "톱니바퀴 번호를 그대로 인덱스로 씁니다.";
        Mistake::LastGearIgnored =>
            "It does nothing when the last gear is the driver."
            / "마지막 톱니바퀴를 돌리라고 하면 아무것도 하지 않습니다.";
        Mistake::DriverNeedsPartner =>
            "It leaves the driver still when no neighbour turns."
            / "옆 톱니바퀴가 돌지 않으면 시작 톱니바퀴도 돌리지 않습니다.";
        Mistake::LeftSideSkipped =>
            "It looks left only when the right neighbour turns."
            / "오른쪽 톱니바퀴가 돌 때만 왼쪽 톱니바퀴와 비교합니다.";
        Mistake::DirectionLeak =>
            "Each gear that turns on the right reverses the whole move."
            / "오른쪽에서 톱니바퀴가 하나 돌 때마다 전체의 회전 방향이 뒤집힙니다.";
        Mistake::SmearedShift =>
            "Its clockwise turn overwrites teeth before it has copied them."
            / "시계 방향으로 돌릴 때, 아직 옮기지 않은 톱니를 덮어씁니다.";
        Mistake::ToothLeftBehind { is_clockwise, tooth } =>
            "Its {way} turn leaves tooth {tooth} as it was."
            / "{way}으로 돌릴 때 {tooth}번 톱니가 바뀌지 않고 그대로 남습니다."
            where way = lang.direction(if is_clockwise { Clockwise } else { CounterClockwise });
        Mistake::NegativeModulo { .. } =>
            "Its offset falls below -{teeth}, so (tooth + offset + {teeth}) % {teeth} is negative."
            / "오프셋이 -{teeth}보다 작아져 (톱니 + 오프셋 + {teeth}) % {teeth}의 값이 음수가 됩니다."
            where teeth = problem.teeth;
        Mistake::DirectionReversed =>
            "It swaps clockwise and counter-clockwise."
            / "시계 방향과 반시계 방향이 서로 바뀌었습니다.";
        Mistake::NoAlternation =>
            "It turns all the gears that follow against the driver."
            / "따라 도는 톱니바퀴를 모두 시작 톱니바퀴의 반대 방향으로 돌립니다.";
        Mistake::DirectionNotReset =>
            "Its walk to the right starts from the direction that the left ended on."
            / "왼쪽으로 전달하며 뒤집은 방향을 오른쪽으로 전달할 때도 그대로 씁니다.";
    }

    remedy(mistake: Mistake, problem: &Problem) match mistake {
        Mistake::TurnThenCompare =>
            "Decide every gear's direction first, and only then turn them."
            / "모든 톱니바퀴의 회전 방향을 먼저 정한 다음에 돌리세요.";
        Mistake::FollowerTurnsEarly =>
            "Decide every gear's direction first, and only then turn them."
            / "모든 톱니바퀴의 회전 방향을 먼저 정한 다음에 돌리세요.";
        Mistake::NoStop =>
            "On each side, stop at the first contact whose poles are the same."
            / "양쪽 모두, 맞닿은 극이 같은 곳을 만나면 거기서 멈추세요.";
        Mistake::NeighboursOnly =>
            "Keep going outward for as long as the poles differ."
            / "맞닿은 극이 다른 동안에는 계속 바깥쪽으로 전달하세요.";
        Mistake::StaleDirections { .. } =>
            "Clear the whole direction array before each move."
            / "회전할 때마다 방향 배열 전체를 초기화하세요.";
        Mistake::StaleBeyondStop { .. } =>
            "Clear the whole direction array before each move."
            / "회전할 때마다 방향 배열 전체를 초기화하세요.";
        Mistake::ContactsSwapped =>
            "Compare tooth {right} of the left gear with tooth {left} of the right one."
            / "왼쪽 톱니바퀴의 {right}번 톱니와 오른쪽 톱니바퀴의 {left}번 톱니를 비교하세요."
            where right = problem.mesh.right, left = problem.mesh.left;
        Mistake::WrongContactTeeth { .. } =>
            "Compare tooth {right} of the left gear with tooth {left} of the right one."
            / "왼쪽 톱니바퀴의 {right}번 톱니와 오른쪽 톱니바퀴의 {left}번 톱니를 비교하세요."
            where right = problem.mesh.right, left = problem.mesh.left;
        Mistake::GearNumberOffByOne =>
            "Subtract 1: the input numbers gears from 1."
            / "입력의 번호는 1부터 시작하므로 1을 빼세요.";
        Mistake::LastGearIgnored =>
            "Check the bounds and branches that pick the driver."
            / "돌릴 톱니바퀴를 고르는 범위와 조건문을 확인하세요.";
        Mistake::DriverNeedsPartner =>
            "Turn the driver on every move, whatever its contacts are."
            / "시작 톱니바퀴는 맞닿은 극과 상관없이 항상 돌리세요.";
        Mistake::LeftSideSkipped =>
            "Walk left and right independently of each other."
            / "왼쪽과 오른쪽은 따로따로 비교하세요.";
        Mistake::DirectionLeak =>
            "Flip a copy of the direction while walking, not the move's own."
            / "입력받은 방향은 그대로 두고, 복사한 값을 뒤집으며 전달하세요.";
        Mistake::SmearedShift =>
            "Copy from tooth {last} down to tooth 1, or into a new array."
            / "{last}번 톱니부터 1번까지 거꾸로 옮기거나, 새 배열에 복사하세요."
            where last = problem.teeth - 1;
        Mistake::ToothLeftBehind { .. } =>
            "Check the bounds of the loop that moves the teeth."
            / "톱니를 옮기는 반복문의 범위를 확인하세요.";
        Mistake::NegativeModulo { .. } =>
            "Bring the offset back into 0..{last} after every turn."
            / "돌릴 때마다 오프셋을 0 이상 {last} 이하로 맞추세요."
            where last = problem.teeth - 1;
        Mistake::DirectionReversed =>
            "For direction 1, move the last tooth to the front."
            / "방향이 1이면 마지막 톱니를 맨 앞으로 옮기세요.";
        Mistake::NoAlternation =>
            "Turn each gear against its neighbour, flipping at every step."
            / "한 칸 전달할 때마다 방향을 뒤집으세요.";
        Mistake::DirectionNotReset =>
            "Start each walk from the driver's direction."
            / "왼쪽과 오른쪽 모두 처음 입력받은 방향에서 시작하세요.";
    }
}
