//! Every sentence of `check`, each beside its Korean. Those of a named mistake are in its own row of
//! the [`catalogue`](crate::judge::explain::mistakes::catalogue).

mod check;
mod class;
mod findings;
mod fix;
mod notes;
mod obstacles;

pub use {check::Label, findings::Condition, fix::Instruction};
