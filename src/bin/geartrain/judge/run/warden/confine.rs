//! Has the kernel keep a program from changing any file outside one folder. Only Linux can, by
//! Landlock.

use std::io;
use std::path::Path;

/// Whether this kernel can confine a program. The variable lets a test see what happens elsewhere.
pub fn can_confine() -> bool {
    std::env::var_os("GEARTRAIN_NO_LANDLOCK").is_none() && within(Path::new("/"), || Ok(())).is_ok()
}

/// Calls `spawn` on a confined thread, whose children are confined too. The warden itself stays
/// free, since it may have to remove the whole scratch folder.
#[cfg(target_os = "linux")]
pub fn within<T: Send>(
    folder: &Path,
    spawn: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    use landlock::{
        ABI, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
        path_beneath_rules,
    };

    // Before this version, which came with Linux 6.2, any file could still be truncated.
    let changes = AccessFs::from_write(ABI::V3);
    let confine = || {
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(changes)?
            .create()?
            .add_rules(path_beneath_rules(
                [folder, Path::new("/dev/null")],
                changes,
            ))?
            .restrict_self()
    };
    std::thread::scope(|scope| {
        let confined = scope.spawn(|| confine().map_err(io::Error::other).and_then(|_| spawn()));
        confined.join().expect("starting a process does not panic")
    })
}

#[cfg(not(target_os = "linux"))]
pub fn within<T>(_: &Path, _: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    Err(io::ErrorKind::Unsupported.into())
}
