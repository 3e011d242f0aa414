//! Faults to plant: the fuzz target, the file under `src`, the fault, the right code and the wrong.

const TRAIN: &str = "train_vs_oracle";
const DYN_TRAIN: &str = "dyn_train_vs_oracle";
const READER: &str = "reader";

#[rustfmt::skip]
pub const FAULTS: &[[&str; 5]] = &[
    [TRAIN, "engine/sweep", "Contacts are read after the driver turns",
        "let stops = stops(words, shape);",
        "let mut early = words.to_vec();
         early[play.driver] = shape.shifted(early[play.driver], shape.step(play.direction));
         let stops = stops(&early, shape);"],
    [TRAIN, "engine/shape", "The mask loses a bit at T = 64",
        "| wrapped) & low_bits(self.teeth)", "| wrapped) & low_bits(self.teeth.min(63))"],
    [TRAIN, "engine/shape", "One product also turns gears of 33 teeth",
        "self.teeth <= 32", "self.teeth <= 33"],
    [TRAIN, "engine/walk", "It stops after 64 gears",
        "last + 1 < words.len()", "last + 1 < words.len().min(cause.driver + 64)"],
    [TRAIN, "engine/table", "The fourth gear's shift is not applied",
        "words.iter_mut().zip(shifts(state, shape))", "words.iter_mut().take(3).zip(shifts(state, shape))"],
    [TRAIN, "engine/table", "States past 4,000 are never filled",
        "0..state_count(start.len(), shape)", "0..state_count(start.len(), shape).min(4000)"],
    [TRAIN, "score", "The 128th gear has no weight",
        "top << index)", "top << index & u128::MAX >> 1)"],
    [DYN_TRAIN, "engine/shape", "Any even T counts as a power of two",
        "if self.teeth.is_power_of_two() {\n            return sum", "if self.teeth % 2 == 0 { return sum"],
    [DYN_TRAIN, "engine/shape", "The copy for T = 8 also takes T = 9",
        "8 => work(", "8 | 9 => work("],
    [DYN_TRAIN, "engine/shape", "A left contact at tooth 63 reads tooth 62",
        "right_word >> self.mesh.left)", "right_word >> self.mesh.left.min(62))"],
    [DYN_TRAIN, "engine/blocks", "Parity is wrong across a word boundary",
        "even_lanes(block * Self::STRIDE + play.driver", "even_lanes(play.driver"],
    [DYN_TRAIN, "engine/blocks", "A full batch loses its last move",
        "&batch[..filled]", "&batch[..filled.min(BATCH - 1)]"],
    [DYN_TRAIN, "engine/blocks", "A batch cuts the driver to 16 bits",
        "batch[filled] = play;", "batch[filled] = Move::new(play.driver & 0xFFFF, play.direction);"],
    [DYN_TRAIN, "engine/planes", "The transpose skips rows that hold teeth",
        "teeth.next_power_of_two().max", "(teeth.next_power_of_two() / 2).max"],
    [DYN_TRAIN, "engine/tree", "Only the lowest level forgets a block",
        "for level in &mut self.levels {\n            let others", "for level in self.levels.iter_mut().take(1) { let others"],
    [DYN_TRAIN, "engine/tree", "Levels above the third never forget",
        "for level in &mut self.levels {\n            let others", "for level in self.levels.iter_mut().take(3) { let others"],
    [DYN_TRAIN, "engine/tree", "The top shifted level is skipped",
        "max(height + 1)", "max(height)"],
    [DYN_TRAIN, "engine/tree", "Learning ignores a block's shift",
        "shape.shifted(mask, shape.sub(0, level.shifts[child].into()))", "mask"],
    [READER, "format/plain", "A gear line accepts `2` and `3`",
        "poles & !ONES", "poles & !(3 * ONES)"],
    [READER, "format/plain", "A one-digit move accepts any byte as its space",
        "(load(line, 0)? & pattern.mask).wrapping_sub", "(load(line, 0)? & pattern.mask & !0xFF00 | 0x2000).wrapping_sub"],
    [READER, "format/plain", "A longer number accepts `:` as a digit",
        "6 * ONES", "5 * ONES"],
    [READER, "format/plain", "A move accepts the gear after the last",
        "driver < self.gears", "driver <= self.gears"],
    [READER, "format/plain", "It takes one move more than the count",
        "WINDOW as u64 - 4", "WINDOW as u64"],
];
