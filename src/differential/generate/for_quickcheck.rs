//! `quickcheck::Arbitrary`, with shrinking.

use quickcheck::{Arbitrary, Gen};

use super::draws::Draws;
use super::scenarios;
use crate::differential::shrink::proposals;
use crate::differential::{Scenario, Scope, Subject};
use crate::{DynTrain, GearTrain, Train};

/// The seed is chosen a bit at a time, since quickcheck's integers favour 0, 1 and the maximum.
fn draws(random: &mut Gen) -> Draws<'static> {
    let seed = (0..64).fold(0, |seed, _| {
        (seed << 1) | u64::from(bool::arbitrary(random))
    });
    Draws::new(&[], seed)
}

fn simpler_trains<G: GearTrain + Subject + 'static>(train: &G) -> Box<dyn Iterator<Item = G>> {
    let (gears, mesh, moves) = (GearTrain::gears(train).collect(), train.mesh(), Vec::new());
    let simpler = proposals(Scenario { gears, mesh, moves }, G::SCOPE);
    Box::new(simpler.map(|simpler| G::start(&simpler.gears, simpler.mesh)))
}

impl Arbitrary for Scenario {
    /// Makes a scenario with moves, whatever the generator's size. Most are small, and one in
    /// 2,048 has 66,000 gears or nearly. No cascade is longer than 4,502.
    fn arbitrary(random: &mut Gen) -> Self {
        scenarios::of_any_shape(&mut draws(random))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(proposals(self.clone(), Scope::ANY))
    }
}

impl<const N: usize, const T: usize> Arbitrary for Train<N, T> {
    fn arbitrary(random: &mut Gen) -> Self {
        let (gears, mesh) = scenarios::train(&mut draws(random), N, T);
        Self::start(&gears, mesh)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        simpler_trains(self)
    }
}

impl Arbitrary for DynTrain {
    fn arbitrary(random: &mut Gen) -> Self {
        scenarios::dyn_train(&mut draws(random))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        simpler_trains(self)
    }
}
