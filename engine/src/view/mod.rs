//! A game as plain data, for any front end to draw. All of it can be serialised.
//!
//! ```
//! use varn_engine::{Game, MemoryFiles};
//!
//! let tables = "room.well = {}\nitem.bucket = { location = 'well' }";
//! let (mut game, _) = Game::new(MemoryFiles::from_iter([("adventure.toml", tables)]), 7).unwrap();
//! assert_eq!(game.scene().things[0].id, "bucket");
//!
//! let reply = game.command("get bucket");
//! assert_eq!(reply.events[0].kind, "took");
//! assert_eq!(reply.events[0].details["item"], "bucket");
//! assert_eq!(game.scene().inventory[0].id, "bucket");
//! ```

mod event;
mod map;
mod odds;
mod receipt;
mod scene;

pub use event::Event;
pub use map::{Map, MapRoom};
pub use odds::{Attack, Multiplier, Odds, OddsStep};
pub use receipt::{Change, FieldChange, KeptField, Receipt};
pub use scene::{Carried, Combatant, Exit, Player, Reach, Room, Scene, Thing};

use std::sync::LazyLock;

use crate::model::{Field, Id, Msg};
use crate::world::World;

/// Who is looking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Viewer {
    /// Sees only what play has shown, or would show for the asking.
    Player,
    /// Also sees in the dark, what is hidden, and monsters' numbers.
    Author,
}

fn id_of(world: &World, id: Id) -> String {
    world.directory.name(id).into()
}

fn name_of(world: &World, id: Id) -> String {
    world.get(id, Field::Name).str().unwrap_or(world.directory.name(id)).into()
}

/// [`Msg::key`], worked out once, since every event needs one.
fn key_of(msg: Msg) -> &'static str {
    static KEYS: LazyLock<Vec<String>> =
        LazyLock::new(|| Msg::ALL.iter().map(|msg| msg.key()).collect());
    &KEYS[msg as usize]
}
