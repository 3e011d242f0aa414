//! A [`Scope`] says which trains a subject handles, and finds scenarios of those trains.

use std::borrow::Cow;
use std::iter;
use std::ops::RangeInclusive;

use super::Scenario;
use super::generate::{self, LONGEST_RUN};
use super::scenario::cost_of_a_move;
use crate::gear::low_bits;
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
    /// Each range is the fewest and the most, as they were given.
    pub(super) gears: (usize, usize),
    pub(super) teeth: (usize, usize),
    pub(super) mesh: Option<Mesh>,
}

impl Scope {
    /// Every train.
    pub const ANY: Self = Self {
        gears: (1, usize::MAX),
        teeth: (1, Gear::MAX_TEETH),
        mesh: None,
    };

    /// Four gears of eight teeth, with the mesh (2, 6).
    pub const STANDARD: Self = Self::ANY.gears(4..=4).teeth(8..=8).mesh(Mesh::DEFAULT);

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
        let fits_in_memory = gears.0 <= isize::MAX as usize / size_of::<Gear>();
        assert!(
            gears.0 <= gears.1 && gears.1 >= 1 && fits_in_memory,
            "no gear count is in scope"
        );
        let has_teeth = teeth.0 <= teeth.1 && teeth.1 >= 1 && teeth.0 <= Gear::MAX_TEETH;
        assert!(has_teeth, "no tooth count is in scope");
        if let Some(Mesh { right, left }) = mesh {
            let last = if right > left { right } else { left };
            assert!(
                last < teeth.1 && last < Gear::MAX_TEETH,
                "the mesh does not fit"
            );
        }
        self
    }

    pub(crate) fn holds(self, scenario: &Scenario) -> bool {
        (self.gears.0..=self.gears.1).contains(&scenario.gears.len())
            && (self.teeth.0..=self.teeth.1).contains(&scenario.teeth())
            && self.mesh.is_none_or(|mesh| mesh == scenario.mesh)
    }

    /// What to compare a subject on, given any scenario at all. There is at least one with moves.
    pub(super) fn scenarios_from(
        self,
        given: &Scenario,
    ) -> impl Iterator<Item = Cow<'_, Scenario>> {
        let is_within = self.holds(given);
        let nearest = match is_within {
            true => Cow::Borrowed(given),
            false => Cow::Owned(self.fitted(given)),
        };
        // Fitting breaks up long cascades, and a generated train has none past `LONGEST_RUN`.
        let is_enough = given.holds_calls() || (is_within && given.gears.len() <= LONGEST_RUN);
        let seed = (!is_enough || given.moves.is_empty())
            .then_some(given)
            .into_iter();
        iter::once(nearest).chain(seed.map(move |seed| Cow::Owned(generate::for_scope(self, seed))))
    }

    /// The tooth counts that are in scope and that the mesh fits.
    pub(super) fn tooth_counts(self) -> RangeInclusive<usize> {
        let contacts = self.mesh.map_or(0, |mesh| mesh.right.max(mesh.left));
        self.teeth.0.max(contacts + 1)..=self.teeth.1.min(Gear::MAX_TEETH)
    }

    /// Cuts gears and teeth off, or repeats them, until the scenario is in scope.
    pub(super) fn fitted(self, given: &Scenario) -> Scenario {
        /// Few moves are kept, so that it costs no more than this. The long sequences come with the
        /// scenarios that are made for the scope.
        const MOST_COST: usize = 8_000;

        let count = given.gears.len().clamp(self.gears.0, self.gears.1);
        let (fewest, most) = self.tooth_counts().into_inner();
        let teeth = given.teeth().clamp(fewest, most);
        let fit = |gear: &Gear| {
            let copies = (0..teeth)
                .step_by(gear.teeth)
                .map(|start| gear.bits << start);
            Gear {
                bits: copies.sum::<u64>() & low_bits(teeth),
                teeth,
            }
        };
        let kept = (MOST_COST / cost_of_a_move(count, teeth)).max(3);
        let gears = given.gears.iter().cycle().take(count).map(fit).collect();
        let mesh = self
            .mesh
            .unwrap_or(Mesh::new(given.mesh.right % teeth, given.mesh.left % teeth));
        let rest = kept.min(given.moves.len())..given.moves.len();
        let start = given.clone().without_moves(rest);
        start.moved_to(gears, mesh, |play| {
            Move::new(play.driver % count, play.direction)
        })
    }
}
