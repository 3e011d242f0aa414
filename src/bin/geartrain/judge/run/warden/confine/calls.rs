//! The system calls that a confined program may make. Any other fails with "Permission denied", so
//! a call that a later kernel adds is refused too.
//!
//! So a program cannot open a socket, make a link, change a file's mode, owner or times, leave its
//! process group or its namespaces, or act on another process or on the machine.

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
    SYS_preadv2 SYS_pwritev2 SYS_lseek SYS_close SYS_close_range SYS_dup SYS_dup3 SYS_pipe2
    SYS_ftruncate SYS_fallocate SYS_fsync SYS_fdatasync SYS_flock SYS_splice SYS_copy_file_range
    SYS_memfd_create

    SYS_mkdirat SYS_unlinkat SYS_renameat2 SYS_getdents64 SYS_getcwd SYS_chdir SYS_fchdir SYS_umask
    SYS_fstat SYS_newfstatat SYS_statx SYS_statfs SYS_fstatfs SYS_faccessat SYS_faccessat2
    SYS_readlinkat

    SYS_ppoll SYS_pselect6 SYS_epoll_create1 SYS_epoll_ctl SYS_epoll_pwait SYS_epoll_pwait2
    SYS_eventfd2 SYS_sendto SYS_recvfrom SYS_sendmsg SYS_recvmsg SYS_shutdown SYS_getsockname
    SYS_getpeername SYS_getsockopt SYS_setsockopt

    SYS_brk SYS_mmap SYS_munmap SYS_mremap SYS_mprotect SYS_madvise SYS_msync SYS_mincore
    SYS_membarrier SYS_pkey_alloc SYS_pkey_free SYS_pkey_mprotect SYS_get_mempolicy

    SYS_execve SYS_execveat SYS_wait4 SYS_waitid SYS_exit SYS_exit_group
    SYS_futex SYS_futex_waitv SYS_set_robust_list SYS_rseq SYS_set_tid_address SYS_prctl
    SYS_personality SYS_sched_yield

    SYS_rt_sigaction SYS_rt_sigprocmask SYS_rt_sigreturn SYS_rt_sigpending SYS_rt_sigsuspend
    SYS_rt_sigtimedwait SYS_sigaltstack SYS_restart_syscall SYS_getitimer SYS_setitimer
    SYS_timer_create SYS_timer_settime SYS_timer_delete SYS_timerfd_create SYS_timerfd_settime
    SYS_nanosleep SYS_clock_nanosleep

    SYS_clock_gettime SYS_clock_getres SYS_gettimeofday SYS_times SYS_getrusage SYS_getrandom
    SYS_getpid SYS_gettid SYS_getppid SYS_getpgid SYS_getsid SYS_getuid SYS_geteuid SYS_getresuid
    SYS_getgid SYS_getegid SYS_getresgid SYS_getgroups SYS_capget SYS_getpriority SYS_getcpu
    SYS_uname SYS_sysinfo SYS_sched_getaffinity SYS_sched_getparam SYS_sched_getscheduler
    SYS_sched_get_priority_min SYS_sched_get_priority_max
};

/// ARM has only the newer forms of these, or numbers them where the libc crate has no name.
#[cfg(target_arch = "x86_64")]
const HARMLESS_HERE: &[i64] = numbers! {
    SYS_dup2 SYS_pipe SYS_fadvise64 SYS_sendfile SYS_creat SYS_mkdir SYS_rmdir SYS_unlink SYS_rename
    SYS_renameat SYS_getdents SYS_stat SYS_lstat SYS_access SYS_readlink SYS_poll SYS_select
    SYS_epoll_create SYS_epoll_wait SYS_eventfd SYS_fork SYS_vfork SYS_arch_prctl SYS_pause
    SYS_alarm SYS_time SYS_getrlimit SYS_getpgrp
};
/// These are `renameat`, `sendfile`, `getrlimit` and `fadvise64`.
#[cfg(target_arch = "aarch64")]
const HARMLESS_HERE: &[i64] = &[38, 71, 163, 223];

/// Each call that opens a file, with the index of its flags among its arguments.
const OPENERS: &[(i64, u8)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
    (libc::SYS_openat, 2),
];

/// The requests that only ask about a descriptor, or set its flags.
const HARMLESS_IOCTLS: &[libc::Ioctl] =
    numbers! { TCGETS TCGETS2 TIOCGWINSZ FIONREAD FIONBIO FIOCLEX FIONCLEX };

/// What differs from one program to another.
pub struct Limits {
    /// The one process group that it may join.
    pub group: c_int,
    pub signals: Signals,
}

/// Whom a program may send a signal to.
pub enum Signals {
    /// Landlock keeps signals among the confined, and this thread is spared too.
    ToAllBut(c_int),
    /// It may signal this process, which is itself.
    OnlyTo(c_int),
    ToNobody,
}

/// The index of an argument, and how it must compare with a value.
type Condition = (u8, SeccompCmpOp, c_int);

/// A call matches if all the conditions of any one of its rules hold, or if it has no rule.
#[derive(Default)]
struct Rules(BTreeMap<i64, Vec<SeccompRule>>);

/// Confines the calling thread.
pub fn restrict(limits: &Limits) -> anyhow::Result<()> {
    let harmless = HARMLESS.iter().chain(HARMLESS_HERE);
    let mut allowed = Rules(harmless.map(|&call| (call, Vec::new())).collect());

    // Before Linux 6.2, Landlock takes `O_RDONLY | O_TRUNC` for reading, though it empties the file. So
    // a file is opened either without `O_TRUNC`, or for writing.
    for &(call, flags) in OPENERS {
        allowed.add(call, &[(flags, MaskedEq(libc::O_TRUNC as u64), 0)])?;
        for mode in [libc::O_WRONLY, libc::O_RDWR] {
            allowed.add(call, &[(flags, MaskedEq(libc::O_ACCMODE as u64), mode)])?;
        }
    }
    for &request in HARMLESS_IOCTLS {
        allowed.add(libc::SYS_ioctl, &[(1, Eq, request as c_int)])?;
    }
    // A child in a new namespace could outlive the check, and one with another parent would not be reaped.
    let escapes = libc::CLONE_NEWNS
        | libc::CLONE_NEWCGROUP
        | libc::CLONE_NEWUTS
        | libc::CLONE_NEWIPC
        | libc::CLONE_NEWUSER
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWNET
        | libc::CLONE_PARENT;
    allowed.add(libc::SYS_clone, &[(0, MaskedEq(escapes as u64), 0)])?;
    // A filter cannot read the flags of `clone3`. glibc falls back to `clone` only if it seems not to exist,
    // so an earlier filter says that, and the main one lets it be.
    let absent = Rules([(libc::SYS_clone3, Vec::new())].into());
    absent.apply(
        SeccompAction::Errno(libc::ENOSYS as u32),
        SeccompAction::Allow,
    )?;
    allowed.0.insert(libc::SYS_clone3, Vec::new());

    // The kernel signals the process that owns a descriptor, so a program may not name an owner.
    const F_SETOWN_EX: c_int = 15;
    allowed.add(
        libc::SYS_fcntl,
        &[(1, Ne, libc::F_SETOWN), (1, Ne, F_SETOWN_EX)],
    )?;
    // Runtimes use these pairs as pipes. A pair for datagrams could also send to any named socket.
    for kind in [libc::SOCK_STREAM, libc::SOCK_SEQPACKET] {
        allowed.add(
            libc::SYS_socketpair,
            &[(0, Eq, libc::AF_UNIX), (1, MaskedEq(0xF), kind)],
        )?;
    }
    // A new program joins its group under this filter, and can then only join the same group again.
    allowed.add(libc::SYS_setpgid, &[(0, Eq, 0), (1, Eq, limits.group)])?;

    // A program may read any limit of its own, and set any but that on the size of a file.
    let file_size = libc::RLIMIT_FSIZE as c_int;
    allowed.add(libc::SYS_prlimit64, &[(0, Eq, 0), (1, Ne, file_size)])?;
    let is_null = |index: u8| SeccompCondition::new(index, SeccompCmpArgLen::Qword, Eq, 0);
    let only_reads = SeccompRule::new(vec![is_null(0)?, is_null(2)?])?;
    allowed
        .0
        .entry(libc::SYS_prlimit64)
        .or_default()
        .push(only_reads);

    match limits.signals {
        Signals::ToAllBut(thread) => {
            for (call, target) in [
                (libc::SYS_kill, 0),
                (libc::SYS_tkill, 0),
                (libc::SYS_tgkill, 1),
            ] {
                allowed.add(call, &[(target, Ne, thread)])?;
            }
        }
        Signals::OnlyTo(process) => {
            allowed.add(libc::SYS_kill, &[(0, Eq, process)])?;
            allowed.add(libc::SYS_tgkill, &[(0, Eq, process)])?;
        }
        Signals::ToNobody => {
            // A refused `abort` would end as a bad access to memory. This ends it with SIGSYS, which
            // nothing else does, so the warden can report it as the `abort` that it was.
            let mut abort = Rules::default();
            abort.add(libc::SYS_tgkill, &[(2, Eq, libc::SIGABRT)])?;
            abort.apply(SeccompAction::KillProcess, SeccompAction::Allow)?;
        }
    }
    allowed.apply(
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EACCES as u32),
    )
}

impl Rules {
    fn add(&mut self, call: i64, conditions: &[Condition]) -> anyhow::Result<()> {
        let mut all = Vec::new();
        for (index, comparison, value) in conditions.iter().cloned() {
            let value = u64::from(value as u32);
            all.push(SeccompCondition::new(
                index,
                SeccompCmpArgLen::Dword,
                comparison,
                value,
            )?);
        }
        self.0.entry(call).or_default().push(SeccompRule::new(all)?);
        Ok(())
    }

    fn apply(self, if_matched: SeccompAction, otherwise: SeccompAction) -> anyhow::Result<()> {
        let processor = TargetArch::try_from(std::env::consts::ARCH)?;
        let filter = SeccompFilter::new(self.0, otherwise, if_matched, processor)?;
        Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
    }
}
