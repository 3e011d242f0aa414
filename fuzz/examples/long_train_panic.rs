//! Checks a recursive subject that panics on a long train. CI runs this under AddressSanitizer, where
//! each failure must give the same short test as it does elsewhere, and no report from the sanitizer.

use std::hint::black_box;

use geartrain::differential::{Scenario, Subject, check};
use geartrain::{DynTrain, Gear, Mesh, Move};

/// Has room for a cascade of `ROOM` gears.
struct Recursive<const ROOM: usize>(DynTrain);

impl<const ROOM: usize> Subject for Recursive<ROOM> {
    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        Self(Subject::start(gears, mesh))
    }

    fn turn(&mut self, mv: Move) {
        let length = self.0.turn(mv).unwrap().turns().len();
        recurse(length, ROOM);
    }

    fn gears(&self) -> Vec<Gear> {
        self.0.gears().collect()
    }
}

/// The sanitizer marks the stack around each frame's array, and a panic must not leave those marks.
fn recurse(gears: usize, room: usize) {
    let frame = [gears; 4];
    if black_box(&frame)[0] > 0 {
        recurse(gears - 1, room.checked_sub(1).expect("there is room"));
    }
    black_box(&frame);
}

/// A scenario with no moves makes `check` generate one, whose cascades may have any length.
fn seeds() -> impl Iterator<Item = Scenario> {
    let text = |seed: u32| format!("mesh 0,0; gears {seed:b}; moves");
    (0..).map(move |seed| text(seed).parse().unwrap())
}

fn main() {
    let failures = seeds().filter_map(|it| check::<Recursive<500>>(&it).err());
    for mismatch in failures.take(6) {
        let test = mismatch.scenario();
        assert_eq!((test.gears().len(), test.moves().len()), (501, 1));
        assert!(test.to_string().len() < 100, "{mismatch}");
    }

    let whole_cascade = "mesh 1,2; gears 000 111 x100000; moves 8 1"
        .parse()
        .unwrap();
    check::<Recursive<{ usize::MAX }>>(&whole_cascade).unwrap();
}
