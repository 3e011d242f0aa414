//! The one shrinker. [`check`](super::check()), quickcheck and the command line all use it.
//!
//! Each *pass* proposes changes to a scenario, boldest first. A proposal counts only if it is
//! valid, in scope and of lower [`rank()`], so a pass can be careless and the search still ends.
//!
//! A caller may allow only a few tries, so no pass may use them all. One that misses several times in a
//! row gives way to the next, and is given more patience only when no other makes progress.

mod calls;
mod rank;
mod repeats;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter::once;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use super::reference::Reference;
use super::stack::with_enough_stack;
use super::{Scenario, Scope};
use crate::gear::low_bits;
use crate::{Direction, Gear, Mesh, Move};
use rank::{LONG, rank};

type Proposals = Box<dyn Iterator<Item = Option<Scenario>>>;
type Pass = fn(Rc<Scenario>) -> Proposals;

/// How many misses in a row a pass is allowed at first.
const FIRST_PATIENCE: usize = 8;

const PASSES: [Pass; 16] = [
    repeats::one_cycle,
    repeats::plain_gears,
    calls::plainer_throughout,
    some_moves,
    repeats::fewer_changes_of_move,
    repeats::fewer_changes_of_gear,
    fewer_moves,
    |scenario| fewer_gears(ends(scenario.gears.len()), scenario),
    |scenario| fewer_gears(chunks(scenario.gears.len()), scenario),
    same_contacts,
    fewer_teeth,
    calls::fewer,
    calls::plainer_in_parts,
    simpler_mesh,
    simpler_teeth,
    simpler_moves,
];

/// Makes a failing scenario as simple as it can: the fewest moves, then gears, then teeth, then
/// calls, and then the fewest south poles. [`check`](super::check()) calls this, so it is needed only for
/// failures of another kind, such as a program's wrong answer.
///
/// `fails` is asked about simpler scenarios within `scope`, each once. It answers with `Continue`,
/// or ends the search with `Break`. The result is the last one that failed.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use geartrain::differential::{Scenario, Scope, shrink};
///
/// let scenario: Scenario = "mesh 1,2; gears 011 110 101; moves 3 1, 2 -1, 1 1".parse()?;
/// let smallest = shrink(scenario, Scope::ANY, |it| Continue(it.moves().len() >= 2));
/// assert_eq!(smallest.to_string(), "mesh 0,0; gears 0; moves 1 1, 1 1");
/// # Ok::<(), geartrain::Error>(())
/// ```
pub fn shrink(
    scenario: Scenario,
    scope: Scope,
    mut fails: impl FnMut(&Scenario) -> ControlFlow<(), bool>,
) -> Scenario {
    // Only hashes are kept, since thousands of long scenarios would take too much memory.
    let hasher = RandomState::new();
    let mut asked = HashSet::new();
    let mut best = Rc::new(scenario);
    let mut patience = FIRST_PATIENCE;
    loop {
        let start = Rc::clone(&best);
        let mut has_given_way = false;
        for pass in PASSES {
            let mut proposals = simpler(pass, &best, scope, 0);
            let mut misses = 0;
            while misses < patience
                && let Some((place, proposal)) = proposals.next()
            {
                if !asked.insert(hasher.hash_one(&proposal)) {
                    continue;
                }
                match fails(&proposal) {
                    ControlFlow::Break(()) => return Rc::unwrap_or_clone(best),
                    ControlFlow::Continue(false) => misses += 1,
                    ControlFlow::Continue(true) => {
                        // It goes on from this place, since bolder proposals have just passed.
                        best = Rc::new(proposal);
                        proposals = simpler(pass, &best, scope, place);
                        misses = 0;
                    }
                }
            }
            has_given_way |= misses == patience;
        }
        if best == start {
            if !has_given_way {
                return Rc::unwrap_or_clone(best);
            }
            patience *= 2;
        }
    }
}

/// Lists every proposal for quickcheck, which does its own searching. A property may look at the moves
/// alone, so the first proposal drops the calls.
#[cfg(feature = "quickcheck")]
pub(super) fn proposals(scenario: Scenario, scope: Scope) -> impl Iterator<Item = Scenario> {
    let plain = scenario.holds_calls().then(|| Scenario {
        calls: None,
        ..scenario.clone()
    });
    let scenario = Rc::new(scenario);
    let passes = PASSES
        .into_iter()
        .flat_map(move |pass| simpler(pass, &scenario, scope, 0));
    plain.into_iter().chain(passes.map(|(_, simpler)| simpler))
}

/// The proposals that count, each with its place in the pass. A large scenario gets only the
/// boldest.
fn simpler(
    pass: Pass,
    scenario: &Rc<Scenario>,
    scope: Scope,
    from: usize,
) -> impl Iterator<Item = (usize, Scenario)> + use<> {
    let most = (20_000_000 / scenario.cost()).max(48);
    let now = rank(scenario);
    let proposals = pass(Rc::clone(scenario)).enumerate().take(most).skip(from);
    proposals.filter_map(move |(place, proposal)| {
        let proposal = proposal.filter(|it| scope.holds(it) && rank(it) < now)?;
        Some((place, proposal))
    })
}

impl Scenario {
    fn with_gears(
        &self,
        gears: impl Iterator<Item = u64>,
        teeth: usize,
        mesh: Mesh,
    ) -> Option<Self> {
        let gears = gears.map(|bits| Gear::from_bits(bits, teeth).ok());
        self.moved_to(gears.collect::<Option<_>>()?, mesh, |mv| mv)
            .checked()
            .ok()
    }

    fn gears_after(&self, moves: usize) -> Vec<Gear> {
        if moves == 0 {
            return self.gears.clone();
        }
        with_enough_stack(self, 0, |scenario| {
            let mut reference = Reference::new(scenario);
            reference.play(&scenario.moves[..moves]);
            reference.gears().to_vec()
        })
    }

    fn words(&self) -> impl Iterator<Item = u64> {
        self.gears.iter().map(|gear| gear.bits)
    }
}

/// Keeps a run of the moves, with those before it already played: none, the first or last few, or
/// any one.
fn some_moves(scenario: Rc<Scenario>) -> Proposals {
    let count = scenario.moves.len();
    let kept = (1..count.min(4)).chain(halvings(count).map(move |cut| count - cut));
    let runs = kept.flat_map(move |kept| [0..kept, count - kept..count]);
    let singles = (0..count).map(|index| index..index + 1);
    Box::new(once(0..0).chain(runs).chain(singles).map(move |run| {
        let kept = Scenario::clone(&scenario).without_moves(run.end..count);
        let gears = scenario.gears_after(run.start);
        Some(Scenario {
            gears,
            ..kept.without_moves(0..run.start)
        })
    }))
}

fn fewer_moves(scenario: Rc<Scenario>) -> Proposals {
    let cuts = chunks(scenario.moves.len());
    Box::new(cuts.map(move |cut| Some(Scenario::clone(&scenario).without_moves(cut))))
}

/// Cuts gears out. Inverting all the gears past the cut changes no contact but the new one, so
/// that is tried both ways.
fn fewer_gears(
    cuts: impl Iterator<Item = Range<usize>> + 'static,
    scenario: Rc<Scenario>,
) -> Proposals {
    let count = scenario.gears.len();
    let variants = cuts.flat_map(move |cut| {
        let is_inner = cut.start > 0 && cut.end < count;
        once((cut.clone(), false)).chain(is_inner.then_some((cut, true)))
    });
    Box::new(variants.map(move |(cut, inverted)| {
        let mut gears = without(&scenario.gears, &cut);
        if inverted {
            for gear in &mut gears[cut.start..] {
                gear.bits ^= low_bits(gear.teeth);
            }
        }
        let renumber = |mv: Move| Move::new(after_cut(mv.driver, &cut, count), mv.direction);
        scenario
            .moved_to(gears, scenario.mesh, renumber)
            .checked()
            .ok()
    }))
}

/// Keeps only which contacts are engaged, on tiny gears whose one south tooth shows any turn. A long
/// train is also tried in its own shape, since plain gears repeat. A lone move is also tried on the
/// contacts that it leaves, where `check` asks for its cascade too.
fn same_contacts(scenario: Rc<Scenario>) -> Proposals {
    let own_teeth = scenario.teeth();
    let own_mesh = scenario.mesh;
    let contacts: u64 = (1 << own_mesh.right) | (1 << own_mesh.left);
    let spare = !contacts & contacts.wrapping_add(1) & low_bits(own_teeth);
    // Each kind has a first gear, and the teeth that change after an engaged contact.
    let tiny = [1, 2, 3].map(|teeth| (teeth, Mesh::new(0, 0), 0b01, 0b11));
    let own = (scenario.gears.len() > LONG).then_some((own_teeth, own_mesh, spare, contacts));
    let kinds = tiny.into_iter().chain(own);
    let played = 0..=usize::from(scenario.moves.len() == 1);
    let variants = played.flat_map(move |played| kinds.clone().map(move |kind| (played, kind)));
    Box::new(
        variants.map(move |(played, (teeth, mesh, first, changed))| {
            let gears = scenario.gears_after(played);
            let engaged = gears
                .windows(2)
                .map(|pair| pair[0].pole(own_mesh.right) != pair[1].pole(own_mesh.left));
            let words = once(false).chain(engaged).scan(first, |word, engaged| {
                *word ^= if engaged { changed } else { 0 };
                Some(*word)
            });
            scenario.with_gears(words, teeth, mesh)
        }),
    )
}

fn fewer_teeth(scenario: Rc<Scenario>) -> Proposals {
    let teeth = scenario.teeth();
    let Mesh { right, left } = scenario.mesh;
    Box::new(ends(teeth).chain(chunks(teeth)).map(move |cut| {
        let close_up = |word: u64| {
            let below = word & !(u64::MAX << cut.start);
            below | (word.unbounded_shr(cut.end as u32) << cut.start)
        };
        let mesh = Mesh::new(after_cut(right, &cut, teeth), after_cut(left, &cut, teeth));
        scenario.with_gears(scenario.words().map(close_up), teeth - cut.len(), mesh)
    }))
}

fn simpler_mesh(scenario: Rc<Scenario>) -> Proposals {
    let Mesh { right, left } = scenario.mesh;
    let lower = [
        (0, 0),
        (0, 1),
        (1, 0),
        (0, left),
        (right, 0),
        (right / 2, left),
        (right, left / 2),
    ];
    let meshes = once(Mesh::default()).chain(lower.map(|(right, left)| Mesh::new(right, left)));
    Box::new(meshes.map(move |mesh| scenario.with_gears(scenario.words(), scenario.teeth(), mesh)))
}

/// Turns south teeth north: on runs of gears, on one tooth of every gear, and then one by one.
fn simpler_teeth(scenario: Rc<Scenario>) -> Proposals {
    let count = scenario.gears.len();
    let teeth = scenario.teeth();
    let runs = once(0..count).chain(ends(count)).map(|run| (run, u64::MAX));
    let columns = (0..teeth).map(move |tooth| (0..count, 1 << tooth));
    let chunks = chunks(count).map(|run| (run, u64::MAX));
    let singles =
        (0..count).flat_map(move |at| (0..teeth).map(move |tooth| (at..at + 1, 1 << tooth)));
    Box::new(
        runs.chain(columns)
            .chain(chunks)
            .chain(singles)
            .map(move |(run, cleared)| {
                let mut simpler = Scenario::clone(&scenario);
                simpler.gears[run]
                    .iter_mut()
                    .for_each(|gear| gear.bits &= !cleared);
                Some(simpler)
            }),
    )
}

/// Makes moves clockwise, or gives them to the first gear.
fn simpler_moves(scenario: Rc<Scenario>) -> Proposals {
    let changes: [fn(&mut Move); 2] =
        [|mv| mv.direction = Direction::Clockwise, |mv| mv.driver = 0];
    let runs = once(0..scenario.moves.len()).chain(chunks(scenario.moves.len()));
    Box::new(
        runs.flat_map(move |run| changes.map(|change| (run.clone(), change)))
            .map(move |(run, change)| {
                let mut simpler = Scenario::clone(&scenario);
                simpler.moves[run].iter_mut().for_each(change);
                Some(simpler)
            }),
    )
}

/// Half of `len`, a quarter, and so on down to 1.
fn halvings(len: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(len / 2), |size| Some(size / 2)).take_while(|&size| size > 0)
}

fn ends(len: usize) -> impl Iterator<Item = Range<usize>> {
    halvings(len).flat_map(move |size| [len - size..len, 0..size])
}

fn chunks(len: usize) -> impl Iterator<Item = Range<usize>> {
    let of_size = move |size: usize| {
        (0..len)
            .step_by(size)
            .map(move |start| start..len.min(start + size))
    };
    halvings(len).flat_map(of_size)
}

fn without<T: Clone>(items: &[T], cut: &Range<usize>) -> Vec<T> {
    [&items[..cut.start], &items[cut.end..]].concat()
}

/// Where an index goes when a part of `len` items is cut out. One that is cut passes to the next.
fn after_cut(index: usize, cut: &Range<usize>, len: usize) -> usize {
    (index - (index.clamp(cut.start, cut.end) - cut.start)).min(len - cut.len() - 1)
}
