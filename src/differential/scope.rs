use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::Scenario;
use crate::{Gear, Mesh, Move};

/// The shapes and meshes that a [`Subject`](super::Subject) handles.
///
/// ```
/// use geartrain::differential::Scope;
///
/// const BAEKJOON_15662: Scope = Scope::STANDARD.gears(1..=1000);
/// ```
///
/// # Panics
///
/// Its methods panic, in a constant at compile time, if they leave room for no train.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Scope {
    /// The fewest and the most.
    gears: (usize, usize),
    teeth: (usize, usize),
    mesh: Option<Mesh>,
}

impl Scope {
    /// Every train.
    pub const ANY: Self = Self {
        gears: (1, usize::MAX),
        teeth: (1, Gear::MAX_TEETH),
        mesh: None,
    };

    /// Four gears of eight teeth, with the mesh (2, 6).
    pub const STANDARD: Self = Self::ANY.gears(4..=4).teeth(8..=8).mesh(Mesh::new(2, 6));

    /// Sets how many gears a train may have.
    pub const fn gears(self, range: RangeInclusive<usize>) -> Self {
        let gears = (*range.start(), *range.end());
        Self { gears, ..self }.checked()
    }

    /// Sets how many teeth its gears may have.
    pub const fn teeth(self, range: RangeInclusive<usize>) -> Self {
        let teeth = (*range.start(), *range.end());
        Self { teeth, ..self }.checked()
    }

    /// Allows this mesh alone.
    pub const fn mesh(self, mesh: Mesh) -> Self {
        let mesh = Some(mesh);
        Self { mesh, ..self }.checked()
    }

    const fn checked(self) -> Self {
        let Self { gears, teeth, mesh } = self;
        assert!(
            gears.0 <= gears.1 && gears.1 >= 1,
            "no gear count is in scope"
        );
        let has_teeth = teeth.0 <= teeth.1 && teeth.1 >= 1 && teeth.0 <= Gear::MAX_TEETH;
        assert!(has_teeth, "no tooth count is in scope");
        if let Some(Mesh { right, left }) = mesh {
            assert!(right < teeth.1 && left < teeth.1, "the mesh does not fit");
        }
        self
    }

    pub(super) fn holds(self, scenario: &Scenario) -> bool {
        (self.gears.0..=self.gears.1).contains(&scenario.gears.len())
            && (self.teeth.0..=self.teeth.1).contains(&scenario.teeth())
            && self.mesh.is_none_or(|mesh| mesh == scenario.mesh)
    }

    /// Cuts a scenario down to size. One that is too small is not made up to size, or quickcheck
    /// would shrink its argument to a shape that the subject never saw.
    pub(super) fn fit(self, scenario: &Scenario) -> Option<Cow<'_, Scenario>> {
        if self.holds(scenario) {
            return Some(Cow::Borrowed(scenario));
        }
        let count = scenario.gears.len().min(self.gears.1);
        let teeth = scenario.teeth().min(self.teeth.1);
        let wrapped = Mesh::new(scenario.mesh.right % teeth, scenario.mesh.left % teeth);
        let cut = |gear: &Gear| Gear::from_bits(gear.bits, teeth).ok();
        let wrap = |play: &Move| Move::new(play.driver % count, play.direction);
        let fitted = Scenario::new(
            scenario.gears[..count].iter().filter_map(cut).collect(),
            self.mesh.unwrap_or(wrapped),
            scenario.moves.iter().map(wrap).collect(),
        );
        fitted
            .ok()
            .filter(|fitted| self.holds(fitted))
            .map(Cow::Owned)
    }
}
