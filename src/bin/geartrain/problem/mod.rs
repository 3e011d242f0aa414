//! What is to be solved. A [`Problem`] is a judge's [`site`] together with a shape and a score, and
//! a [`Test`] is one input for it. Its [`suite`] is made of tests by [`design`] and of each random
//! [`kind`], and [`saved`] keeps tests in files.

pub mod design;
pub mod kind;
mod limits;
pub mod random;
pub mod saved;
pub mod site;
pub mod suite;
mod words;

use anyhow::ensure;
use geartrain::differential::Scenario;
use geartrain::format;
use geartrain::{DynTrain, Gear, Mesh, Move, Score};

use crate::output::error::Worded;
use site::Site;

/// The most gears in a suite, as on the largest judge.
pub const MOST_GEARS: usize = 1000;

/// How a problem differs from its judge's own.
#[derive(Clone, Copy)]
pub struct Variant {
    pub gears: Option<usize>,
    pub teeth: usize,
    /// The mesh has been checked to fit the teeth.
    pub mesh: Mesh,
    pub score: Option<Score>,
}

impl Variant {
    pub const TEETH: usize = 8;
}

#[derive(Clone, Copy)]
pub struct Problem {
    pub site: &'static Site,
    pub fewest_gears: usize,
    pub gears: usize,
    pub teeth: usize,
    pub mesh: Mesh,
    pub score: Score,
}

impl Problem {
    pub fn new(site: &'static Site, variant: Variant) -> anyhow::Result<Self> {
        let gears = variant.gears.unwrap_or(site.gears);
        let score = variant.score.unwrap_or(site.format.score());
        ensure!(
            gears <= MOST_GEARS,
            Worded::new(|lang| lang.too_long_for_a_suite(gears))
        );
        if score == Score::Weighted && gears > Score::MAX_WEIGHTED_GEARS {
            return Err(geartrain::Error::ScoreOverflow(gears).into());
        }
        Ok(Self {
            site,
            fewest_gears: variant.gears.unwrap_or(site.fewest_gears),
            gears,
            teeth: variant.teeth,
            mesh: variant.mesh,
            score,
        })
    }

    #[cfg(test)]
    pub fn standard() -> Self {
        let variant = Variant {
            gears: None,
            teeth: Variant::TEETH,
            mesh: Mesh::DEFAULT,
            score: None,
        };
        Self::new(&site::SITES[0], variant).expect("it is the judge's own")
    }

    /// Whether its gears are as many, and as large, as the judge's.
    pub fn has_judges_shape(&self) -> bool {
        (self.fewest_gears, self.gears, self.teeth)
            == (self.site.fewest_gears, self.site.gears, Variant::TEETH)
    }

    pub fn is_judges_own(&self) -> bool {
        self.has_judges_shape()
            && (self.mesh, self.score) == (Mesh::default(), self.site.format.score())
    }

    /// The gears of a short test: four, where the count is free.
    pub fn short_train(&self) -> usize {
        4.clamp(self.fewest_gears, self.gears)
    }

    /// Whether a case has more gears than a short test has.
    pub fn is_long(&self, case: &Scenario) -> bool {
        case.gears().len() > self.short_train()
    }

    /// The gear whose tooth `i` is bit `i`.
    pub fn gear(&self, bits: u64) -> Gear {
        Gear::from_bits(bits, self.teeth).expect("the tooth count was checked")
    }

    /// Visits every gear as `number` counts up, in an order that mixes the neighbours.
    pub fn nth_gear(&self, number: u64) -> Gear {
        const ODD_MIXER: u64 = 0x9E37_79B9_7F4A_7C9D;
        self.gear(number.wrapping_mul(ODD_MIXER))
    }

    pub fn case(&self, gears: Vec<Gear>, moves: Vec<Move>) -> Scenario {
        Scenario::new(gears, self.mesh, moves).expect("it was made for this problem")
    }

    pub fn test(self, case: Scenario) -> Test {
        let cases = vec![case];
        Test {
            problem: self,
            cases,
        }
    }

    pub fn score_of(&self, case: &Scenario) -> u128 {
        let train = train_after(case, case.moves().len());
        train.score(self.score).expect("the gear count was checked")
    }
}

/// The train after the first `moves` moves of a case.
pub fn train_after(case: &Scenario, moves: usize) -> DynTrain {
    let mut train = case.train();
    train
        .play(&case.moves()[..moves])
        .expect("a scenario is valid");
    train
}

/// All that a solution is given in one run.
#[derive(Clone)]
pub struct Test {
    pub problem: Problem,
    pub cases: Vec<Scenario>,
}

impl Test {
    pub fn input(&self) -> String {
        let cases = self.cases.iter();
        let cases = cases.map(|case| (case.gears().iter().copied(), case.moves().iter().copied()));
        let mut text = Vec::new();
        format::write(&mut text, self.problem.site.format, cases).expect("a test suits its format");
        String::from_utf8(text).expect("it is ASCII")
    }

    /// The score of each case, as it should be printed.
    pub fn scores(&self) -> Vec<String> {
        self.cases
            .iter()
            .map(|case| self.problem.score_of(case).to_string())
            .collect()
    }

    pub fn answer(&self) -> String {
        let line = |(case, score): (u64, String)| self.problem.site.label(case) + &score + "\n";
        (1..).zip(self.scores()).map(line).collect()
    }

    /// The test's case, if it has only one and that has only one move.
    pub fn one_move(&self) -> Option<&Scenario> {
        match &self.cases[..] {
            [case] if case.moves().len() == 1 => Some(case),
            _ => None,
        }
    }

    pub fn is_within_limits(&self) -> bool {
        let Problem { site, gears, .. } = self.problem;
        let fits = |case: &Scenario| {
            case.gears().len() <= gears && (1..=site.moves).contains(&case.moves().len())
        };
        self.cases.len() <= site.cases && self.cases.iter().all(fits)
    }
}
