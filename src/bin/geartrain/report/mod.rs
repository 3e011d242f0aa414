//! Findings and moves as text, pictures, JSON and tables. Every sentence is made here.

pub mod check;
pub mod class;
mod drawing;
pub mod file;
pub mod json;
pub mod screen;
pub mod terminal;
pub mod trace;
pub mod words;
