//! RANGE: how far off things are, and what each weapon makes of it.

use super::{Line, Narrator, capitalised};
use crate::model::{Field, Id, Msg, kinds};
use crate::world::Band;

pub(super) fn band_name(distance: i32) -> Msg {
    match distance {
        0 => Msg::BandHere,
        1..=3 => Msg::BandCloseBy,
        4..=15 => Msg::BandNearby,
        16..=40 => Msg::BandFarAway,
        _ => Msg::BandVeryFarAway,
    }
}

impl Narrator<'_> {
    /// Nearest first, and monsters first on a tie.
    pub(super) fn by_distance(&self) -> Vec<Id> {
        let mut things = self.world.monsters_in_sight();
        things.extend(self.world.items_in_sight());
        things.sort_by_key(|&id| self.world.distance(Id::PLAYER, id));
        things
    }

    pub fn range(&self, only: Option<Id>) -> Vec<Line> {
        let mut lines = Vec::new();
        for thing in only.map_or_else(|| self.by_distance(), |thing| vec![thing]) {
            let distance = self.world.distance(Id::PLAYER, thing);
            if !self.world.is(thing, kinds::MONSTER) {
                lines.push(format!(
                    "- {}",
                    text!(self, RangeItem, thing, band_name(distance), distance)
                ));
                continue;
            }
            lines.push(format!(
                "+ {}",
                text!(self, RangeEntry, thing, band_name(distance), distance)
            ));
            let readied = self.world.readied(Id::PLAYER);
            let carried = self.world.items(Id::PLAYER).iter().copied();
            let spares =
                carried.filter(|&item| self.world.is(item, kinds::WEAPON) && Some(item) != readied);
            for weapon in std::iter::once(readied).chain(spares.map(Some)) {
                let name =
                    weapon.map_or_else(|| self.phrase(Msg::BareHands), |weapon| self.bare(weapon));
                let mark = if weapon == readied { 'r' } else { 'c' };
                let status = match self.status_of(weapon, distance) {
                    // The list keeps to one word, since the advice says which way it is off.
                    Msg::RangeClose | Msg::RangeFar if only.is_none() => Msg::RangeSuboptimal,
                    status => status,
                };
                lines.push(format!(
                    "  {} ({mark}):  {}",
                    capitalised(&name),
                    self.advice(status, weapon, distance)
                ));
            }
        }
        if lines.is_empty() {
            lines.push(text!(self, NothingInRange));
        }
        lines.extend(self.surroundings());
        lines.into_iter().map(Line::plain).collect()
    }

    /// What walls and flanking cost the player here.
    pub(super) fn surroundings(&self) -> Vec<String> {
        let world = self.world;
        if !world.has_open_space(Id::PLAYER) {
            return Vec::new();
        }
        let walls = match world.walls_beside(Id::PLAYER) {
            0 => text!(self, InTheOpen),
            walls => text!(self, WallsCost, walls, -world.wall_odds(Id::PLAYER)),
        };
        let flanked = world
            .is_surrounded(Id::PLAYER)
            .then(|| text!(self, Surrounded, world.int(Id::ADVENTURE, Field::FlankOdds)));
        std::iter::once(walls).chain(flanked).collect()
    }

    fn status_of(&self, weapon: Option<Id>, distance: i32) -> Msg {
        match self.world.reach(Id::PLAYER, weapon).band(distance) {
            _ if weapon.is_some_and(|weapon| !self.world.is_loaded(weapon)) => Msg::RangeEmpty,
            Band::TooClose => Msg::RangeTooClose,
            Band::Close => Msg::RangeClose,
            Band::Optimal => Msg::RangeOptimal,
            Band::Far => Msg::RangeFar,
            Band::TooFar => Msg::RangeTooFar,
        }
    }

    fn advice(&self, status: Msg, weapon: Option<Id>, distance: i32) -> String {
        match self.world.reach(Id::PLAYER, weapon).gap(distance) {
            gap if gap == 0 || status == Msg::RangeEmpty => format!("{}.", self.phrase(status)),
            gap @ 1.. => text!(self, AdviseApproach, status, gap),
            gap => text!(self, AdviseRetreat, status, -gap),
        }
    }
}
