//! Runs a solution as its judge would: a test goes in, and a verdict comes out.
//!
//! A [`source`] is built by a [`toolchain`], following the recipe of its language in [`languages`].
//! The result is an [`executable`], which runs each test in a [`workspace`] of its own, under a
//! [`warden`] that enforces the [`limits`] and the [`access`] that it has. The [`runner`] hands it the
//! tests on all cores, and gives back a [`trial`] for each.

pub mod access;
pub mod executable;
mod health;
pub mod imports;
pub mod languages;
pub mod limits;
mod obstacle;
mod record;
pub mod runner;
mod setup;
pub mod shortage;
pub mod source;
mod station;
mod tool;
pub mod toolchain;
pub mod trial;
pub mod warden;
pub mod workspace;

pub use health::Symptom;
pub use obstacle::Obstacle;
pub use record::{Crash, Ending, Resource, Run};
pub use setup::{Files, NamedFile, Setup};
