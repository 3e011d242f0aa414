//! The two languages that geartrain speaks. Each sentence stands beside its Korean, and `say!` takes
//! both, so a missing translation does not compile. The Korean is model-written.

macro_rules! say {
    ($lang:expr, $english:literal, $korean:literal $(,)?) => {
        match $lang {
            Lang::English => format!($english),
            Lang::Korean => format!($korean),
        }
    };
}

pub(crate) use say;

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq)]
pub enum Lang {
    English,
    Korean,
}

/// Pads text to a number of columns, of which a Hangul letter takes two.
pub fn left_aligned(text: &str, columns: usize) -> String {
    format!("{text}{:1$}", "", columns.saturating_sub(text.width()))
}

pub fn centred(text: &str, columns: usize) -> String {
    let margin = columns.saturating_sub(text.width()) / 2;
    left_aligned(&format!("{:margin$}{text}", ""), columns)
}
