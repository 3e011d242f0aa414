//! `quickcheck::Arbitrary`, with shrinking.

use std::cell::Cell;

use quickcheck::{Arbitrary, Gen};

use crate::differential::draws::Draws;
use crate::differential::shrink::proposals;
use crate::differential::{Scenario, Scope, Subject};
use crate::{Direction, DynTrain, Gear, GearTrain, Mesh, Train};

thread_local! {
    /// The scenario that `check` last failed on, and what it shrank that to.
    static SUGGESTION: Cell<Option<(Scenario, Scenario)>> = const { Cell::new(None) };
}

/// Makes `smallest` the first thing that quickcheck tries when it shrinks `given`. Without this it
/// would shrink step by step, and `check` would shrink the whole way again at each step.
pub(in crate::differential) fn suggest(given: &Scenario, smallest: &Scenario) {
    SUGGESTION.set(Some((given.clone(), smallest.clone())));
}

/// The seed is chosen a bit at a time, since quickcheck's integers favour 0, 1 and the maximum.
fn draws(random: &mut Gen) -> Draws<'static> {
    Draws::seeded_by((0..64).map(|_| bool::arbitrary(random).into()))
}

fn simpler_trains<G: GearTrain + Subject + 'static>(train: &G) -> Box<dyn Iterator<Item = G>> {
    let gears = GearTrain::gears(train).collect();
    let start = Scenario::of_valid(gears, train.mesh(), Vec::new());
    let simpler = proposals(start, G::SCOPE);
    Box::new(simpler.map(|simpler| G::start(&simpler.gears, simpler.mesh)))
}

impl Arbitrary for Direction {
    fn arbitrary(random: &mut Gen) -> Self {
        Self::Clockwise.opposite_if(bool::arbitrary(random))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(
            (*self != Self::Clockwise)
                .then_some(Self::Clockwise)
                .into_iter(),
        )
    }
}

impl Arbitrary for Gear {
    fn arbitrary(random: &mut Gen) -> Self {
        let draws = &mut draws(random);
        let teeth = draws.within(1..=Self::MAX_TEETH);
        Self::from_bits(draws.noise(), teeth).expect("the tooth count is in range")
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let mesh = Mesh::new(0, 0);
        let start = Scenario::of_valid(vec![*self], mesh, Vec::new());
        let simpler = proposals(start, Scope::ANY.mesh(mesh));
        Box::new(simpler.map(|simpler| simpler.gears[0]))
    }
}

impl Arbitrary for Scenario {
    /// Makes a scenario with moves, whatever the generator's size. See [`Scenario`] for its sizes.
    fn arbitrary(random: &mut Gen) -> Self {
        super::scenario(Scope::ANY, super::QUICKCHECK_BUDGET, &mut draws(random))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let suggestion = SUGGESTION.take().filter(|(given, _)| given == self);
        match suggestion.map(|(_, smallest)| smallest) {
            Some(smallest) if smallest == *self => quickcheck::empty_shrinker(),
            first => Box::new(first.into_iter().chain(proposals(self.clone(), Scope::ANY))),
        }
    }
}

impl<const N: usize, const T: usize> Arbitrary for Train<N, T> {
    fn arbitrary(random: &mut Gen) -> Self {
        let start = super::train(Self::SCOPE, &mut draws(random));
        Self::start(&start.gears, start.mesh)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        simpler_trains(self)
    }
}

impl Arbitrary for DynTrain {
    fn arbitrary(random: &mut Gen) -> Self {
        super::train(Scope::ANY, &mut draws(random)).train()
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        simpler_trains(self)
    }
}
