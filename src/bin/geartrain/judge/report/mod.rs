//! Puts what a check found into words. One solution is shown as [`text`] or [`json`], and many as
//! the rows of a [`class`] or in [`csv`]. All take their sentences on the [`cause`] from one place, and every
//! sentence stands beside its Korean in [`words`].

mod cause;
pub mod class;
pub mod csv;
mod drawing;
mod excerpt;
mod fix;
pub mod json;
pub mod screen;
pub mod text;
mod words;

use crate::output::lang::Lang;

/// Says why a solution could not be judged.
pub fn obstacle(error: &anyhow::Error, lang: Lang) -> String {
    let known = error.downcast_ref().map(|obstacle| lang.obstacle(obstacle));
    let known = known.or(error.downcast_ref().map(|held| lang.no_solution(held)));
    known.unwrap_or_else(|| format!("{error:#}"))
}
