//! What play needs to know of a whole adventure, worked out once so that no command searches every record.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use super::{Field, Id, Kind, Model, Record, key};

#[derive(Default)]
pub struct Summary {
    /// For each room, the things that are in it and in others too.
    pub shared: BTreeMap<Id, Vec<Id>>,
    pub quests: Vec<Id>,
    /// The sum of all `points`.
    pub points: i32,
    /// A bit for each [`Feature`].
    features: u16,
    /// Things by their whole names. The parser fills it in when it first needs it.
    pub things_by_name: OnceLock<HashMap<String, Vec<Id>>>,
}

/// Something that an adventure may lack, and that some commands are only for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Always,
    Monsters,
    Ranges,
    Battlefield,
    Spells,
    Gear,
    Supplies,
    Containers,
    Seats,
    Switches,
    Score,
    Quests,
}

impl Summary {
    pub fn of(model: &Model) -> Self {
        let mut summary = Self::default();
        for (id, record) in model.iter().filter(|(_, record)| !record.is_generated) {
            let others = record.get(key::ALSO_IN).members().filter_map(|room| room.id());
            let first =
                record.get(key::LOCATION).filter(|_| !record.value(Field::ALSO_IN).is_nil());
            others.chain(first).for_each(|room| summary.shared.entry(room).or_default().push(id));
            summary.quests.extend((record.kind == Kind::Quest).then_some(id));
            if record.is_declared() {
                summary.points =
                    summary.points.saturating_add(record.get(key::POINTS).unwrap_or(0).max(0));
            }
            for (feature, is_there) in features_of(model, record) {
                summary.features |= u16::from(is_there) << feature as u16;
            }
        }
        summary
    }

    pub fn has(&self, feature: Feature) -> bool {
        feature == Feature::Always || self.features >> feature as u16 & 1 == 1
    }
}

fn features_of(model: &Model, record: &Record) -> [(Feature, bool); 10] {
    let has = |field| record.written.contains(field);
    let ruleset = record.get(key::COMBAT).or(model.get(Id::ADVENTURE, key::DEFAULT_COMBAT));
    let combat = ruleset.filter(|_| record.kind == Kind::Room).map(|ruleset| ruleset.features());
    [
        (Feature::Monsters, record.kind == Kind::Monster),
        (Feature::Ranges, combat.is_some_and(|combat| combat.has_ranges)),
        (Feature::Battlefield, combat.is_some_and(|combat| combat.has_battlefield)),
        (Feature::Gear, record.kind == Kind::Weapon || has(Field::WEAR) || has(Field::SLOT)),
        (Feature::Supplies, has(Field::EDIBLE) || has(Field::DRINKABLE) || has(Field::LIGHT)),
        (Feature::Containers, has(Field::CONTAINER)),
        (Feature::Seats, has(Field::ENTERABLE) || has(Field::VEHICLE)),
        (Feature::Switches, has(Field::SWITCHED_ON)),
        (Feature::Score, has(Field::POINTS) || has(Field::MAX_SCORE)),
        (Feature::Quests, record.kind == Kind::Quest),
    ]
}
