//! Ctrl-C and SIGTERM: remove unfinished files, let a commit under way finish, and exit with 130.

use crate::output::store;

const INTERRUPTED: i32 = 130;

/// Call this before any thread is started: threads inherit the signals that are blocked here.
#[cfg(unix)]
pub fn install() {
    use nix::sys::signal::{SigSet, Signal};

    // SIGHUP is left as it was found, so that `nohup` works.
    let stops = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM]);
    // With SIGXFSZ blocked, a limit on file size is an error to report, like a full disk, and not a crash.
    if (stops | Signal::SIGXFSZ).thread_block().is_err() {
        return;
    }
    let watcher = std::thread::Builder::new().spawn(move || {
        if stops.wait().is_ok() {
            store::abandon_all(INTERRUPTED);
        }
    });
    if watcher.is_err() {
        let _ = stops.thread_unblock();
    }
}

#[cfg(not(unix))]
pub fn install() {
    // Without a handler Ctrl-C acts as a kill, which loses nothing either.
    let _ = ctrlc::set_handler(|| store::abandon_all(INTERRUPTED));
}
