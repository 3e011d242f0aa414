pub mod catalogue;
pub mod diagnose;
pub mod shrink;
pub mod simulate;
