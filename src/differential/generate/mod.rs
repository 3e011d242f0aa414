//! Test cases from a fuzzer's bytes or from quickcheck's randomness. Both become [`draws`], so
//! there is one generator.

mod draws;
mod scenarios;

#[cfg(feature = "arbitrary")]
mod for_arbitrary;
#[cfg(feature = "quickcheck")]
mod for_quickcheck;
#[cfg(feature = "arbitrary")]
mod shapes;
#[cfg(feature = "arbitrary")]
mod texts;

#[cfg(feature = "arbitrary")]
pub use {shapes::check_any_train, texts::check_any_text};
