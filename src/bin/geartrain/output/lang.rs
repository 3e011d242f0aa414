//! The two languages that geartrain speaks. The Korean is model-written.

/// Turns a table of messages into methods of [`Lang`]. Each row has its English beside its Korean, so
/// a missing translation, a missing case or a wrong name in braces does not compile.
///
/// ```text
/// messages! { lang;
///     gear(index: usize) { "gear {number}" / "{number}번" where number = index + 1 }
///     role(role: Role) match role {
///         Role::Driver => "driver" / "시작";
///         Role::Still => "still" / "정지";
///     }
/// }
/// ```
macro_rules! messages {
    ($lang:ident; $(
        $(#[$doc:meta])*
        $name:ident($($argument:ident: $type:ty),*) $(match $subject:tt)? { $($rows:tt)* }
    )*) => {
        impl Lang {$(
            $(#[$doc])*
            #[allow(unused_parens, reason = "a longer subject needs them to be one token")]
            pub fn $name(self, $($argument: $type),*) -> String {
                let $lang = self;
                messages!(@rows $lang $(match $subject)? { $($rows)* })
            }
        )*}
    };
    (@rows $lang:ident match $subject:tt { $(
        $case:pat $(if $guard:expr)? => $english:literal / $korean:literal
        $(where $($name:tt = $value:expr),+)?;
    )* }) => {
        match $subject {$(
            $case $(if $guard)? => {
                messages!(@rows $lang { $english / $korean $(where $($name = $value),+)? })
            }
        )*}
    };
    (@rows $lang:ident { $english:literal / $korean:literal $(where $($name:tt = $value:expr),+)? }) => {{
        $($(let $name = $value;)+)?
        match $lang {
            Lang::English => format!($english),
            Lang::Korean => format!($korean),
        }
    }};
}

pub(crate) use messages;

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
