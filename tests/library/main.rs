//! The library, through its public API.

mod blind_spots;
mod differential;
mod fuzz_inputs;
mod properties;
mod reader;
mod refusals;
mod scenarios;
mod shrinking;
mod trains;
