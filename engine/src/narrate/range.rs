//! RANGE as text.

use super::{Line, Narrator};
use crate::model::Msg;
use crate::text::capitalised;
use crate::view::{RangeTarget, Ranges, Surroundings, WeaponRange};

impl Narrator<'_> {
    pub fn ranges(&self, ranges: &Ranges) -> Vec<Line> {
        let mut lines = Vec::new();
        for RangeTarget { id, noun, distance, band, weapons } in &ranges.targets {
            let thing = self.subject(id, noun);
            lines.push(match weapons.is_empty() {
                true => format!("- {}", text!(self, RangeItem, thing, *band, *distance)),
                false => format!("+ {}", text!(self, RangeEntry, thing, *band, *distance)),
            });
            lines.extend(weapons.iter().map(|weapon| self.weapon_range(weapon)));
        }
        if lines.is_empty() {
            lines.push(text!(self, NothingInRange));
        }
        lines.extend(ranges.surroundings.iter().flat_map(|it| self.surroundings(it)));
        lines.into_iter().map(Line::plain).collect()
    }

    fn weapon_range(&self, weapon: &WeaponRange) -> String {
        let name = match &weapon.noun {
            Some(noun) => self.bare_noun(noun),
            None => self.phrase(Msg::BareHands),
        };
        let readied_or_carried = if weapon.readied { 'r' } else { 'c' };
        let advice = match weapon.approach {
            0 => format!("{}.", self.phrase(weapon.status.0)),
            varns @ 1.. => text!(self, AdviseApproach, weapon.status, varns),
            varns => text!(self, AdviseRetreat, weapon.status, -varns),
        };
        format!("  {} ({readied_or_carried}):  {advice}", capitalised(&name))
    }

    pub(super) fn surroundings(&self, surroundings: &Surroundings) -> Vec<String> {
        let walls = match surroundings.walls {
            0 => text!(self, InTheOpen),
            walls => text!(self, WallsCost, walls, -surroundings.wall_odds),
        };
        let flanked = surroundings.flank_odds.map(|odds| text!(self, Surrounded, odds));
        std::iter::once(walls).chain(flanked).collect()
    }
}
