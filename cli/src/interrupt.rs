//! Ctrl-C, which stops long work so that what is known so far can be shown.

use std::sync::atomic::{AtomicBool, Ordering};

/// What shells report for a command that Ctrl-C ended.
const STATUS: i32 = 130;

static IS_WORKING: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);

/// While `work` runs, Ctrl-C only sets [`has_come`]. A second one, or one outside such work, ends the program.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    // It fails if it is installed already. Failing otherwise leaves Ctrl-C as it was.
    let _ = ctrlc::set_handler(|| {
        if !IS_WORKING.load(Ordering::SeqCst) || HAS_COME.swap(true, Ordering::SeqCst) {
            std::process::exit(STATUS);
        }
    });
    HAS_COME.store(false, Ordering::SeqCst);
    IS_WORKING.store(true, Ordering::SeqCst);
    let done = work();
    IS_WORKING.store(false, Ordering::SeqCst);
    done
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::SeqCst)
}

pub fn leave_if_it_came() {
    if has_come() {
        std::process::exit(STATUS);
    }
}
