//! The fight simulator: an adventure's own tables and scripts, run through the rules of play.
//!
//! ```
//! use varn_engine::MemoryFiles;
//! use varn_engine::sim::{Adventure, Options};
//!
//! let tables = "[room.pit]\n[monster.rat]\nlocation = 'pit'\nhardiness = 1\nagility = 0";
//! let files = MemoryFiles::from_iter([("adventure.toml", tables)]);
//! let pit = Adventure::load(&files, &["player.hardiness=500"]).unwrap().encounter("pit").unwrap();
//! let mut options = Options::default();
//! options.runs = 100;
//! assert_eq!(pit.simulate(&options).unwrap().wins, 100);
//! ```

mod adventure;
mod arena;
mod batches;
mod careful;
mod fight;
mod narration;
mod numbers;
mod overrides;
mod pairing;
mod policy;
mod route;
mod simulator;
pub mod study;
mod summary;
mod tally;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

pub use adventure::{Adventure, Encounter};
pub use narration::Narration;
pub(crate) use numbers::{all_of as numbers_of, type_of};
pub use route::{Leg, Route};
pub use simulator::Simulator;
pub use summary::{Answer, Blows, Combatant, Shift, Summary, Verdict, Weapon};

use crate::diagnostic::Diagnostic;
pub use crate::script::Memory;

/// A fight that lasts longer than this many rounds is a stalemate.
pub const MOST_ROUNDS: u32 = 200;

/// The bytes of stack for a thread that simulates: as many as a main thread has, since scripts may nest events deeply.
pub const STACK_SIZE: usize = 8 << 20;

/// How to run a simulation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many fights. The default is 10,000.
    pub runs: u64,
    /// Chooses the fights. Their own seeds count up from a thousand million times this.
    pub seed: u64,
    /// How many threads share the work, which changes no result. The default is 1.
    pub threads: usize,
    /// Who plays the player's side: `default`, `charge`, `kite`, `hold`, `wall`, `careful`, or a name given to `tactic.policy`.
    pub policy: String,
    /// Whether to fill in [`Summary::weapons`] and [`Combatant::positions`], which takes longer.
    pub charts: bool,
    /// Keep a clone of this to follow or stop the work from another thread.
    pub progress: Progress,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            runs: 10_000,
            seed: 0,
            threads: 1,
            policy: "default".into(),
            charts: false,
            progress: Progress::default(),
        }
    }
}

impl Options {
    fn seed_of(&self, run: u64) -> u64 {
        self.seed.wrapping_mul(1_000_000_000).wrapping_add(run)
    }
}

/// A view of running simulations. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<SharedProgress>);

#[derive(Debug, Default)]
struct SharedProgress {
    fights: AtomicU64,
    is_stopped: AtomicBool,
}

impl Progress {
    /// How many fights have been fought.
    pub fn fights(&self) -> u64 {
        self.0.fights.load(Ordering::Relaxed)
    }

    /// Makes them return what they know so far.
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Progress::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped.load(Ordering::Relaxed)
    }

    fn advance(&self, fights: u64) {
        self.0.fights.fetch_add(fights, Ordering::Relaxed);
    }
}

/// Why a simulation has no result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub diagnostic: Diagnostic,
    /// The first fight in which a script failed. With none, the policy is unknown or Lua could not start.
    pub seed: Option<u64>,
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, seed: None }
    }
}
