//! The library, through its public API.

mod blind_spots;
mod call_orders;
mod differential;
mod edges;
mod fuzz_inputs;
mod lost_failures;
mod properties;
mod reader;
mod refusals;
mod scenarios;
mod shrinking;
mod trains;
