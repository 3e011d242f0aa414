//! Small shapes have short suites. A test that needs a new runtime for each run uses the smallest shape
//! that can show what it asserts.

use serde_json::Value;

use crate::sources::has_runtime;

pub struct Shape {
    pub flags: &'static str,
    gears: usize,
    teeth: usize,
    /// The tooth that touches tooth 0 of the gear before.
    left_tooth: usize,
    /// The length of the suite with no random tests. The judge's own shape has 383.
    tests: u64,
}

/// This is enough to show that a right program is accepted.
pub const ONE_GEAR: Shape = Shape {
    flags: "--gears 1 --teeth 2 --mesh 0,0",
    gears: 1,
    teeth: 2,
    left_tooth: 0,
    tests: 75,
};

/// This has a contact, so that every stage of a move can fail and be explained.
pub const TWO_GEARS: Shape = Shape {
    flags: "--gears 2 --teeth 3 --mesh 0,1",
    gears: 2,
    teeth: 3,
    left_tooth: 1,
    tests: 121,
};

/// These flags suit a program that fails whatever it is given. Two gears and one format leave the fewest
/// inputs to try.
pub const FEWEST_INPUTS: &str = "--gears 2 --format boj14891";

/// Takes flags, a source's ending and its text, and the names and texts of the files beside it.
type Check = fn(&str, &str, &[u8], &[(&str, &str)]) -> Value;

impl Shape {
    /// Checks a variant of a right program on this shape. One that needs no runtime starts quickly, and so
    /// keeps the judge's shape.
    pub fn check(
        &self,
        check: Check,
        flags: &str,
        ending: &str,
        source: &str,
        others: &[(&str, &str)],
    ) -> Value {
        if !has_runtime(ending) {
            return check(flags, ending, source.as_bytes(), others);
        }
        let flags = format!("{flags} {}", self.flags);
        let report = check(&flags, ending, self.solved_by(source).as_bytes(), others);
        if report["verdict"] == "AC" {
            assert_eq!(report["cases_run"], self.tests);
        }
        report
    }

    /// Replaces each number in the source that belongs to the judge's shape.
    fn solved_by(&self, source: &str) -> String {
        let highest_score = (1 << self.gears) - 1;
        let numbers = [
            ("[#]", 2, 0),
            ("charAt(#)", 2, 0),
            ("[#]", 6, self.left_tooth),
            ("charAt(#)", 6, self.left_tooth),
            ("? # :", 7, self.teeth - 1),
            ("gear == #", 3, self.gears - 1),
            ("gears[#]", 3, self.gears - 1),
            ("gear < #", 3, self.gears - 1),
            ("gear < #", 4, self.gears),
            ("new String[#]", 4, self.gears),
            ("range(#)", 4, self.gears),
            ("slice(0, #)", 4, self.gears),
            ("slice(#)", 5, self.gears + 1),
            ("== #", 15, highest_score),
            ("== #", 11, highest_score - 1),
        ];
        let mut source = source.to_owned();
        for (code, old, new) in numbers {
            let with = |number: usize| code.replace('#', &number.to_string());
            source = source.replace(&with(old), &with(new));
        }
        source
    }
}
