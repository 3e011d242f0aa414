//! A [`Scope`] says which trains a subject handles, and finds scenarios of those trains.

use std::borrow::Cow;
use std::iter;
use std::ops::RangeInclusive;

use super::Scenario;
use super::generate::{self, LONGEST_RUN};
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

    pub(super) fn holds(self, scenario: &Scenario) -> bool {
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
            true => Some(Cow::Borrowed(given)),
            false => self.cut_down(given).map(Cow::Owned),
        };
        // Cutting breaks up long cascades, and a generated train has none past `LONGEST_RUN`.
        let is_enough = is_within && !given.moves.is_empty() && given.gears.len() <= LONGEST_RUN;
        let made = iter::once_with(move || Cow::Owned(generate::for_scope(self, given)));
        nearest
            .into_iter()
            .chain(made.take(usize::from(!is_enough)))
    }

    /// Returns `None` if the scenario has too few gears or teeth.
    fn cut_down(self, scenario: &Scenario) -> Option<Scenario> {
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
        fitted.ok().filter(|fitted| self.holds(fitted))
    }
}
