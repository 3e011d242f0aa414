//! The library, through its public API.

mod blind_spots;
mod call_orders;
mod differential;
mod edges;
mod every_path;
mod fuzz_inputs;
mod lost_failures;
mod move_limits;
mod properties;
mod reader;
mod refusals;
mod scenarios;
mod shrinking;
mod trains;

// The fuzz target for the listed shapes is run here as a plain function, with this macro in libFuzzer's place.
extern crate self as libfuzzer_sys;

#[macro_export]
macro_rules! fuzz_target {
    (|$bytes:ident: &[u8]| $body:block) => {
        pub fn run($bytes: &[u8]) $body
    };
}

#[allow(unused_attributes, reason = "it has `no_main`")]
#[path = "../../fuzz/fuzz_targets/shapes_vs_oracle.rs"]
mod shapes_vs_oracle;
