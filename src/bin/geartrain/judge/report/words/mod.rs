//! Every sentence of `check`, each beside its Korean.

mod check;
mod findings;
mod mistakes;
mod notes;
mod obstacles;

pub use check::Label;
