//! Catches a subject's panics in silence. Shrinking repeats one hundreds of times, and libFuzzer's
//! hook would abort at the first.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, Location, PanicHookInfo};
use std::sync::Once;
use std::{fmt, thread};

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static ORIGIN: Cell<Option<Origin>> = const { Cell::new(None) };
}

pub(super) struct Panic {
    message: String,
    origin: Option<Origin>,
}

struct Origin {
    place: String,
    /// The calls are captured only where the place is not in the subject's own code.
    calls: Option<Backtrace>,
}

pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    if cfg!(panic = "unwind") && !thread::panicking() {
        HOOK.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                match CATCHING.get() && can_unwind(info) {
                    true => ORIGIN.set(info.location().map(Origin::at)),
                    false => earlier(info),
                }
            }));
        });
    }
    let was_catching = CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(was_catching);

    let origin = ORIGIN.take();
    outcome.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied());
        let message = message.unwrap_or("no message").into();
        Panic { message, origin }
    })
}

/// A panic that cannot unwind ends the process, so it must be printed at once. A failed check in
/// `get_unchecked` is one. Stable Rust tells this only through `Debug`.
fn can_unwind(info: &PanicHookInfo<'_>) -> bool {
    !format!("{info:?}").contains("can_unwind: false")
}

impl Origin {
    fn at(location: &Location<'_>) -> Self {
        let place = location.to_string();
        let calls = is_in_a_library(&place).then(Backtrace::force_capture);
        Self { place, calls }
    }

    /// The innermost call outside the libraries. A build without debug information has none.
    fn caller(&self) -> Option<String> {
        let calls = self.calls.as_ref()?.to_string().replace('\\', "/");
        let mut places = calls.lines().filter_map(|it| it.trim().strip_prefix("at "));
        // Our hook is on top of the stack, and the subject lies between it and our comparison.
        let nearest =
            places.find(|it| !is_in_a_library(it) && !it.contains("differential/panics"))?;
        (!nearest.contains("differential/compare")).then(|| nearest.trim_start_matches("./").into())
    }
}

/// Whether a place is in the standard library or in a crate that Cargo downloaded.
fn is_in_a_library(place: &str) -> bool {
    let place = place.replace('\\', "/");
    let folders = ["library/core/", "library/alloc/", "library/std/"];
    let downloaded = ["/rust/deps/", "/registry/src/"];
    let mut all = folders.iter().chain(&downloaded);
    all.any(|folder| place.contains(folder))
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = &self.message;
        match self.origin.as_ref().map(|it| (&it.place, it.caller())) {
            Some((place, Some(caller))) => {
                write!(f, "it panicked in a call at {caller}: {message} ({place})")
            }
            Some((place, None)) => write!(f, "it panicked at {place}: {message}"),
            None => write!(f, "it panicked: {message}"),
        }
    }
}
