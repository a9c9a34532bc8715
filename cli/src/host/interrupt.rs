//! Ctrl-C, which stops long work so that what is known so far can be shown, and the signals that end play.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::time::Duration;

const SIGINT: i32 = 2;
/// A program that is stuck, say on a full pipe, must still end when it is told to.
const TIME_TO_FINISH: Duration = Duration::from_secs(5);

static IS_WORKING: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
/// The signal that has asked the program to end, or 0.
static TERMINATED_BY: AtomicI32 = AtomicI32::new(0);
static ON_TERMINATION: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// While `work` runs, Ctrl-C only sets [`is_requested`]. A second one, or one outside such work, ends the program.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    catch_ctrl_c();
    IS_REQUESTED.store(false, Ordering::SeqCst);
    IS_WORKING.store(true, Ordering::SeqCst);
    let done = work();
    IS_WORKING.store(false, Ordering::SeqCst);
    done
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::SeqCst) || is_terminating()
}

pub fn exit_if_requested() {
    if is_requested() {
        exit_by_signal(SIGINT);
    }
}

/// From now on Ctrl-C, SIGTERM and SIGHUP set [`is_terminating`] and call `wake`, so that the caller can save first.
pub fn on_termination(wake: impl Fn() + Send + Sync + 'static) {
    ON_TERMINATION.get_or_init(|| Box::new(wake));
    catch_ctrl_c();
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGTERM};
        // If they cannot be caught, they end the program at once, as they do by default.
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP]) {
            std::thread::spawn(move || signals.forever().for_each(terminate));
        }
    }
}

pub fn is_terminating() -> bool {
    TERMINATED_BY.load(Ordering::SeqCst) != 0
}

pub fn exit_if_terminating() {
    if is_terminating() {
        exit_by_signal(TERMINATED_BY.load(Ordering::SeqCst));
    }
}

/// Keeps Ctrl-Z's signal from this thread, and from those that it starts from now on.
pub fn block_suspension() {
    // It fails only for a signal that does not exist.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTSTP).thread_block();
}

/// Undoes [`block_suspension`] for this thread.
pub fn allow_suspension() {
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTSTP).thread_unblock();
}

fn catch_ctrl_c() {
    // It fails if it is installed already. Failing otherwise leaves Ctrl-C as it was.
    let _ = ctrlc::set_handler(|| {
        if !IS_WORKING.load(Ordering::SeqCst) || IS_REQUESTED.swap(true, Ordering::SeqCst) {
            terminate(SIGINT);
        }
    });
}

fn terminate(signal: i32) {
    if let Some(wake) = ON_TERMINATION.get() {
        TERMINATED_BY.store(signal, Ordering::SeqCst);
        wake();
        std::thread::sleep(TIME_TO_FINISH);
    }
    exit_by_signal(signal);
}

/// Ends with the status that shells report for a command that the signal ended.
fn exit_by_signal(signal: i32) -> ! {
    std::process::exit(128 + signal)
}
