//! Reads a fuzzer's bytes as a scenario of one of some listed shapes.

use crate::Mesh;
use crate::differential::generate::literal::Input;
use crate::differential::generate::{self, BUDGET, MOST_LITERAL_GEARS};
use crate::differential::{Scenario, Scope};

/// Each of the `shapes` is a gear count, a tooth count and a value, which comes back with the scenario.
/// The first must be the judges' shape, and the short trains must come before the long ones.
///
/// The bytes are read as [`Scenario`] says, except that the last one picks from this list.
pub fn pick_shape<V: Copy>(bytes: &[u8], shapes: &[(usize, usize, V)]) -> (V, Scenario) {
    match Input::of(bytes, true) {
        Input::Noise(mut draws) => {
            // The judges' shape comes three times as often as any other.
            let (gears, teeth, value) = shapes[draws.below(shapes.len() + 2).saturating_sub(2)];
            let scope = Scope::of_shape(gears, teeth);
            (value, generate::scenario(scope, BUDGET, &mut draws))
        }
        Input::Literal(mut literal) => {
            let Some(choice) = literal.other_shape() else {
                return (shapes[0].2, literal.scenario(4, 8, Mesh::DEFAULT));
            };
            let short = shapes.partition_point(|shape| shape.0 <= MOST_LITERAL_GEARS);
            let (gears, teeth, value) = shapes[choice % short];
            (value, literal.of_shape(gears, teeth))
        }
    }
}
