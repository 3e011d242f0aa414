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

use std::sync::OnceLock;

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq)]
pub enum Lang {
    English,
    Korean,
}

static OF_THE_USER: OnceLock<Lang> = OnceLock::new();

impl Lang {
    /// The language that a person reads. JSON is in English whatever this is.
    pub fn of_the_user() -> Self {
        *OF_THE_USER.get().unwrap_or(&Self::English)
    }

    /// Sets that language. It comes before the flags are parsed, since help and usage errors need it.
    pub fn choose(self) {
        OF_THE_USER.get_or_init(|| self);
    }

    pub fn of_the_locale() -> Self {
        let set = |name: &str| std::env::var(name).ok().filter(|it| !it.is_empty());
        // As in gettext, the plain locale outranks `LANGUAGE`.
        let of_messages = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
        if let Some("C" | "POSIX") = of_messages.as_deref() {
            return Self::English;
        }
        // Only on Linux does the system's own answer heed this variable.
        let locale = set("LANGUAGE")
            .or_else(sys_locale::get_locale)
            .unwrap_or_default();
        match locale.split(['-', '_', ':']).next() {
            Some("ko") => Self::Korean,
            _ => Self::English,
        }
    }
}

/// Pads text to a number of columns, of which a Hangul letter takes two.
pub fn left_aligned(text: &str, columns: usize) -> String {
    format!("{text}{:1$}", "", columns.saturating_sub(text.width()))
}

pub fn centred(text: &str, columns: usize) -> String {
    let margin = columns.saturating_sub(text.width()) / 2;
    left_aligned(&format!("{:margin$}{text}", ""), columns)
}
