//! The world's verbs and kinds of item, declared in tables alone.

mod containers;
mod doors;
mod gear;
mod items;
mod leaving;
mod light;
mod people;
mod running_totals;
mod sight;
mod supplies;

use crate::support::{Play, has};

/// A hall with a yard to its north. `things` has one record a line, as `item.lamp = { … }`, and
/// `HERE` in it stands for being in the hall and `HELD` for being carried.
pub fn hall(things: &str) -> Play {
    scripted(things, "")
}

pub fn scripted(things: &str, lua: &str) -> Play {
    let rooms = "room.hall.exits.north = 'yard'\nroom.yard.exits.south = 'hall'";
    let things = things.replace("HERE", "location = 'hall'").replace("HELD", "location = 'player'");
    let things = things
        .replace("FRIEND", "hardiness = 10, agility = 10, friendliness = 'friend'")
        .replace("NEUTRAL", "hardiness = 10, agility = 10, friendliness = 'neutral'")
        .replace("ENEMY", "hardiness = 10, agility = 10, fights = false, courage = 200");
    Play::new(&format!("combat = 'classic'\n{rooms}\n{things}"), lua)
}

impl Play {
    /// Plays a line that must take one turn and say `part`.
    #[track_caller]
    pub fn does(&mut self, line: &str, part: &str) -> String {
        self.takes_turns(1, line, part)
    }

    /// Plays a line that must take no time and say `part`.
    #[track_caller]
    pub fn at_once(&mut self, line: &str, part: &str) -> String {
        self.takes_turns(0, line, part)
    }

    #[track_caller]
    pub fn takes_turns(&mut self, turns: u32, line: &str, part: &str) -> String {
        let before = self.game.turn();
        let said = self.send(line);
        has(&said, part);
        assert_eq!(self.game.turn() - before, turns, "{line}: {said}");
        said
    }

    /// The id of what holds a thing, or "nil" if it is offstage.
    pub fn place_of(&mut self, id: &str) -> String {
        let shown = self.lua(&format!("(world.{id}.location or {{}}).id"));
        shown.trim_matches('"').into()
    }
}
