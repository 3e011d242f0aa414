//! A [`Scope`] says which scenarios a subject handles.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::ops::RangeInclusive;

use super::Scenario;
use super::calls::{Call, FIRST_MOVE};
use crate::gear::low_bits;
use crate::{Gear, Mesh, Move};

/// The shapes, meshes and numbers of moves that a [`Subject`](super::Subject) handles.
///
/// ```
/// use geartrain::differential::Scope;
///
/// const BAEKJOON_15662: Scope = Scope::STANDARD.gears(1..=1000).moves(0..=1000);
/// ```
///
/// # Panics
///
/// Its methods panic, in a constant at compile time, if they leave room for no train or for no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Scope {
    /// Each range is the fewest and the most, as they were given.
    pub(super) gears: (usize, usize),
    pub(super) teeth: (usize, usize),
    pub(super) moves: (usize, usize),
    pub(super) mesh: Option<Mesh>,
}

impl Scope {
    /// Every train.
    pub const ANY: Self = Self {
        gears: (1, usize::MAX),
        teeth: (1, Gear::MAX_TEETH),
        moves: (0, usize::MAX),
        mesh: None,
    };

    /// Four gears of eight teeth, with the mesh (2, 6) and any number of moves.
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

    /// Sets how many moves a subject may get after one `start`, by `turn` and `play` together. A call of
    /// `cascade` plays none.
    ///
    /// The range is for the total. So whatever its start is, one `play` may be empty, and a question may
    /// come before the first move.
    pub const fn moves(self, range: RangeInclusive<usize>) -> Self {
        let moves = (*range.start(), *range.end());
        Self { moves, ..self }.checked()
    }

    /// Allows this mesh alone.
    pub const fn mesh(self, mesh: Mesh) -> Self {
        let mesh = Some(mesh);
        Self { mesh, ..self }.checked()
    }

    /// One gear count and one tooth count, with any mesh.
    pub(crate) const fn of_shape(gears: usize, teeth: usize) -> Self {
        Self::ANY.gears(gears..=gears).teeth(teeth..=teeth)
    }

    const fn checked(self) -> Self {
        let Self {
            gears,
            teeth,
            moves,
            mesh,
        } = self;
        let fits_in_memory = gears.0 <= isize::MAX as usize / size_of::<Gear>();
        assert!(
            gears.0 <= gears.1 && gears.1 >= 1 && fits_in_memory,
            "no gear count is in scope"
        );
        let has_teeth = teeth.0 <= teeth.1 && teeth.1 >= 1 && teeth.0 <= Gear::MAX_TEETH;
        assert!(has_teeth, "no tooth count is in scope");
        let has_moves = moves.0 <= moves.1 && moves.1 >= 1;
        assert!(has_moves, "no move count is in scope");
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
        self.holds_train_of(scenario)
            && (self.moves.0..=self.moves.1).contains(&scenario.moves.len())
    }

    pub(super) fn holds_train_of(self, scenario: &Scenario) -> bool {
        (self.gears.0..=self.gears.1).contains(&scenario.gears.len())
            && (self.teeth.0..=self.teeth.1).contains(&scenario.teeth())
            && self.mesh.is_none_or(|mesh| mesh == scenario.mesh)
    }

    pub(super) fn gear_counts(self) -> RangeInclusive<usize> {
        self.gears.0.max(1)..=self.gears.1
    }

    /// The tooth counts that are in scope and that the mesh fits.
    pub(super) fn tooth_counts(self) -> RangeInclusive<usize> {
        let contacts = self.mesh.map_or(0, |mesh| mesh.right.max(mesh.left));
        self.teeth.0.max(contacts + 1)..=self.teeth.1.min(Gear::MAX_TEETH)
    }

    /// Cuts moves off the end, or adds some there, until their number is in scope.
    pub(super) fn with_fitted_moves(self, given: &Scenario) -> Cow<'_, Scenario> {
        let (fewest, most) = self.moves;
        if given.moves.len() > most {
            return Cow::Owned(given.first_moves(most));
        }
        if given.moves.len() >= fewest {
            return Cow::Borrowed(given);
        }
        let mut filled = given.clone();
        filled.moves.resize(fewest, FIRST_MOVE);
        if let Some(calls) = &mut filled.calls {
            calls.extend(repeat_n(Call::Turn, fewest - given.moves.len()));
        }
        Cow::Owned(filled)
    }

    /// Cuts gears and teeth off, or repeats them, until the train is in scope.
    pub(super) fn with_fitted_train(self, given: &Scenario) -> Scenario {
        let count = given.gears.len().clamp(self.gears.0, self.gears.1);
        let (fewest, most) = self.tooth_counts().into_inner();
        let teeth = given.teeth().clamp(fewest, most);
        let fit = |gear: &Gear| {
            let starts = (0..teeth).step_by(gear.teeth);
            let copies: u64 = starts.map(|start| gear.bits << start).sum();
            let bits = copies & low_bits(teeth);
            Gear { bits, teeth }
        };
        let gears = given.gears.iter().cycle().take(count).map(fit).collect();

        let wrapped = Mesh::new(given.mesh.right % teeth, given.mesh.left % teeth);
        let mesh = self.mesh.unwrap_or(wrapped);

        // Few moves are kept. The long sequences come with the scenarios that are made for the scope.
        let start = given.first_moves((256 / count).clamp(3, 64));
        start.moved_to(gears, mesh, |mv| Move::new(mv.driver % count, mv.direction))
    }
}
