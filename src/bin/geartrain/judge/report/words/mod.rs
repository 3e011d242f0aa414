//! Every sentence of `check`, each beside its Korean.

mod check;
mod findings;
mod mistakes;

pub use check::Label;
