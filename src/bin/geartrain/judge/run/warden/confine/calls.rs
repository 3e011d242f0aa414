//! The system calls that a confined program may make. Any other fails with "Permission denied", so
//! a call that a later kernel adds is refused too.
//!
//! What is left out matters most: sockets, links, a file's mode, owner and times, and all that acts
//! on another process or on the machine.

use std::collections::BTreeMap;

use nix::libc::{self, c_int};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    TargetArch,
};

macro_rules! numbers {
    ($($name:ident)*) => { &[$(libc::$name),*] };
}

/// These act on the caller alone, on a descriptor that it holds, or on a path that Landlock checks.
const HARMLESS: &[i64] = numbers! {
    SYS_read SYS_write SYS_readv SYS_writev SYS_pread64 SYS_pwrite64 SYS_preadv SYS_pwritev
    SYS_preadv2 SYS_pwritev2 SYS_lseek SYS_close SYS_close_range SYS_dup SYS_dup2 SYS_dup3 SYS_pipe
    SYS_pipe2 SYS_ftruncate SYS_fallocate SYS_fadvise64 SYS_fsync SYS_fdatasync SYS_flock
    SYS_sendfile SYS_splice SYS_copy_file_range SYS_memfd_create

    SYS_creat SYS_mkdir SYS_mkdirat SYS_rmdir SYS_unlink SYS_unlinkat SYS_rename SYS_renameat
    SYS_renameat2 SYS_getdents SYS_getdents64 SYS_getcwd SYS_chdir SYS_fchdir SYS_umask SYS_stat
    SYS_fstat SYS_lstat SYS_newfstatat SYS_statx SYS_statfs SYS_fstatfs SYS_access SYS_faccessat
    SYS_faccessat2 SYS_readlink SYS_readlinkat

    SYS_poll SYS_ppoll SYS_select SYS_pselect6 SYS_epoll_create SYS_epoll_create1 SYS_epoll_ctl
    SYS_epoll_wait SYS_epoll_pwait SYS_epoll_pwait2 SYS_eventfd SYS_eventfd2 SYS_sendto SYS_recvfrom
    SYS_sendmsg SYS_recvmsg SYS_shutdown SYS_getsockname SYS_getpeername SYS_getsockopt
    SYS_setsockopt

    SYS_brk SYS_mmap SYS_munmap SYS_mremap SYS_mprotect SYS_madvise SYS_msync SYS_mincore
    SYS_membarrier SYS_pkey_alloc SYS_pkey_free SYS_pkey_mprotect SYS_get_mempolicy

    SYS_clone SYS_clone3 SYS_fork SYS_vfork SYS_execve SYS_execveat SYS_wait4 SYS_waitid SYS_exit
    SYS_exit_group SYS_setpgid SYS_setsid SYS_futex SYS_futex_waitv SYS_set_robust_list SYS_rseq
    SYS_set_tid_address SYS_arch_prctl SYS_prctl SYS_personality SYS_sched_yield SYS_setrlimit

    SYS_rt_sigaction SYS_rt_sigprocmask SYS_rt_sigreturn SYS_rt_sigpending SYS_rt_sigsuspend
    SYS_rt_sigtimedwait SYS_sigaltstack SYS_restart_syscall SYS_pause SYS_alarm SYS_getitimer
    SYS_setitimer SYS_timer_create SYS_timer_settime SYS_timer_delete SYS_timerfd_create
    SYS_timerfd_settime SYS_nanosleep SYS_clock_nanosleep

    SYS_clock_gettime SYS_clock_getres SYS_gettimeofday SYS_time SYS_times SYS_getrusage
    SYS_getrlimit SYS_getrandom SYS_getpid SYS_gettid SYS_getppid SYS_getpgrp SYS_getpgid SYS_getsid
    SYS_getuid SYS_geteuid SYS_getresuid SYS_getgid SYS_getegid SYS_getresgid SYS_getgroups
    SYS_capget SYS_getpriority SYS_getcpu SYS_uname SYS_sysinfo SYS_sched_getaffinity
    SYS_sched_getparam SYS_sched_getscheduler SYS_sched_get_priority_min SYS_sched_get_priority_max
};

/// The requests that only ask about a descriptor, or set its flags.
const HARMLESS_IOCTLS: &[libc::Ioctl] =
    numbers! { TCGETS TCGETS2 TIOCGWINSZ FIONREAD FIONBIO FIOCLEX FIONCLEX };

/// A call is matched if any one of its rules holds, or if it has none.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Confines the calling thread. `guards_signals` tells that Landlock, since Linux 6.12, lets a
/// signal reach only what this thread starts. Without that, no signal may be sent at all. None
/// may ever be sent to the `spared_thread`.
pub fn restrict(guards_signals: bool, spared_thread: c_int) -> anyhow::Result<()> {
    let mut allowed: Rules = HARMLESS.iter().map(|&call| (call, Vec::new())).collect();
    let mut allow = |call: i64, conditions: &[(u8, SeccompCmpOp, c_int)]| {
        rule(conditions).map(|rule| allowed.entry(call).or_default().push(rule))
    };
    // Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    for (call, flags) in [(libc::SYS_open, 1), (libc::SYS_openat, 2)] {
        allow(call, &[(flags, MaskedEq(libc::O_TRUNC as u64), 0)])?;
        for mode in [libc::O_WRONLY, libc::O_RDWR] {
            allow(call, &[(flags, MaskedEq(libc::O_ACCMODE as u64), mode)])?;
        }
    }
    for &request in HARMLESS_IOCTLS {
        allow(libc::SYS_ioctl, &[(1, Eq, request as c_int)])?;
    }
    // The owner of a descriptor is sent signals.
    const F_SETOWN_EX: c_int = 15;
    allow(
        libc::SYS_fcntl,
        &[(1, Ne, libc::F_SETOWN), (1, Ne, F_SETOWN_EX)],
    )?;
    allow(libc::SYS_prlimit64, &[(0, Eq, 0)])?;
    // Runtimes use these pairs as pipes. One for datagrams could also send to any named socket.
    for kind in [libc::SOCK_STREAM, libc::SOCK_SEQPACKET] {
        allow(
            libc::SYS_socketpair,
            &[(0, Eq, libc::AF_UNIX), (1, MaskedEq(0xF), kind)],
        )?;
    }

    if guards_signals {
        for (call, target) in [
            (libc::SYS_kill, 0),
            (libc::SYS_tkill, 0),
            (libc::SYS_tgkill, 1),
        ] {
            allow(call, &[(target, Ne, spared_thread)])?;
        }
    } else {
        // If `abort` is refused its signal, it ends the program as a bad access to memory would.
        let abort = [(libc::SYS_tgkill, vec![rule(&[(2, Eq, libc::SIGABRT)])?])];
        apply(
            abort.into(),
            SeccompAction::KillProcess,
            SeccompAction::Allow,
        )?;
    }
    apply(
        allowed,
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EACCES as u32),
    )
}

/// Each condition compares the argument at an index with a value.
fn rule(conditions: &[(u8, SeccompCmpOp, c_int)]) -> anyhow::Result<SeccompRule> {
    let conditions = conditions
        .iter()
        .cloned()
        .map(|(index, comparison, value)| {
            SeccompCondition::new(
                index,
                SeccompCmpArgLen::Dword,
                comparison,
                u64::from(value as u32),
            )
        });
    Ok(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?)
}

fn apply(rules: Rules, if_matched: SeccompAction, otherwise: SeccompAction) -> anyhow::Result<()> {
    let filter = SeccompFilter::new(rules, otherwise, if_matched, TargetArch::x86_64)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
