//! What the engine needs from a computer: the disk, signals, threads, the watcher and the reloading
//! session. Nothing here knows a subcommand.

// Each module uses only those before it. `tests/cli/architecture.rs` holds this order.
pub mod interrupt;

pub mod progress;

pub mod simulation;

pub mod disk;

pub mod pack;

pub mod folder;

pub mod revision;

pub mod target;

pub mod saves;

pub mod character;

pub mod scaffold;

pub mod transcripts;

pub mod web;

pub mod watch;

pub mod session;

pub mod consoles;
