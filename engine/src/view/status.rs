//! The player's character sheet.

use serde::Serialize;

use super::{NounPhrase, Phrase, noun_phrase_of};
use crate::model::{Ap, Field, Id, Kind, Spell, key};
use crate::rules::spells::{self, ability};
use crate::rules::{condition_words, max_load, moves_of, stance};
use crate::text::intern;
use crate::world::derived::weight;
use crate::world::{Gait, World, battlefield, bonuses, space};

const PLAYER: Id = Id::PLAYER;

/// What STATUS and INVENTORY say of the player, beyond what is in [`Player`](super::Player).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Status {
    /// From `unhurt` to `near_death`.
    pub condition: Phrase,
    /// Doubled while Speed lasts.
    pub agility: i32,
    /// The player's `intellect`.
    pub intellect: i32,
    /// The player's `charisma`.
    pub charisma: i32,
    /// What is taken off each blow's damage.
    pub armor: i32,
    /// How much that armour hinders.
    pub burden: i32,
    /// How much of the burden the player has learned to bear.
    pub expertise: i32,
    /// The weight carried.
    pub load: i32,
    /// The most weight that can be carried.
    pub max_load: i32,
    /// How a sentence names the readied weapon. With none, it is bare hands.
    pub weapon: Option<NounPhrase>,
    /// The dice of that weapon, or of bare hands.
    pub damage: String,
    /// Where the combat model has parry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parry: Option<Parry>,
    /// The most varns that the player moves in a turn, where the combat model has such a limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub travel: Option<i32>,
    /// Where fights are tactical.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    /// With `open_space`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surroundings: Option<Surroundings>,
    /// The names of the special moves that the player can make.
    pub moves: Vec<String>,
    /// One for each type of weapon.
    pub skills: Vec<Skill>,
    /// The spells that the player knows.
    pub spells: Vec<SpellAbility>,
    /// The turns for which Speed still lasts.
    pub speed_turns: i32,
}

/// How far the player favours defence over attack.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Parry {
    /// From 0 to 100.
    pub value: i32,
    /// The same in a word, from `frenzied` to `fortified`.
    pub stance: Phrase,
}

/// What decides the player's movement and initiative in a tactical fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pace {
    /// Sets the top speed.
    pub power: i32,
    /// Sets the acceleration.
    pub finesse: i32,
    /// The player's `perception`.
    pub perception: i32,
    /// How far a whole turn's advance goes.
    pub metres_per_turn: i32,
}

/// What walls and flanking cost the player just here.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Surroundings {
    /// How many of the eight cells around the player are wall.
    pub walls: i32,
    /// What they add to the player's odds, which is 0 or less.
    pub wall_odds: i32,
    /// What blows on the player gain, if there are opponents on both sides.
    pub flank_odds: Option<i32>,
}

/// Skill with one type of weapon.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Skill {
    /// The type, such as `sword`.
    pub name: &'static str,
    /// The skill.
    pub value: i32,
}

/// The chance to cast one spell, in per cent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SpellAbility {
    /// The spell, such as `heal`.
    pub name: &'static str,
    /// The chance now, since each casting lowers it.
    pub current: i32,
    /// The chance when rested.
    pub full: i32,
}

impl Status {
    pub(super) fn of(world: &World) -> Self {
        let weapon = world.readied(PLAYER);
        let damage = world.damage_dice(weapon.unwrap_or(PLAYER)).plus(world.damage_bonus(PLAYER));
        let features = world.features(PLAYER);
        let parry = world.get(PLAYER, key::PARRY);
        let skill = |field: Field| {
            let value = bonuses::added_to(world, PLAYER, field, world.value(PLAYER, field).int()?);
            Some(Skill { name: world.schema().group(field)?.1, value })
        };
        Self {
            condition: Phrase(condition_words(world, PLAYER)),
            agility: world.agility(PLAYER),
            intellect: bonuses::statistic(world, PLAYER, key::INTELLECT),
            charisma: bonuses::statistic(world, PLAYER, key::CHARISMA),
            armor: world.armor(PLAYER),
            burden: world.burden(PLAYER),
            expertise: bonuses::statistic(world, PLAYER, key::EXPERTISE),
            load: weight::load(world, PLAYER).min(i32::MAX.into()) as i32,
            max_load: max_load(world, PLAYER),
            weapon: weapon.map(|weapon| noun_phrase_of(world, weapon)),
            damage: damage.to_string(),
            parry: features
                .has_parry
                .then(|| Parry { value: parry, stance: Phrase(stance(parry)) }),
            travel: features.has_travel_ranges.then(|| world.player_travel()),
            pace: features.has_battlefield.then(|| Pace::of(world)),
            surroundings: Surroundings::of(world),
            moves: moves_of(world, PLAYER).iter().map(|name| name.to_string()).collect(),
            skills: world.schema().in_group(Kind::Player, "skills").filter_map(skill).collect(),
            spells: world
                .model
                .spells
                .iter()
                .filter_map(|spell| SpellAbility::of(world, spell))
                .collect(),
            speed_turns: world.get(PLAYER, key::SPEED_TURNS),
        }
    }
}

impl Pace {
    fn of(world: &World) -> Self {
        Self {
            power: battlefield::power(world, PLAYER),
            finesse: battlefield::finesse(world, PLAYER),
            perception: bonuses::statistic(world, PLAYER, key::PERCEPTION),
            metres_per_turn: battlefield::pace(world, PLAYER).range(Ap::TURN, Gait::Advance),
        }
    }
}

impl Surroundings {
    pub(super) fn of(world: &World) -> Option<Self> {
        space::has_open_space(world, PLAYER).then(|| Self {
            walls: space::walls_beside(world, PLAYER),
            wall_odds: space::wall_odds(world, PLAYER),
            flank_odds: space::is_surrounded(world, PLAYER)
                .then(|| world.get(Id::ADVENTURE, key::FLANK_ODDS)),
        })
    }
}

impl SpellAbility {
    fn of(world: &World, spell: &Spell) -> Option<Self> {
        let full = ability::full(world, PLAYER, spell);
        let current = if ability::is_recharging(world, PLAYER, spell) {
            0
        } else {
            ability::current(world, PLAYER, spell)
        };
        (full > 0).then(|| Self { name: intern(spells::name_of(world, spell)), current, full })
    }
}
