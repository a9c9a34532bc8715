//! What a monster's numbers mean.

use super::Reader;
use super::layout::Version;
use super::tables::Record;
use crate::import::adventure::*;
use crate::model::Side;

const EVEN_ODDS: i64 = 50;

impl Reader<'_> {
    pub(super) fn monster(&self, number: Number, record: &Record) -> Monster {
        let field = |place| record.field(place);
        let mut it = Monster {
            common: self.common(record, self.casing.creature(&record.name)),
            hardiness: field(1),
            agility: field(2),
            courage: Some(field(4)),
            place: if field(5) == 0 { Place::Offstage } else { Place::Room(field(5)) },
            body: self.body(number, record),
            ..Monster::default()
        };
        if self.version() == Version::Seven {
            (it.count, it.armor, it.weapon) = (Some(field(3).max(1)), Some(field(7)), field(8));
            it.shares_out_weapons = true;
            it.natural_damage = Some((field(9), field(10)))
                .filter(|&(dice, sides)| it.weapon <= 0 || dice > 0 && sides > 0);
            it.friendliness = Some(match field(11) {
                2 => Friendliness::Always(Side::Neutral),
                3 => Friendliness::Always(Side::Friend),
                code => by_chance(code - 100),
            });
        } else {
            (it.defense_bonus, it.armor, it.weapon) = (Some(field(7)), Some(field(8)), field(9));
            it.attack_bonus = Some(field(10) - EVEN_ODDS);
            it.natural_damage = Some((field(11), field(12)));
            it.damage_bonus = self.damage_bonus(it.weapon, (field(11), field(12)));
            it.friendliness = Some(by_chance(field(3)));
        }
        it
    }

    /// Before version 7 an armed monster rolls its own dice, and in Varn its weapon's. This makes up the difference
    /// between their means.
    fn damage_bonus(&self, weapon: Number, own: Roll) -> Option<i64> {
        let weapon =
            self.tables.artifacts.get(&weapon).filter(|it| [2, 3].contains(&it.field(2)))?;
        let doubled_mean =
            |(dice, sides): Roll| Some(dice * (sides + 1)).filter(|_| dice > 0 && sides > 0);
        Some((doubled_mean(own)? - doubled_mean((weapon.field(7), weapon.field(8)))?) / 2)
    }

    /// Most programs take the last artifacts for the monsters' bodies, in order. Otherwise only a name can tell.
    fn body(&self, number: Number, monster: &Record) -> Option<Number> {
        let [_, artifacts, _, monsters] = self.layout.counts.map(|count| count as Number);
        let offstage = || self.tables.artifacts.iter().filter(|(_, it)| it.field(4) == 0);
        let is_body = |it: &Record| {
            ["DEAD", "BODY", "CORPSE"].iter().any(|word| it.name.to_uppercase().contains(word))
        };
        let bodies_at_end = offstage()
            .filter(|&(&own, it)| own > artifacts - monsters && is_body(it))
            .count() as Number;
        let is_its = |&(&own, it): &(&Number, &Record)| match self.version() < Version::Seven
            && artifacts >= monsters
            && 2 * bodies_at_end >= monsters
        {
            true => own == artifacts - monsters + number,
            false => it
                .name
                .to_uppercase()
                .strip_prefix("DEAD ")
                .is_some_and(|name| name.trim().eq_ignore_ascii_case(monster.name.trim())),
        };
        offstage().find(is_its).map(|(&own, _)| own)
    }
}

fn by_chance(percent: i64) -> Friendliness {
    match percent {
        ..=0 => Friendliness::Always(Side::Enemy),
        100.. => Friendliness::Always(Side::Friend),
        _ => Friendliness::Chance(percent),
    }
}
