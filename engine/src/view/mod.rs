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

mod battlefield;
mod buttons;
mod event;
mod floor;
mod map;
mod odds;
mod ranges;
mod receipt;
mod scene;
mod status;

pub use crate::event::{NounPhrase, Picture};
pub use battlefield::{Battlefield, Fighter, FighterInSight};
pub use buttons::{Button, Buttons, Menu};
pub use event::Event;
pub use floor::{Floor, Wall};
pub use map::{Map, MapRoom};
pub use odds::{Attack, DamagePart, Multiplier, Odds, OddsStep};
pub(crate) use ranges::distance_band;
pub use ranges::{RangeTarget, Ranges, WeaponRange};
pub use receipt::{Change, FieldChange, KeptField, Receipt};
pub use scene::{Carried, Combatant, Exit, Player, Reach, Room, Scene, Thing};
pub use status::{Pace, Parry, Skill, SpellAbility, Status, Surroundings};

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Serialize, Serializer};

use crate::event::{Arg, ToArg};
use crate::model::{Id, Msg, key};
use crate::world::{World, things, twins};

/// Who is looking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Viewer {
    /// Sees only what play has shown, or would show for the asking.
    Player,
    /// Also sees in the dark, what is hidden, and monsters' numbers.
    Author,
}

/// One of the stock messages that have no placeholders, such as `unhurt`. In JSON it is the key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Phrase(pub(crate) Msg);

impl Phrase {
    /// The message's key.
    pub fn key(self) -> &'static str {
        key_of(self.0)
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}

impl ToArg for Phrase {
    fn to_arg(self, _: &World) -> Arg {
        Arg::Phrase(self.0)
    }
}

fn noun_phrase_of(world: &World, id: Id) -> NounPhrase {
    match twins::place_of(world, id) {
        Some(place) => NounPhrase::of_twin(world, id, place),
        None => NounPhrase::of(world, id, things::number(world, id)),
    }
}

fn id_of(world: &World, id: Id) -> String {
    world.directory.name(id).into()
}

pub(crate) fn name_of(world: &World, id: Id) -> String {
    world.get(id, key::NAME).map(|text| text.as_str()).unwrap_or(world.directory.name(id)).into()
}

/// [`Msg::key`], worked out once, since every event needs one.
fn key_of(msg: Msg) -> &'static str {
    static KEYS: LazyLock<BTreeMap<Msg, String>> =
        LazyLock::new(|| Msg::all().map(|msg| (msg, msg.key())).collect());
    KEYS.get(&msg).map_or("", String::as_str)
}
