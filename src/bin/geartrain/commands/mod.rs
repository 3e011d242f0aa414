pub mod check;
pub mod flags;
pub mod generate;
pub mod input;
pub mod solve;
pub mod trace;
