//! Catches a subject's panics in silence. Shrinking repeats one hundreds of times, and libFuzzer's
//! hook would abort at the first.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`, or says where and why it panicked.
pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    if cfg!(panic = "unwind") && !thread::panicking() {
        HOOK.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |info| match CATCHING.get() {
                true => PLACE.set(info.location().map(|place| format!(" at {place}"))),
                false => earlier(info),
            }));
        });
    }
    let was_catching = CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(was_catching);

    let place = PLACE.take().unwrap_or_default();
    outcome.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied());
        format!("it panicked{place}: {}", message.unwrap_or("no message"))
    })
}
