pub mod check;
pub mod terminal;
pub mod trace;
