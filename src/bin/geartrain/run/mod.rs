pub mod java;
pub mod judge;
pub mod process;
pub mod program;
