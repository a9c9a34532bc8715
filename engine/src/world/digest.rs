//! What the rules ask of a record on every blow, kept ready as plain numbers.
//!
//! The fields stay the truth. [`World::write`] brings the digest up to date, and debug builds
//! compare the two after every command.

mod sides;
mod survey;
mod weight;

pub use survey::Survey;

use super::World;
use crate::dice::Dice;
use crate::model::exit::place_within;
use crate::model::{Coded, Field, Id, Ruleset, Side, Value, defaults, kinds};
use weight::CountedWeight;

/// The fields that are mirrored. Any other is read from the record, a few times slower.
const MIRRORED: [Field; 57] = {
    use Field::*;
    [
        Location,
        Weapon,
        Focus,
        FightingIn,
        LostWeapon,
        Dead,
        Wounds,
        Hardiness,
        Agility,
        SpeedTurns,
        AttackBonus,
        DefenseBonus,
        Attacks,
        Count,
        Courage,
        Thinned,
        Fights,
        Parry,
        Defending,
        Initiative,
        Expertise,
        Asked,
        Moves,
        FocusTurns,
        Complexity,
        WeaponAttackBonus,
        Hands,
        MaxAmmoCount,
        MinRange,
        OptimalMin,
        OptimalMax,
        MaxRange,
        NaturalMinRange,
        NaturalOptimalMin,
        NaturalOptimalMax,
        NaturalMaxRange,
        Dark,
        Length,
        OpenSpace,
        Seen,
        Lit,
        Worn,
        BlastLeft,
        HealLeft,
        SpeedLeft,
        PowerLeft,
        Exits,
        AxeSkill,
        BowSkill,
        ClubSkill,
        SpearSkill,
        SwordSkill,
        WeaponType,
        ParryCode,
        FocusCode,
        RearmCode,
        TravelCode,
    ]
};

/// By field: its place in [`MIRRORED`].
const PLACES: [Option<u8>; Field::ALL.len()] = {
    let mut places = [None; Field::ALL.len()];
    let mut place = 0;
    while place < MIRRORED.len() {
        places[MIRRORED[place] as usize] = Some(place as u8);
        place += 1;
    }
    places
};

#[inline(always)]
pub(super) fn place_of(field: Field) -> Option<usize> {
    PLACES[field as usize].map(usize::from)
}

/// Whether nothing follows from a field: no list of contents, default, derived number or survey.
#[inline(always)]
pub(super) fn has_no_dependents(field: Field) -> bool {
    use Field::*;
    matches!(
        field,
        Wounds
            | Focus
            | Parry
            | Ap
            | Defending
            | Facing
            | FightingIn
            | Count
            | Thinned
            | Weapon
            | LostWeapon
            | KeepsPlace
            | AxeSkill
            | BowSkill
            | ClubSkill
            | SpearSkill
            | SwordSkill
            | Expertise
            | It
            | Him
            | LastCommand
    )
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Digest {
    /// A whole number as it is, true as 1, an id's index, a code's from 1, or else 0.
    pub numbers: [i32; MIRRORED.len()],
    /// A bit for each of those that is not nil.
    pub present: u64,
    /// The room that it is directly in, or is.
    pub room: Option<Id>,
    /// The room that it is directly in, unless it is dead.
    pub alive_in: Option<Id>,
    /// A weapon's, or a creature's natural one.
    pub damage: Dice,
    /// As declared for its room.
    pub ruleset: Ruleset,
    /// Of a creature that is directly in a room.
    pub position: Option<i32>,
    pub side: Side,
    /// With what the player wears.
    pub armor: i32,
    pub burden: i32,
    /// Whether a living opponent shares its place.
    pub is_opposed: bool,
    /// The weight of the items within it, at any depth.
    load: i64,
    counted_weight: Option<CountedWeight>,
    /// By side, how many living creatures are directly in it.
    living: [u32; 3],
    /// The place and side in whose `living` it is counted.
    counted_side: Option<(Id, Side)>,
}

impl Digest {
    pub const BLANK: Self = Self {
        numbers: [0; MIRRORED.len()],
        present: 0,
        room: None,
        alive_in: None,
        damage: Dice::new(0, 0),
        ruleset: Ruleset::DEFAULT,
        position: None,
        side: Side::Neutral,
        armor: 0,
        burden: 0,
        is_opposed: false,
        load: 0,
        counted_weight: None,
        living: [0; 3],
        counted_side: None,
    };

    #[inline(always)]
    pub fn has(&self, place: usize) -> bool {
        self.present >> place & 1 == 1
    }

    #[inline(always)]
    pub fn mirror(&mut self, field: Field, value: &Value) {
        if matches!(field, Field::Damage | Field::NaturalDamage) {
            self.damage = value.dice().unwrap_or_default();
        }
        let Some(place) = place_of(field) else { return };
        self.numbers[place] = match *value {
            Value::Int(number) => number as i32,
            Value::Bool(flag) => flag.into(),
            Value::Ref(id) => id.index() as i32,
            Value::Code(code) => i32::from(code.index) + 1,
            _ => 0,
        };
        self.present = self.present & !(1 << place) | u64::from(!value.is_nil()) << place;
    }
}

impl World {
    /// An id that names nothing reads as a blank record.
    #[inline(always)]
    pub(super) fn digest<T>(&self, id: Id, read: impl FnOnce(&Digest) -> T) -> T {
        match self.digests.get(id.index()) {
            Some(digest) => read(digest),
            None => {
                mark_cold();
                read(&Digest::BLANK)
            }
        }
    }

    /// For a record that is new to the world, before it enters its place.
    pub(super) fn mirror_all(&mut self, id: Id) {
        let entity = &self.entities[id.index()];
        let fields = MIRRORED.into_iter().chain([Field::Damage, Field::NaturalDamage]);
        for field in fields.filter(|field| entity.kind & field.spec().kinds != 0) {
            self.digests[id.index()].mirror(field, entity.value(field));
        }
    }

    /// Once every record is in its place.
    pub(super) fn derive_all(&mut self) {
        for id in self.directory.ids() {
            self.derive(id);
        }
    }

    /// Brings up to date what follows from a field that has just been written. It was in `from` before.
    #[inline]
    pub(super) fn update_derived(&mut self, id: Id, field: Field, from: Option<Id>) {
        use Field::*;
        self.record_battlefield_change(id, field);
        match field {
            Position => return self.derive_position(id),
            AmmoCount => return,
            Seen if self.flag(id, Seen) => return,
            Combat | DefaultCombat => self.derive_all(),
            TravelCode | MinTravelRange | MaxTravelRange => self.derive_travel_range(id),
            Weight => self.update_loads(id),
            Length => {
                for place in 0..self.creatures(id).len() {
                    self.derive_position(self.creatures(id)[place]);
                }
            }
            Location | Dead | Friendliness | Armor => self.derive(id),
            _ => {}
        }
        let is_players = [from, self.link(id, Location)].contains(&Some(Id::PLAYER));
        if is_players && (self.flag(id, Worn) || field == Worn) {
            self.derive_gear(Id::PLAYER);
        }
        self.invalidate_survey(id, field);
    }

    fn derive_travel_range(&mut self, id: Id) {
        let entity = &mut self.entities[id.index()];
        if let Some(record) = self.model.record(entity.template.unwrap_or(id)) {
            let given = record.written.union(entity.changed);
            defaults::derive_travel(self.model.format, record.kind, entity.values_mut(), given);
        }
    }

    pub(super) fn derive(&mut self, id: Id) {
        if !self.exists(id) {
            return;
        }
        let is_room = |&place: &Id| self.is(place, kinds::ROOM);
        let room = self.link(id, Field::Location).or(Some(id)).filter(is_room);
        let ruleset = room.map_or(Ruleset::DEFAULT, |room| self.declared_ruleset(Some(room)));
        let side = match id {
            Id::PLAYER => Side::Friend,
            _ => Side::of(self.get(id, Field::Friendliness)).unwrap_or(Side::Neutral),
        };
        let alive_in = room.filter(|&room| room != id && !self.flag(id, Field::Dead));
        if id == Id::PLAYER {
            self.here = self.link(id, Field::Location).unwrap_or(id);
        }
        let digest = &mut self.digests[id.index()];
        digest.alive_in = alive_in;
        digest.room = room;
        digest.ruleset = ruleset;
        digest.side = side;
        if self.is(id, kinds::CREATURE) {
            self.update_sides(id);
            self.derive_position(id);
            self.derive_gear(id);
        } else if self.is(id, kinds::ITEM) {
            self.update_loads(id);
        }
    }

    fn derive_position(&mut self, id: Id) {
        if self.is(id, kinds::CREATURE) {
            let position = match (self.digests[id.index()].room, self.get(id, Field::Position)) {
                (None, _) => None,
                (_, &Value::Int(position)) => Some(position as i32),
                (Some(room), spot) => Some(place_within(spot, self.int(room, Field::Length))),
            };
            self.digests[id.index()].position = position;
        }
    }

    /// A monster's `armor` already counts its gear.
    fn derive_gear(&mut self, who: Id) {
        let gear = if who == Id::PLAYER { self.items(who) } else { &[] };
        let worn = |field| {
            let worn = gear.iter().filter(|&&item| self.flag(item, Field::Worn));
            worn.fold(0, |total: i32, &item| {
                total.saturating_add(self.int(item, field)).min(1_000_000)
            })
        };
        let totals = (self.int(who, Field::Armor) + worn(Field::GarmentArmor), worn(Field::Burden));
        let digest = &mut self.digests[who.index()];
        (digest.armor, digest.burden) = totals;
    }

    /// Whether the digests of the player's room and of all in it are what working them out afresh gives.
    pub fn is_digest_current(&mut self) -> bool {
        let room = self.here();
        let mut near = self.creatures(room).to_vec();
        near.push(room);
        let held: Vec<Id> = near.iter().flat_map(|&holder| self.items(holder)).copied().collect();
        near.extend(held);
        let kept: Vec<Digest> = near.iter().map(|&id| self.digests[id.index()]).collect();
        near.iter().for_each(|&id| self.mirror_all(id));
        near.iter().for_each(|&id| self.derive(id));
        near.iter().zip(&kept).all(|(&id, kept)| self.digests[id.index()] == *kept)
            && near.iter().all(|&id| self.is_load_correct(id))
            && self.are_sides_correct()
            && self.has_light(room) == self.search_for_light(room)
    }
}

/// Tells the compiler that a branch is rare. `std::hint::cold_path` is newer than Rust 1.93.
#[cold]
fn mark_cold() {}
