//! The rules, written to be obviously right. The trains are tested against this module, so it
//! shares no logic with them.

use crate::{Direction, Mesh, Move, Pole};

/// Plays one move on gears of any shape. Returns the gears that turned, from left to right.
///
/// ```
/// use geartrain::Direction::{Clockwise, CounterClockwise};
/// use geartrain::Pole::{North as N, South as S};
/// use geartrain::{Mesh, Move, oracle};
///
/// let mut gears = [[N, S, N], [S, S, N]];
/// let turned = oracle::turn(&mut gears, Mesh::new(1, 2), Move::new(0, Clockwise));
/// assert_eq!(turned, [(0, Clockwise), (1, CounterClockwise)]);
/// assert_eq!(gears, [[N, N, S], [S, N, S]]);
/// ```
///
/// # Depth
///
/// It recurses once for each gear between the driver and the end of the cascade. A cascade of
/// 5,000 gears fits the 2 MiB stack of a spawned thread, even in a debug build. For longer ones
/// allow 400 bytes a gear with [`std::thread::Builder::stack_size`].
///
/// # Panics
///
/// If the driver, or a contact tooth that the move reads, does not exist.
pub fn turn<G: AsMut<[Pole]>>(gears: &mut [G], mesh: Mesh, mv: Move) -> Vec<(usize, Direction)> {
    let mut turned = Vec::new();
    spread(gears, mesh, mv, None, &mut turned);
    turned
}

/// Turns the engaged neighbours first and the gear itself last, so that each contact is read
/// before either of its gears has moved.
fn spread<G: AsMut<[Pole]>>(
    gears: &mut [G],
    mesh: Mesh,
    Move { driver, direction }: Move,
    came_from: Option<usize>,
    turned: &mut Vec<(usize, Direction)>,
) {
    let follow = |neighbour: usize| Move::new(neighbour, direction.opposite());

    if driver > 0 && came_from != Some(driver - 1) && engaged(gears, mesh, driver - 1) {
        spread(gears, mesh, follow(driver - 1), Some(driver), turned);
    }
    turned.push((driver, direction));
    if driver + 1 < gears.len() && came_from != Some(driver + 1) && engaged(gears, mesh, driver) {
        spread(gears, mesh, follow(driver + 1), Some(driver), turned);
    }

    match direction {
        Direction::Clockwise => gears[driver].as_mut().rotate_right(1),
        Direction::CounterClockwise => gears[driver].as_mut().rotate_left(1),
    }
}

/// Whether the gear at `index` and the next one touch with different poles.
fn engaged<G: AsMut<[Pole]>>(gears: &mut [G], mesh: Mesh, index: usize) -> bool {
    let right_pole = gears[index].as_mut()[mesh.right];
    let left_pole = gears[index + 1].as_mut()[mesh.left];
    right_pole != left_pole
}
