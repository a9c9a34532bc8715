//! What this computer gives to a simulation: its cores, its clock and a seed.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::time::Instant;

use varn_engine::sim::Options;

/// The most fights that a user may ask for.
pub const MOST_RUNS: u64 = 1_000_000_000;

/// Options with a thread for each core.
pub fn options(policy: &str) -> Options {
    let mut options = Options::default();
    options.policy = policy.into();
    options.threads = std::thread::available_parallelism().map_or(1, usize::from);
    options
}

/// Options for work that goes on beside a game, to which it leaves a core.
pub fn background_options(policy: &str) -> Options {
    let mut options = options(policy);
    options.threads = options.threads.saturating_sub(1).max(1);
    options
}

/// One that is short enough to type again.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// The seconds since the first call.
pub fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}
