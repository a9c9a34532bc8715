//! What this computer gives to a simulation: its cores and its clock.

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

/// The seconds since the first call.
pub fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}
