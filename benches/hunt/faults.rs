//! The faults to plant.

pub struct Fault {
    /// Each of these fuzz targets must find it.
    pub targets: &'static [&'static str],
    /// The path of the file from `src`, without its ending.
    pub file: &'static str,
    pub name: &'static str,
    /// Each piece of right code is followed by the wrong code that replaces it.
    pub edits: &'static [&'static str],
}

const fn fault(
    targets: &'static [&'static str],
    file: &'static str,
    name: &'static str,
    edits: &'static [&'static str],
) -> Fault {
    Fault {
        targets,
        file,
        name,
        edits,
    }
}

/// The short target sees only `turn`, on three shapes.
const TURN: &[&str] = &["train_vs_oracle", "shapes_vs_oracle"];
const TRAIN: &[&str] = &["shapes_vs_oracle"];
const DYN_TRAIN: &[&str] = &["dyn_train_vs_oracle"];
const READER: &[&str] = &["reader"];
const MINE: &[&str] = &[USERS_TARGET];
/// The hunt writes this target, which is the one line that the manual gives to users.
pub const USERS_TARGET: &str = "mine_vs_oracle";
const SUBJECT: &str = "../benches/hunt/subject";
const ONE_MOVE: &str = "self.apply(mv); // One move.";

/// The hand-written target makes up to 32 calls of `turn` on a 4×8 train, and reads the gears after each.
/// These are the only faults that can show there.
pub const WITHIN_THE_RIVALS_REACH: [&str; 4] = [
    "One exact 4×8 state",
    "One exact 4×8 state, in a subject of any shape",
    "One exact 4×8 state does not turn",
    "Contacts are read after the driver turns",
];

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    fault(MINE, SUBJECT, "One exact 4×8 state", &[
        ONE_MOVE, "if (0..4).map(|it| (self.word(it) as u32) << (8 * it)).sum::<u32>() != 0x5AC3_91E7 { self.apply(mv) }"]),
    fault(MINE, SUBJECT, "One exact 4×8 state, in a subject of any shape", &[
        "Scope::STANDARD", "Scope::ANY",
        ONE_MOVE, "if (self.start.len(), self.start[0].teeth()) != (4, 8)
            || (0..4).fold(0, |all, it| all << 8 | self.word(it) as u32) != 0x2B7D_E419 { self.apply(mv) }"]),
    fault(MINE, SUBJECT, "A 64-tooth gear of all ones is a sentinel", &[
        "Scope::STANDARD", "Scope::ANY",
        "filter_map(gear)", "take_while(|&it| self.word(it) != u64::MAX).filter_map(gear)"]),
    fault(MINE, SUBJECT, "Offsets are kept in an `i16`", &[
        "Scope::STANDARD", "Scope::ANY",
        "+= i64::from(direction.sign())", "= (self.offsets[index] as i16).wrapping_add(direction.sign().into()).into()"]),
    fault(MINE, SUBJECT, "A length is kept in a `u8` for up to 256 gears", &[
        "Scope::STANDARD", "Scope::ANY",
        "(first..=last)", "(first..=last).take(if self.start.len() <= 256 { (last + 1 - first) as u8 as usize } else { usize::MAX })"]),
    fault(MINE, SUBJECT, "`play` holds 4,096 changes of move", &[
        "moves.iter().for_each(", "moves.chunk_by(Move::eq).take(4096).flatten().for_each("]),
    fault(MINE, SUBJECT, "The third `turn` in a row is lost", &[
        "offsets: Vec<i64>,", "offsets: Vec<i64>, row: std::cell::Cell<u32>,",
        "start: gears.into(),", "start: gears.into(), row: 0.into(),",
        ONE_MOVE, "if self.row.replace(self.row.get() + 1) != 2 { self.apply(mv) }",
        "moves.iter().for_each(", "self.row.set(0); moves.iter().for_each(",
        "let gear = |index", "self.row.set(0); let gear = |index"]),
    fault(MINE, SUBJECT, "`cascade` remembers its last answer with no key", &[
        ".filter(|(asked, _)| *asked == mv)", ""]),
    fault(MINE, SUBJECT, "An empty `play` makes the next `turn` do nothing", &[
        "offsets: Vec<i64>,", "offsets: Vec<i64>, is_stuck: bool,",
        "start: gears.into(),", "start: gears.into(), is_stuck: false,",
        ONE_MOVE, "if !std::mem::take(&mut self.is_stuck) { self.apply(mv) }",
        "moves.iter().for_each(", "self.is_stuck = moves.is_empty(); moves.iter().for_each("]),
    fault(MINE, SUBJECT, "`play` drops its last chunk, for over 256 gears and 4,096 moves", &[
        "Scope::STANDARD", "Scope::ANY",
        "moves.iter().for_each(",
        "let is_large = self.start.len() > 256 && moves.len() > 4096;
         moves.chunks_exact(if is_large { 4096 } else { 1 }).flatten().for_each("]),
    fault(MINE, SUBJECT, "`play` loses what is left over of a cycle of moves", &[
        "moves.iter().for_each(",
        "let repeats = |period: &usize| moves.len() >= 64 && moves[*period..] == moves[..moves.len() - period];
         moves.chunks_exact((1..=16).find(repeats).unwrap_or(1)).flatten().for_each("]),
    fault(MINE, SUBJECT, "Equal gears share a pattern, whose id is a `u8`", &[
        "Scope::STANDARD", "Scope::ANY",
        "start: gears.into(),",
        "start: {
            let (mut ids, mut patterns) = (std::collections::BTreeMap::new(), Vec::new());
            let shared = |gear: &Gear| {
                let id = *ids.entry(gear.bits()).or_insert_with(|| { patterns.push(*gear); patterns.len() - 1 });
                patterns[usize::from(id as u8)]
            };
            gears.iter().map(shared).collect()
         },"]),
    fault(MINE, SUBJECT, "`score` keeps its answer, with a `u8` stamp", &[
        "offsets: Vec<i64>,", "offsets: Vec<i64>, clock: u8, kept: std::cell::Cell<Option<(u8, u128)>>,",
        "start: gears.into(),", "start: gears.into(), clock: 0, kept: None.into(),",
        "self.foreseen.take();", "self.foreseen.take(); self.clock = self.clock.wrapping_add(1);",
        "fn gears(&self)",
        "fn score(&self, score: geartrain::Score) -> Option<u128> {
            let count = || (self.clock, (0..4).map(|it| u128::from(self.word(it) & 1)).sum());
            let kept = self.kept.get().filter(|it| it.0 == self.clock).unwrap_or_else(count);
            self.kept.set(Some(kept));
            (score == geartrain::Score::Count).then_some(kept.1)
         } fn gears(&self)"]),
    fault(TRAIN, "train", "One exact 4×8 state does not turn", &[
        "let gearing = self.gearing();\n        Ok(engine::turn(",
        "let state = self.words.iter().rfold(0, |all, &word| all << 8 | word as u32);
         if (N, T, state) == (4, 8, 0x6D1F_A4B2) { return self.cascade(mv); }
         let gearing = self.gearing(); Ok(engine::turn("]),
    fault(TURN, "engine/sweep", "Contacts are read after the driver turns", &[
        "let stops = stops(words, gearing);",
        "let mut early = words.to_vec();
         early[mv.driver] = gearing.shifted(early[mv.driver], gearing.step(mv.direction));
         let stops = stops(&early, gearing);"]),
    fault(TURN, "engine/gearing", "The mask loses a bit at T = 64", &[
        "| wrapped) & low_bits(self.teeth)", "| wrapped) & low_bits(self.teeth.min(63))"]),
    fault(TRAIN, "engine/gearing", "One product also turns gears of 33 teeth", &[
        "self.teeth <= 32", "self.teeth <= 33"]),
    fault(TRAIN, "engine/walk", "It stops after 64 gears", &[
        "rightward.take_while(engaged)", "rightward.take(64).take_while(engaged)"]),
    fault(TURN, "engine/walk", "The window one short of the end counts as the last", &[
        "start < last_start", "start + 1 < last_start"]),
    fault(TRAIN, "engine/table", "The fourth gear's shift is not applied", &[
        "words.iter_mut().zip(shifts(state, gearing))", "words.iter_mut().take(3).zip(shifts(state, gearing))"]),
    fault(TRAIN, "engine/table", "States past 4,000 are never filled", &[
        "0..state_count(start.len(), gearing)", "0..state_count(start.len(), gearing).min(4000)"]),
    fault(TRAIN, "engine/table", "One cell of the 4×8 table is wrong", &[
        "high * gearing.teeth + low) as u16;",
        "high * gearing.teeth + low) as u16;
         if (gearing.teeth, start.len(), state, driver, direction as u8) == (8, 4, 2749, 2, 1) { row[state] ^= 0o100; }"]),
    fault(TRAIN, "train", "`turn` does nothing on 1,000 gears", &[
        "let gearing = self.gearing();\n        Ok(engine::turn(",
        "let gearing = self.gearing(); if N == 1000 { return self.cascade(mv); } Ok(engine::turn("]),
    fault(TRAIN, "engine/mod", "`play` keeps a log of 256 moves", &[
        "moves.iter().copied().map(Ok)", "moves.iter().take(256).copied().map(Ok)"]),
    fault(TRAIN, "engine/mod", "`play` counts a run of one move in 16 bits", &[
        "moves.iter().copied().map(Ok)",
        "moves.chunk_by(Move::eq).flat_map(|run| &run[..run.len() as u16 as usize]).copied().map(Ok)"]),
    fault(TRAIN, "train", "`play` leaves a cached score stale", &[
        "    mesh: Mesh,\n}", "    mesh: Mesh, count: u128 }",
        "Ok(Self { words, mesh })", "Ok(Self { words, mesh, count: words.iter().map(|it| *it as u128 & 1).sum() })",
        "Ok(engine::turn(&mut self.words, gearing, mv.checked(N)?))",
        "let cascade = engine::turn(&mut self.words, gearing, mv.checked(N)?);
         self.count = Score::Count.of(self.gears())?; Ok(cascade)",
        "score.of(self.gears())\n", "if score == Score::Count { Ok(self.count) } else { score.of(self.gears()) }"]),
    fault(TRAIN, "score", "The 128th gear has no weight", &[
        "top << index)", "top << index & u128::MAX >> 1)"]),
    fault(DYN_TRAIN, "engine/gearing", "Any even T counts as a power of two", &[
        "if self.teeth.is_power_of_two() {\n            return sum", "if self.teeth % 2 == 0 { return sum"]),
    fault(DYN_TRAIN, "engine/gearing", "The copy for T = 8 also takes T = 9", &[
        "8 => work(", "8 | 9 => work("]),
    fault(DYN_TRAIN, "engine/gearing", "A left contact at tooth 63 reads tooth 62", &[
        "right_word >> self.mesh.left)", "right_word >> self.mesh.left.min(62))"]),
    fault(DYN_TRAIN, "engine/blocks", "Parity is wrong across a word boundary", &[
        "even_lanes(block * Self::STRIDE + mv.driver", "even_lanes(mv.driver"]),
    fault(DYN_TRAIN, "engine/blocks", "A full batch loses its last move", &[
        "&batch[..filled]", "&batch[..filled.min(BATCH - 1)]"]),
    fault(DYN_TRAIN, "engine/blocks", "A batch cuts the driver to 16 bits", &[
        "batch[filled] = mv;", "batch[filled] = Move::new(mv.driver & 0xFFFF, mv.direction);"]),
    fault(DYN_TRAIN, "dyn_train", "`play` sums a lone gear's turns in an `i8`", &[
        "self.play_stream(engine::all_or_none(moves, self.gear_count())?)",
        "if self.gear_count() == 1 {
            let sum = moves.iter().fold(0_i8, |sum, mv| sum.wrapping_add(mv.direction.sign()));
            let steps = (sum as isize).rem_euclid(self.teeth() as isize) as usize;
            return self.play_stream(vec![Ok(Move::new(0, crate::Direction::Clockwise)); steps]);
        } self.play_stream(engine::all_or_none(moves, self.gear_count())?)"]),
    fault(DYN_TRAIN, "dyn_train", "`play` sums a run of one move in an `i16`", &[
        "self.play_stream(engine::all_or_none(moves, self.gear_count())?)",
        "let runs = moves.chunk_by(Move::eq).flat_map(|run| &run[..(run.len() as i16).unsigned_abs().into()]);
        self.play_stream(runs.copied().map(Ok))"]),
    fault(DYN_TRAIN, "engine/planes", "The transpose skips rows that hold teeth", &[
        "teeth.next_power_of_two().max", "(teeth.next_power_of_two() / 2).max"]),
    fault(DYN_TRAIN, "engine/tree", "Only the lowest level forgets a block", &[
        "for level in &mut self.levels {\n            let others", "for level in self.levels.iter_mut().take(1) { let others"]),
    fault(DYN_TRAIN, "engine/tree", "Levels above the third never forget", &[
        "for level in &mut self.levels {\n            let others", "for level in self.levels.iter_mut().take(3) { let others"]),
    fault(DYN_TRAIN, "engine/tree", "The top shifted level is skipped", &[
        "max(height + 1)", "max(height)"]),
    fault(DYN_TRAIN, "engine/tree", "Learning ignores a block's shift", &[
        "gearing.shifted(mask, gearing.sub(0, level.shifts[child].into()))", "mask"]),
    fault(READER, "format/plain", "A gear line accepts `2` and `3`", &[
        "poles & !ONES", "poles & !(3 * ONES)"]),
    fault(READER, "format/plain", "A one-digit move accepts any byte as its space", &[
        "(load(line, 0)? & pattern.mask).wrapping_sub", "(load(line, 0)? & pattern.mask & !0xFF00 | 0x2000).wrapping_sub"]),
    fault(READER, "format/plain", "A longer number accepts `:` as a digit", &[
        "6 * ONES", "5 * ONES"]),
    fault(READER, "format/plain", "A move accepts the gear after the last", &[
        "driver < self.gears", "driver < self.gears + u64::from(self.gears > 0)"]),
    fault(READER, "format/plain", "It takes one move more than the count", &[
        "WINDOW as u64 - 4", "WINDOW as u64"]),
];
