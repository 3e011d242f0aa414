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

/// This is never inlined, since its name marks where the subject's part of a backtrace ends.
#[inline(never)]
pub(super) fn with_panic_caught<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    if cfg!(panic = "unwind") && !thread::panicking() {
        HOOK.call_once(wrap_the_hook);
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

fn wrap_the_hook() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        match CATCHING.get() && can_unwind(info) {
            true => ORIGIN.set(info.location().map(Origin::at)),
            false => earlier(info),
        }
    }));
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

    fn caller(&self) -> Option<String> {
        subjects_call(&self.calls.as_ref()?.to_string())
    }
}

/// The place of the innermost call that the subject made. A build without debug information has none.
fn subjects_call(backtrace: &str) -> Option<String> {
    let backtrace = backtrace.replace('\\', "/");
    // Our hook is on top of the stack, and the subject lies between it and this function.
    let (inner, _) = backtrace.split_once("with_panic_caught")?;
    let mut places = inner.lines().filter_map(|it| it.trim().strip_prefix("at "));
    let nearest = places.find(|it| !is_in_a_library(it) && !it.contains("differential/panics"))?;
    let is_the_subjects = nearest.contains(".rs:") && !nearest.contains("differential/compare");
    is_the_subjects.then(|| nearest.trim_start_matches("./").into())
}

/// Whether a place is in the standard library or in a crate that Cargo downloaded.
fn is_in_a_library(place: &str) -> bool {
    let place = place.replace('\\', "/");
    let folders = ["library/core/", "library/alloc/", "library/std/"];
    let downloaded = ["/rustc/", "/rust/deps/", "/registry/src/"];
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_place_within_the_subject_is_named() {
        let named = |inner: &str, outer: &str| {
            subjects_call(&format!(
                "0: core::panicking::panic\n at /rustc/1/library/core/src/panicking.rs:9:5\n\
                 1: mine::turn\n {inner}\n\
                 2: geartrain::differential::panics::with_panic_caught\n\
                 3: start_thread\n {outer}"
            ))
        };
        assert_eq!(named("at ./src/lib.rs:7:9", "").unwrap(), "src/lib.rs:7:9");
        assert_eq!(named("", "at ./nptl/pthread_create.c:442:8"), None);
        assert_eq!(named("", "at ./src/main.rs:3:5"), None);
        assert_eq!(named("at ./stdlib/msort.c:64:8", ""), None);
    }
}
