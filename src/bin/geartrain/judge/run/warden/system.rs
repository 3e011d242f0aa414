//! What each platform can tell of a process, and do to it. A function gives `None` on a platform
//! that cannot tell.

use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

#[cfg(unix)]
use nix::sys::resource::{Resource, getrlimit, setrlimit};
#[cfg(unix)]
use nix::sys::signal::Signal;
#[cfg(target_os = "linux")]
use nix::sys::wait::WaitPidFlag;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::judge::run::{Crash, Ending};

#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

pub fn prepare_warden() {
    #[cfg(target_os = "linux")]
    {
        // A name of its own keeps `killall geartrain` from killing the warden along with geartrain.
        let _ = nix::sys::prctl::set_name(c"gear-warden");
        // A descriptor that the user's shell left open would be inherited by every program.
        let open = std::fs::read_dir("/proc/self/fd")
            .into_iter()
            .flatten()
            .flatten();
        let open: Vec<i32> = open
            .filter_map(|it| it.file_name().to_str()?.parse().ok())
            .collect();
        for descriptor in open.into_iter().filter(|&it| it > 2) {
            let _ = nix::unistd::close(descriptor);
        }
        // Orphans then become the warden's children, so that it can reap them.
        let _ = nix::sys::prctl::set_child_subreaper(true);
        // This closes the warden's own part of `/proc` to every program but one of root's.
        let _ = nix::sys::prctl::set_dumpable(false);
    }
}

/// Waits a few milliseconds, or until a child ends.
#[cfg(unix)]
pub fn pause() {
    use std::io::Read;
    use std::os::unix::net::UnixStream;
    use std::sync::LazyLock;

    static ALARM: LazyLock<io::Result<UnixStream>> = LazyLock::new(|| {
        let (alarm, bell) = UnixStream::pair()?;
        alarm.set_read_timeout(Some(Duration::from_millis(2)))?;
        signal_hook::low_level::pipe::register(Signal::SIGCHLD as i32, bell)?;
        Ok(alarm)
    });
    match ALARM.as_ref() {
        Ok(mut alarm) => drop(alarm.read(&mut [0; 16])),
        Err(_) => std::thread::sleep(Duration::from_millis(1)),
    }
}

#[cfg(not(unix))]
pub fn pause() {
    std::thread::sleep(Duration::from_millis(1));
}

/// Lets [`kill_group`] kill all that the command starts. It joins the `group`, or else founds its own.
#[cfg(unix)]
pub fn group_together(command: &mut CommandWrap, group: Option<u32>) {
    use process_wrap::std::ProcessGroup;
    command.wrap(group.map_or_else(ProcessGroup::leader, ProcessGroup::attach_to));
}

#[cfg(not(unix))]
pub fn group_together(command: &mut CommandWrap, _: Option<u32>) {
    use process_wrap::std::{JobObject, KillOnDrop};
    command.wrap(KillOnDrop).wrap(JobObject);
}

/// The killing fails only when nothing is left to kill.
#[cfg(unix)]
pub fn kill_group(_: &mut dyn ChildWrapper, group: u32) {
    let _ = nix::sys::signal::killpg(nix::unistd::Pid::from_raw(group as i32), Signal::SIGKILL);
}

#[cfg(not(unix))]
pub fn kill_group(child: &mut dyn ChildWrapper, _: u32) {
    let _ = child.start_kill();
}

/// These flags ask about orphans without blocking. Orphans go to the main thread, while a group's leader,
/// which must stay, is the child of another thread.
#[cfg(target_os = "linux")]
const ORPHANS: WaitPidFlag = WaitPidFlag::WNOHANG
    .union(WaitPidFlag::__WNOTHREAD)
    .union(WaitPidFlag::__WALL);

/// Waits for all that was killed in a group. Each would otherwise count against the user's limit on
/// processes until `init` reaped it, which in a container may be never.
#[cfg(target_os = "linux")]
pub fn reap_group(group: u32) {
    use nix::sys::wait::{WaitStatus, waitpid};

    /// A program that is not confined can start one that we may not kill.
    const LONGEST_WAIT: Duration = Duration::from_secs(2);

    let members = nix::unistd::Pid::from_raw(-(group as i32));
    let start = std::time::Instant::now();
    loop {
        match waitpid(members, Some(ORPHANS)) {
            Ok(WaitStatus::StillAlive) if start.elapsed() < LONGEST_WAIT => pause(),
            Ok(WaitStatus::StillAlive) | Err(nix::Error::ECHILD) => return,
            _ => {}
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn reap_group(_: u32) {}

/// Whether a program that has ended left any process behind in its group.
#[cfg(target_os = "linux")]
pub fn has_orphans(group: u32) -> bool {
    use nix::sys::wait::{Id, waitid};

    let members = Id::PGid(nix::unistd::Pid::from_raw(group as i32));
    let only_look = WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT;
    waitid(members, ORPHANS | only_look).is_ok()
}

#[cfg(not(target_os = "linux"))]
pub fn has_orphans(_: u32) -> bool {
    false
}

/// Lets the next child inherit both ends, and gives their numbers with a comma between them.
#[cfg(unix)]
pub fn pass_on(input: &PipeReader, output: &PipeWriter) -> io::Result<String> {
    use nix::fcntl::{FcntlArg, FdFlag, fcntl};
    use std::os::fd::{AsFd, AsRawFd};

    for end in [input.as_fd(), output.as_fd()] {
        fcntl(end, FcntlArg::F_SETFD(FdFlag::empty()))?;
    }
    Ok(format!("{},{}", input.as_raw_fd(), output.as_raw_fd()))
}

#[cfg(not(unix))]
pub fn pass_on(_: &PipeReader, _: &PipeWriter) -> io::Result<String> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Children inherit the warden's own limits.
#[cfg(unix)]
pub fn limit_children(stack: u64, file_size: u64) -> io::Result<()> {
    for (resource, wanted) in [
        (Resource::RLIMIT_STACK, stack),
        (Resource::RLIMIT_FSIZE, file_size),
        (Resource::RLIMIT_CORE, 0),
    ] {
        let (_, most) = getrlimit(resource)?;
        setrlimit(resource, most.min(wanted as _), most)?;
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn limit_children(_: u64, _: u64) -> io::Result<()> {
    Ok(())
}

/// The time of all the children that have ended, and the memory of the largest.
#[cfg(target_os = "linux")]
pub fn children() -> Option<Usage> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let micros = (usage.user_time() + usage.system_time()).num_microseconds();
    Some(Usage {
        cpu: Duration::from_micros(micros as u64),
        memory: usage.max_rss() as u64 * 1024,
    })
}

/// The processes of a group. Asking for a process's group costs far less than reading its `stat`, and
/// every process of the machine must be asked.
#[cfg(target_os = "linux")]
fn members(group: u32) -> impl Iterator<Item = procfs::process::Process> {
    use nix::unistd::{Pid, getpgid};

    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = entries.filter_map(|it| it.file_name().to_str()?.parse().ok());
    let group = Pid::from_raw(group as i32);
    all.filter(move |&pid| getpgid(Some(Pid::from_raw(pid))) == Ok(group))
        .filter_map(|pid| procfs::process::Process::new(pid).ok())
}

/// What a process group has used since its `first` process started, and whether any of its threads wants
/// a processor. What an earlier program left in the group is dead, and does not count.
#[cfg(target_os = "linux")]
pub fn group_usage(group: u32, first: u32) -> Option<(Usage, bool)> {
    let first = procfs::process::Process::new(first as i32).ok()?;
    let start = first.stat().ok()?.starttime;
    let mut usage = Usage::default();
    let mut is_awake = false;
    for process in members(group) {
        let Ok(stat) = process.stat() else { continue };
        if stat.starttime < start {
            continue;
        }
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        usage.cpu += Duration::from_secs(ticks) / procfs::ticks_per_second() as u32;
        usage.memory += stat.rss * procfs::page_size();
        let mut threads = process.tasks().into_iter().flatten().flatten();
        is_awake |= threads.any(|thread| thread.stat().is_ok_and(|stat| "RD".contains(stat.state)));
    }
    Some((usage, is_awake))
}

/// How many processes a group has, and how many threads.
#[cfg(target_os = "linux")]
pub fn group_size(group: u32) -> (usize, usize) {
    let stats = members(group).filter_map(|it| it.stat().ok());
    let threads = Vec::from_iter(stats.map(|it| it.num_threads as usize));
    (threads.len(), threads.iter().sum())
}

#[cfg(not(target_os = "linux"))]
pub fn group_size(_: u32) -> (usize, usize) {
    (1, 1)
}

/// The bytes that this user may still write on a folder's disk.
#[cfg(unix)]
pub fn free_bytes(folder: &Path) -> Option<u64> {
    // Some disks give no size at all.
    let disk = nix::sys::statvfs::statvfs(folder)
        .ok()
        .filter(|it| it.blocks() > 0)?;
    let is_root = nix::unistd::geteuid().is_root();
    let blocks = if is_root {
        disk.blocks_free()
    } else {
        disk.blocks_available()
    };
    (u128::from(blocks) * u128::from(disk.fragment_size()))
        .try_into()
        .ok()
}

#[cfg(not(unix))]
pub fn free_bytes(_: &Path) -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn children() -> Option<Usage> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn group_usage(_: u32, _: u32) -> Option<(Usage, bool)> {
    None
}

pub fn ending(status: ExitStatus) -> Ending {
    #[cfg(unix)]
    use std::os::unix::process::ExitStatusExt;

    // Before Linux 6.12 a confined `abort` ends with SIGSYS, and a report must not depend on the kernel.
    #[cfg(unix)]
    let status = match status.signal().map(Signal::try_from) {
        Some(Ok(Signal::SIGSYS | Signal::SIGABRT)) => ExitStatus::from_raw(Signal::SIGABRT as i32),
        _ => status,
    };
    #[cfg(unix)]
    let kind = match status.signal().map(Signal::try_from) {
        None => Crash::ExitCode,
        Some(Ok(Signal::SIGXFSZ)) => return Ending::TooMuchOutput,
        Some(Ok(Signal::SIGSEGV | Signal::SIGBUS)) => Crash::BadAccess,
        Some(Ok(Signal::SIGKILL)) => Crash::Killed,
        Some(Ok(Signal::SIGFPE)) => Crash::DivisionByZero,
        Some(_) => Crash::Other,
    };
    #[cfg(not(unix))]
    let kind = match status.code().unwrap_or_default() as u32 {
        0xC000_0005 => Crash::BadAccess,
        0xC000_00FD => Crash::StackOverflow,
        0xC000_0094 => Crash::DivisionByZero,
        0xC000_0000..0xD000_0000 => Crash::Other,
        _ => Crash::ExitCode,
    };
    match status.success() {
        true => Ending::Clean,
        false => Ending::Failed {
            status: status.to_string(),
            kind,
        },
    }
}
