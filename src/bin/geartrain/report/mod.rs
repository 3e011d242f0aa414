pub mod check;
pub mod file;
pub mod terminal;
pub mod trace;
pub mod words;
