//! The engine of Varn, a toolkit for text adventures with tactical combat.
//!
//! It has no terminal or disk, and reads a clock only to stop a script that runs away. An adventure reaches it through [`Files`]; [`check`] reports
//! its mistakes, and a [`Game`] plays it.
//!
//! ```
//! use varn_engine::{Game, MemoryFiles};
//!
//! let files = MemoryFiles::from_iter([("adventure.toml", "[room.well]")]);
//! let (mut game, _opening) = Game::new(files, 7).unwrap();
//! assert_eq!(game.command("wait").text(), "You wait.\n");
//! ```

// Each module uses only those before it. `tests/engine/architecture.rs` holds this order.
mod limits;

pub mod text;

mod format;

mod source;

mod diagnostic;

mod dice;

mod model;

mod load;

mod world;

mod event;

mod rules;

mod parser;

pub mod view;

mod narrate;

mod script;

mod lint;

mod compile;

mod pack;

mod project;

pub mod editor;

mod game;

pub mod sim;

pub mod explore;

pub mod map;

#[doc(hidden)]
pub mod studio;

pub mod reference;

mod import;

#[doc(hidden)]
pub mod hall;

pub use compile::{Counts, Report, check};
pub use diagnostic::{Diagnostic, Severity};
pub use game::{
    About, Difference, Frame, Game, MemorySaves, PageFrame, Recording, Release, Replayed, Reply,
    Saves, Vocabulary, replay_transcript,
};
pub use import::{Imported, import, import_keeping_case};
pub use narrate::{Line, Span, Style};
pub use pack::{pack, unpack};
pub use project::{Fixed, Project, Table};
pub use source::{Character, Files, MemoryFiles, WithCharacter, is_source, picture_type};
pub use world::Ending;

#[cfg(test)]
mod typescript;

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct TheManualsExample;
