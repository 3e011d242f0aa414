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
pub mod summary;
pub mod text;
mod words;

use super::check::InSavedTest;
use crate::output::error::describe;
use crate::output::lang::Lang;
use crate::problem::saved::OtherFormat;

/// Says why a solution could not be judged, or why any other command failed.
pub fn obstacle(error: &anyhow::Error, lang: Lang) -> String {
    let cause = if let Some(obstacle) = error.downcast_ref() {
        lang.obstacle(obstacle)
    } else if let Some(held) = error.downcast_ref() {
        lang.no_solution(held)
    } else if let Some(cannot_start) = error.downcast_ref() {
        lang.cannot_start(cannot_start)
    } else if let Some(&OtherFormat { found, judged_as }) = error.downcast_ref() {
        lang.other_format(found, judged_as)
    } else {
        describe(error, lang)
    };
    match error.downcast_ref() {
        Some(InSavedTest(path)) => lang.in_saved_test(path, &cause),
        None => cause,
    }
}
