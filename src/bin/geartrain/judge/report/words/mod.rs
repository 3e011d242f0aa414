//! Every sentence of `check`, each beside its Korean.

mod check;
mod class;
mod findings;
mod fix;
mod mistakes;
mod notes;
mod obstacles;

pub use {check::Label, findings::Condition, fix::Instruction};
