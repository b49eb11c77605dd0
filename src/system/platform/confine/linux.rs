//! Shutting this process in, for good: Landlock closes the files, and seccomp all that Landlock
//! leaves open.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use nix::libc;
use rustix::process::{self, Resource, Rlimit, Signal};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::Reach;
use crate::limits::programs::MOST_THREADS;

type Attempt<T = ()> = Result<T, Box<dyn Error>>;

/// The first that keeps a program from emptying a file. It came with Linux 6.2.
const NEEDED: ABI = ABI::V3;

const SYSTEM_FILES: [&str; 28] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/share",
    "/nix/store",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/crypto-policies",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/etc/terminfo",
    "/etc/timezone",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/self",
    "/proc/stat",
    "/sys/devices/system/cpu",
];
/// How the folders in `/etc` start where distributions keep a language's settings.
const LANGUAGE_SETTINGS: [&str; 5] = ["java", "perl", "php", "python", "ruby"];

/// Too new for `libc` to name everywhere: `fchmodat2`, `setxattrat`, `removexattrat`, `file_setattr`.
const NEWER_CALLS: [i64; 4] = [452, 463, 466, 469];
#[cfg(target_arch = "x86_64")]
const OLDER_CALLS: &[i64] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_CALLS: &[i64] = &[];

const DENIED_CALLS: [i64; 38] = [
    // The network, and a way to it that seccomp cannot see.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // What is known about a file, which Landlock does not guard.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_mark,
    // Other processes, and what they share.
    libc::SYS_pidfd_send_signal,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    // The user's keys, and the kernel's own state.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_syslog,
    libc::SYS_unshare,
];

/// Calls whose first argument is a process, which must be this one.
const CALLS_ON_A_PROCESS: [i64; 8] = [
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

pub fn shut_in(reach: &Reach) -> Attempt {
    close_files(reach)?;
    let none = CapabilitySet::empty();
    let powerless = CapabilitySets { effective: none, permitted: none, inheritable: none };
    thread::set_capabilities(None, powerless)?;
    deny_calls()
}

fn close_files(reach: &Reach) -> Attempt {
    let (reading, everything) = (AccessFs::from_read(NEEDED), AccessFs::from_all(NEEDED));
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(everything)
        .map_err(|_| "that needs Linux 6.2 or later, with Landlock turned on")?;
    ruleset
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM_FILES, reading))?
        .add_rules(path_beneath_rules(language_settings(), reading))?
        .add_rules(path_beneath_rules(&reach.readable, reading))?
        .add_rules(path_beneath_rules([&reach.scratch, Path::new("/dev/null")], everything))?
        .restrict_self()?;
    Ok(())
}

fn language_settings() -> impl Iterator<Item = PathBuf> {
    let is_a_language = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        LANGUAGE_SETTINGS.iter().any(|start| name.to_string_lossy().starts_with(start))
    };
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    entries.filter(is_a_language).map(|entry| entry.path())
}

fn deny_calls() -> Attempt {
    let argument =
        |index, test, value| SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value);
    let is_another = SeccompRule::new(vec![
        argument(0, SeccompCmpOp::Ne, 0)?,
        argument(0, SeccompCmpOp::Ne, std::process::id().into())?,
    ])?;
    // One of a pair of datagram sockets can still write to any other socket.
    let datagram = libc::SOCK_DGRAM as u64;
    let is_datagram =
        SeccompRule::new(vec![argument(1, SeccompCmpOp::MaskedEq(datagram), datagram)?])?;

    let always = DENIED_CALLS.iter().chain(OLDER_CALLS).chain(&NEWER_CALLS);
    let mut rules: Vec<_> = always.map(|&call| (call, Vec::new())).collect();
    rules.extend(CALLS_ON_A_PROCESS.map(|call| (call, vec![is_another.clone()])));
    rules.push((libc::SYS_socketpair, vec![is_datagram]));
    answer_calls(rules, libc::EPERM)
}

/// Keeps all that this process starts in its group, where the warden counts and ends them.
pub fn bound_processes() -> Attempt {
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    // The kernel's own limit counts all of a user's threads, and never those of root.
    let load = fs::read_to_string("/proc/loadavg")?;
    let threads: u64 = load.split(['/', ' ']).nth(4).unwrap_or_default().parse()?;
    let allowed = process::getrlimit(Resource::Nproc).maximum.unwrap_or(u64::MAX);
    let most = Some(allowed.min(threads + MOST_THREADS));
    process::setrlimit(Resource::Nproc, Rlimit { current: most, maximum: most })?;
    // Leaving the group seems to work, so that a program which tries is judged as usual.
    answer_calls(vec![(libc::SYS_setsid, Vec::new()), (libc::SYS_setpgid, Vec::new())], 0)
}

/// From now on, a call that fits one of its rules, or has none, does nothing and gives `error`.
fn answer_calls(mut rules: Vec<(i64, Vec<SeccompRule>)>, error: i32) -> Attempt {
    if cfg!(target_arch = "x86_64") {
        /// Each call has a second number, for programs with 32-bit pointers.
        const X32: i64 = 1 << 30;
        let twins: Vec<_> = rules.iter().map(|(call, _)| (call | X32, Vec::new())).collect();
        rules.extend(twins);
    }
    let filter = SeccompFilter::new(
        rules.into_iter().collect(),
        SeccompAction::Allow,
        SeccompAction::Errno(error as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
