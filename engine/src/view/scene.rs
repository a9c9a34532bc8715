//! The player's room, who and what is in it, and what the player carries.

use serde::Serialize;

use super::{Viewer, id_of, key_of, name_of};
use crate::model::exit::Destination;
use crate::model::{Field, Id, Placement};
use crate::rules::condition_words;
use crate::world::World;

/// Where things stand.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// The player's room.
    pub room: Room,
    /// The ways out.
    pub exits: Vec<Exit>,
    /// The items in sight that the player does not carry.
    pub things: Vec<Thing>,
    /// The monsters in sight, whatever their side.
    pub combatants: Vec<Combatant>,
    /// The player.
    pub player: Player,
    /// What the player carries.
    pub inventory: Vec<Carried>,
}

/// The player's room.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Room {
    /// Its id.
    pub id: String,
    /// Its name or, to a player in the dark, its `dark_name`.
    pub name: String,
    /// Positions run from 0 to this.
    pub length: i32,
    /// Whether it is too dark to see just now.
    pub dark: bool,
    /// The combat model in force.
    pub combat: &'static str,
}

/// A way out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Exit {
    /// What the player types, such as `north`.
    pub name: String,
    /// The id of its room, or `@exit`. A scene gives it only to the author, and a map if the player has been there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

/// An item in the room.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Thing {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Varns from the start of the room.
    pub position: i32,
    /// The id of what it is in, on, under or behind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub container: Option<String>,
}

/// A monster, or a group of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Combatant {
    /// Its id.
    pub id: String,
    /// The name of one.
    pub name: String,
    /// Varns from the start of the room.
    pub position: i32,
    /// `enemy`, `neutral` or `friend`.
    pub side: &'static str,
    /// How many there are.
    pub count: i32,
    /// The key of the message for how hurt it looks, from `unhurt` to `near_death`.
    pub condition: &'static str,
    /// On a tactical battlefield: 1 if it faces the room's end, and -1 if its start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<i32>,
    /// Only for the author.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<i32>,
    /// Only for the author.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardiness: Option<i32>,
}

/// The player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// Hardiness less wounds, or 0 when dead.
    pub health: i32,
    /// The wounds that kill.
    pub hardiness: i32,
    /// Varns from the start of the room.
    pub position: i32,
    /// Coins in the purse.
    pub gold: i32,
    /// The id of the readied weapon.
    pub weapon: Option<String>,
    /// The ranges of that weapon or of bare hands, where range counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<Reach>,
    /// As [`Combatant::facing`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<i32>,
    /// On a tactical battlefield: the action points left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ap: Option<f64>,
}

/// A weapon's four ranges, in varns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reach {
    /// Nearer than this, it cannot attack.
    pub min_range: i32,
    /// Where its optimal band starts.
    pub optimal_min: i32,
    /// Where that ends.
    pub optimal_max: i32,
    /// Farther than this, it cannot attack.
    pub max_range: i32,
}

/// An item that the player carries.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Carried {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Whether it is the readied weapon.
    pub readied: bool,
    /// Whether the player has it on.
    pub worn: bool,
    /// Whether it gives light.
    pub lit: bool,
    /// The rounds left, if it uses any here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ammo: Option<i32>,
    /// The id of the carried thing that it is in or on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub container: Option<String>,
}

impl Scene {
    /// `darkness` names an unlit room that has no `dark_name`.
    pub(crate) fn of(world: &World, viewer: Viewer, darkness: String) -> Self {
        let here = world.here();
        let is_dark = !world.is_lit(here);
        let can_see = !is_dark || viewer == Viewer::Author;
        let dark_name = || world.get(here, Field::DarkName).str().map_or(darkness, String::from);
        let monsters = world.creatures(here).iter().filter(|&&who| can_see && who != Id::PLAYER);
        Self {
            room: Room {
                id: id_of(world, here),
                name: if can_see { name_of(world, here) } else { dark_name() },
                length: world.int(here, Field::Length),
                dark: is_dark,
                combat: world.ruleset(Id::PLAYER).code().name,
            },
            exits: if can_see { Exit::all(world, here, viewer, |_| false) } else { Vec::new() },
            things: things(world, viewer).into_iter().map(|item| Thing::of(world, item)).collect(),
            combatants: monsters.map(|&who| Combatant::of(world, who, viewer)).collect(),
            player: Player::of(world),
            inventory: inventory(world, viewer),
        }
    }
}

impl Exit {
    /// `is_known` says of a room whether the player may be told that an exit leads there.
    pub(super) fn all(
        world: &World,
        room: Id,
        viewer: Viewer,
        is_known: impl Fn(Id) -> bool,
    ) -> Vec<Self> {
        let is_author = viewer == Viewer::Author;
        let exits = if is_author { world.exits(room) } else { world.known_exits(room) };
        let shown = exits.into_iter().filter_map(|exit| {
            let to = match exit.to {
                Destination::Nowhere => return None,
                Destination::WayOut => is_author.then(|| "@exit".into()),
                Destination::Room(to) => (is_author || is_known(to)).then(|| id_of(world, to)),
            };
            Some(Self { name: exit.name.to_string(), to })
        });
        shown.collect()
    }
}

/// What a description of the room lists, and what the player has since found in those things.
fn things(world: &World, viewer: Viewer) -> Vec<Id> {
    let outer = match viewer {
        Viewer::Player => world.items_in_sight(),
        Viewer::Author => world.furnishings(world.here()),
    };
    let is_shown = |item| {
        let is_noticed = world.flag(item, Field::Seen) || world.placement(item) == Placement::On;
        viewer == Viewer::Author
            || is_noticed && world.flag(item, Field::Listed) && is_visible(world, item)
    };
    let with_contents = |item| std::iter::once(item).chain(world.nested(item, is_shown));
    outer.into_iter().flat_map(with_contents).collect()
}

fn inventory(world: &World, viewer: Viewer) -> Vec<Carried> {
    let is_shown = |item| viewer == Viewer::Author || is_visible(world, item);
    let with_contents = |&item: &Id| std::iter::once(item).chain(world.nested(item, is_shown));
    let carried = |item| Carried {
        id: id_of(world, item),
        name: name_of(world, item),
        readied: world.readied(Id::PLAYER) == Some(item),
        worn: world.flag(item, Field::Worn),
        lit: world.flag(item, Field::Lit),
        ammo: world.uses_ammo(item).then(|| world.int(item, Field::AmmoCount)),
        container: container_of(world, item),
    };
    world.items(Id::PLAYER).iter().flat_map(with_contents).map(carried).collect()
}

fn is_visible(world: &World, item: Id) -> bool {
    world.is_exposed(item) && !world.is_concealed(item)
}

fn container_of(world: &World, item: Id) -> Option<String> {
    let place = world.link(item, Field::Location)?;
    world.has(place, Field::Container).then(|| id_of(world, place))
}

fn facing_of(world: &World, who: Id) -> Option<i32> {
    world.is_on_battlefield(who).then(|| world.facing(who))
}

impl Thing {
    fn of(world: &World, item: Id) -> Self {
        Self {
            id: id_of(world, item),
            name: name_of(world, item),
            position: world.position(item),
            container: container_of(world, item),
        }
    }
}

impl Combatant {
    fn of(world: &World, who: Id, viewer: Viewer) -> Self {
        let is_author = viewer == Viewer::Author;
        Self {
            id: id_of(world, who),
            name: name_of(world, who),
            position: world.position(who),
            side: world.side(who).code().name,
            count: world.members(who),
            condition: key_of(condition_words(world, who)),
            facing: facing_of(world, who),
            health: is_author.then(|| world.health(who)),
            hardiness: is_author.then(|| world.int(who, Field::Hardiness)),
        }
    }
}

impl Player {
    fn of(world: &World) -> Self {
        let who = Id::PLAYER;
        let reach = world.reach(who, world.readied(who));
        Self {
            health: world.health(who),
            hardiness: world.int(who, Field::Hardiness),
            position: world.position(who),
            gold: world.int(who, Field::Gold),
            weapon: world.readied(who).map(|weapon| id_of(world, weapon)),
            reach: world.features(who).has_ranges.then_some(Reach {
                min_range: reach.min,
                optimal_min: reach.optimal_min,
                optimal_max: reach.optimal_max,
                max_range: reach.max,
            }),
            facing: facing_of(world, who),
            ap: world.is_on_battlefield(who).then(|| world.ap(who).points()),
        }
    }
}
