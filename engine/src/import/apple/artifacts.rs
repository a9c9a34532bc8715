//! What an artifact's numbers mean.

use super::Reader;
use super::layout::Version;
use super::rooms::DOOR;
use super::tables::Record;
use crate::import::adventure::*;
use crate::model::Placement;

impl Reader<'_> {
    pub(super) fn artifact(&self, record: &Record) -> Artifact {
        let mut it = Artifact {
            common: self.common(record, self.casing.phrase(&record.name)),
            value: Some(record.field(1)),
            ..Artifact::default()
        };
        // "Dead Heinrich" is not "a dead Heinrich".
        let rest = it.common.name.strip_prefix("dead ").unwrap_or_default();
        it.common.article = rest.starts_with(char::is_uppercase).then(String::new);
        it.set_weight(Some(record.field(3)));
        self.locate(&mut it, record.field(4));
        self.read_type(&mut it, record);
        it
    }

    fn locate(&self, it: &mut Artifact, code: i64) {
        let is_room = |number: i64| self.tables.rooms.contains_key(&number);
        let (is_six, is_seven) = (self.version() == Version::Six, self.version() == Version::Seven);
        let container = code - if is_seven { 500 } else { 100 };
        it.place = match code {
            0 => Place::Offstage,
            -1 => Place::Player,
            -999 if is_seven => {
                it.is_worn = true;
                Place::Player
            }
            _ if is_room(code) => Place::Room(code),
            _ if self.tables.monsters.contains_key(&(-code - 1)) => Place::Monster(-code - 1),
            _ if (is_six && code <= 200 || is_seven)
                && self.tables.artifacts.contains_key(&container) =>
            {
                Place::Artifact(container)
            }
            _ if (is_six || is_seven) && is_room(code - 200) => {
                it.is_embedded = true;
                Place::Room(code - 200)
            }
            _ if is_six && is_room(code - 300) => {
                (it.is_embedded, it.is_hidden, it.is_found_by_looking) = (true, true, true);
                Place::Room(code - 300)
            }
            _ => {
                it.common.note_script_needed(
                    format!("only its BASIC knew what its location, {code}, meant; it is offstage"),
                    BRING_ONSTAGE,
                );
                Place::Offstage
            }
        };
    }

    fn read_type(&self, it: &mut Artifact, record: &Record) {
        let field = |place| record.field(place);
        let link = |place| Some(field(place)).filter(|&number| number > 0);
        let is_seven = self.version() == Version::Seven;
        let shut_unless = |place| (is_seven && field(place) != 1).then_some(false);
        match field(2) {
            0 => it.is_money = true,
            1 => {}
            sort @ (2 | 3) => {
                let odds = if is_seven {
                    Weapon { complexity: Some(field(5)), ..Weapon::default() }
                } else {
                    Weapon::with_full_odds(field(5))
                };
                it.weapon = Some(Weapon {
                    sort: field(6),
                    damage: (field(7), field(8)),
                    is_magic: sort == 3,
                    ..odds
                });
            }
            sort if self.version() < Version::Six => keep_own_type(it, sort, record),
            4 => {
                it.holds.push(Placement::In);
                self.lock(it, field(5), field(6));
                it.is_open = Some(is_seven && field(7) == 1);
            }
            5 => it.fuel = Some(Supply::fuel(field(5))),
            6 => {
                let first = if is_seven { 5 } else { 6 };
                it.food = Some(Food {
                    is_drink: true,
                    servings: Supply::servings(field(first + 1)),
                    heals: (field(first), 1),
                });
                it.common.keep_in_data(
                    "chance",
                    Some(field(5)).filter(|&chance| !is_seven && chance < 100),
                );
                it.is_open = shut_unless(7);
            }
            7 => {
                it.is_readable = true;
                it.add_effects(link(5), link(6));
                it.is_open = shut_unless(7);
            }
            DOOR => {
                it.is_door = true;
                it.is_hidden |= is_seven && field(8) == 1;
                it.is_embedded |= it.is_hidden && matches!(it.place, Place::Room(_));
                let blocks = field(6) != 0 && (is_seven || field(7) != 0);
                it.is_open = Some(!blocks);
                if blocks {
                    self.lock(it, field(6), field(7));
                }
            }
            9 => {}
            10 => (it.captive, it.key, it.guard) = (link(5), self.key(field(6)), link(7)),
            11 if is_seven => it.garment = Some(Garment::of_class(field(5))),
            sort => keep_own_type(it, sort, record),
        }
    }

    /// A number that is no artifact's is a lock without a key.
    fn key(&self, number: i64) -> Option<Number> {
        (number != 0).then(|| if self.tables.artifacts.contains_key(&number) { number } else { -1 })
    }

    fn lock(&self, it: &mut Artifact, key: i64, strength: i64) {
        it.key = self.key(key);
        it.strength = Some(strength).filter(|&strength| strength > 0 && it.key.is_some());
    }
}

fn keep_own_type(it: &mut Artifact, sort: i64, record: &Record) {
    it.common.keep_in_data("type", Some(sort));
    (5..=8).for_each(|place| {
        it.common.keep_in_data(
            &format!("field{place}"),
            Some(record.field(place)).filter(|&number| number != 0),
        )
    });
    it.common.note_script_needed(
        format!("it was of type {sort}, whose behaviour was all in its BASIC"),
        "on(\"before_use\", \"$id\", function(e) end)",
    );
}
