//! The player's room, who and what is in it, and what the player carries.

use serde::Serialize;

use super::{Battlefield, Floor, NounPhrase, Phrase, Status, Viewer};
use super::{id_of, name_of, noun_phrase_of};
use crate::event::ammo_type_of;
use crate::model::exit::{self, Destination};
use crate::model::{Feature, Field, Id, Placement, key};
use crate::rules::condition_words;
use crate::world::{Sight, World, battlefield, conditions, exits, light, sight, things};

/// Where things stand.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Scene {
    /// The player's room.
    pub room: Room,
    /// The ways out.
    pub exits: Vec<Exit>,
    /// The items in sight that the player does not carry. Each container is followed by its contents.
    pub things: Vec<Thing>,
    /// The monsters in sight, whatever their side.
    pub combatants: Vec<Combatant>,
    /// The player.
    pub player: Player,
    /// The rest of the player's character sheet.
    pub status: Status,
    /// What the player carries. Each container is followed by its contents.
    pub inventory: Vec<Carried>,
    /// The room to scale, where range counts and there is light.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub floor: Option<Floor>,
    /// The tactical fight, if the player is in one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battlefield: Option<Battlefield>,
}

/// The player's room.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Exit {
    /// What the player types, such as `north`.
    pub name: String,
    /// The id of its room, or `@exit`. A scene gives it only to the author, and a map if the player has been there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

/// An item in the room.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Thing {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// How a sentence names it.
    pub noun: NounPhrase,
    /// Varns from the start of the room.
    pub position: i32,
    /// How many containers it is within: 0 for what the room's description lists.
    pub depth: usize,
    /// The id of what it is in, on, under or behind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub container: Option<String>,
}

/// A monster, or a group of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Combatant {
    /// Its id.
    pub id: String,
    /// The name of one.
    pub name: String,
    /// How a sentence names it.
    pub noun: NounPhrase,
    /// Varns from the start of the room.
    pub position: i32,
    /// `enemy`, `neutral` or `friend`.
    pub side: &'static str,
    /// How many there are.
    pub count: i32,
    /// How hurt it looks, from `unhurt` to `near_death`.
    pub condition: Phrase,
    /// On a tactical battlefield: 1 if it faces the room's end, and -1 if its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<i32>,
    /// Only for the author.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub health: Option<i32>,
    /// Only for the author.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hardiness: Option<i32>,
}

/// The player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// The points scored, in an adventure that has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// The id of what the player is in or on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inside: Option<String>,
    /// The id of the readied weapon.
    pub weapon: Option<String>,
    /// The ranges of that weapon or of bare hands, where range counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach: Option<Reach>,
    /// As [`Combatant::facing`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<i32>,
    /// On a tactical battlefield: the action points left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ap: Option<f64>,
}

/// A weapon's four ranges, in varns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Carried {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// How a sentence names it.
    pub noun: NounPhrase,
    /// Whether it is the readied weapon.
    pub readied: bool,
    /// Whether the player has it on.
    pub worn: bool,
    /// Whether it gives light.
    pub lit: bool,
    /// The rounds left, if it uses any here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ammo: Option<i32>,
    /// What those rounds are called, if its author has said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ammo_type: Option<String>,
    /// How many containers it is within: 0 for what is in hand.
    pub depth: usize,
    /// Whether it lies on top of its container.
    pub on_top: bool,
    /// The id of the carried thing that it is in or on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub container: Option<String>,
}

impl Scene {
    /// `darkness` names an unlit room that has no `dark_name`.
    pub(crate) fn of(world: &World, viewer: Viewer, darkness: String) -> Self {
        let here = world.here();
        let sight = match viewer {
            Viewer::Player => sight::current(world),
            Viewer::Author => authors_sight(world),
        };
        let shows_floor = sight.is_lit || viewer == Viewer::Author;
        let exit = |exit| Exit::of(world, exit, viewer, |_| false);
        let combatant = |&who: &Id| Combatant::of(world, who, viewer);
        Self {
            room: Room {
                id: id_of(world, here),
                name: sight.name.map_or(darkness, |name| name.to_string()),
                length: world.get(here, key::LENGTH),
                dark: !sight.is_lit,
                combat: world.ruleset(Id::PLAYER).code().name,
            },
            exits: sight.exits.iter().map(exit).collect(),
            things: things(world, &sight.items, viewer),
            combatants: sight.monsters.iter().map(combatant).collect(),
            player: Player::of(world),
            status: Status::of(world),
            inventory: inventory(world, viewer),
            floor: (shows_floor && world.features(Id::PLAYER).has_ranges).then(|| Floor::of(world)),
            battlefield: battlefield::is_on_battlefield(world, Id::PLAYER)
                .then(|| Battlefield::now(world)),
        }
    }
}

/// All that is in the player's room, whether or not it is lit, listed or hidden.
fn authors_sight(world: &World) -> Sight {
    let room = world.here();
    Sight {
        room,
        is_lit: light::is_lit(world, room),
        name: Some(name_of(world, room).into()),
        monsters: world.creatures(room).iter().copied().filter(|&who| who != Id::PLAYER).collect(),
        items: exits::items_and_doors(world, room),
        exits: exits_for(world, room, Viewer::Author),
    }
}

pub(super) fn exits_for(world: &World, room: Id, viewer: Viewer) -> Vec<exit::Exit> {
    let leads_somewhere = |exit: &exit::Exit| exit.to != Destination::Nowhere;
    match viewer {
        Viewer::Player => sight::listed_exits(world, room),
        Viewer::Author => exits::all(world, room).into_iter().filter(leads_somewhere).collect(),
    }
}

impl Exit {
    /// `is_known` says of a room whether the player may be told that an exit leads there.
    pub(super) fn of(
        world: &World,
        exit: &exit::Exit,
        viewer: Viewer,
        is_known: impl Fn(Id) -> bool,
    ) -> Self {
        let is_author = viewer == Viewer::Author;
        let to = match exit.to {
            Destination::Nowhere => None,
            Destination::WayOut => is_author.then(|| "@exit".into()),
            Destination::Room(to) => (is_author || is_known(to)).then(|| id_of(world, to)),
        };
        Self { name: exit.name.to_string(), to }
    }
}

/// What a description of the room lists, and what the player has since found in those things.
fn things(world: &World, listed: &[Id], viewer: Viewer) -> Vec<Thing> {
    let is_shown = |item| {
        let is_noticed =
            world.get(item, key::SEEN) || things::placement(world, item) == Placement::On;
        viewer == Viewer::Author || is_noticed && sight::is_listed_in_container(world, item)
    };
    let items = with_contents(world, listed, is_shown).into_iter();
    items.map(|(item, depth)| Thing::of(world, item, depth)).collect()
}

fn inventory(world: &World, viewer: Viewer) -> Vec<Carried> {
    let is_shown = |item| viewer == Viewer::Author || sight::is_visible_in_container(world, item);
    let items = with_contents(world, world.items(Id::PLAYER), is_shown).into_iter();
    items.map(|(item, depth)| Carried::of(world, item, depth)).collect()
}

/// Each item and then, depth first, those of its contents that are shown. Each comes with its depth.
fn with_contents(world: &World, items: &[Id], is_shown: impl Fn(Id) -> bool) -> Vec<(Id, usize)> {
    let mut all = Vec::new();
    let mut stack: Vec<(Id, usize)> = items.iter().rev().map(|&item| (item, 0)).collect();
    while let Some((item, depth)) = stack.pop() {
        all.push((item, depth));
        let contents = world.items(item).iter().rev().filter(|&&inner| is_shown(inner));
        stack.extend(contents.map(|&inner| (inner, depth + 1)));
    }
    all
}

fn container_of(world: &World, item: Id) -> Option<String> {
    let place = world.get(item, key::LOCATION)?;
    world.has(place, Field::CONTAINER).then(|| id_of(world, place))
}

fn facing_of(world: &World, who: Id) -> Option<i32> {
    battlefield::is_on_battlefield(world, who).then(|| battlefield::facing(world, who))
}

impl Thing {
    fn of(world: &World, item: Id, depth: usize) -> Self {
        Self {
            id: id_of(world, item),
            name: name_of(world, item),
            noun: noun_phrase_of(world, item),
            position: world.position(item),
            depth,
            container: container_of(world, item),
        }
    }
}

impl Carried {
    fn of(world: &World, item: Id, depth: usize) -> Self {
        let uses_ammo = world.uses_ammo(item);
        Self {
            id: id_of(world, item),
            name: name_of(world, item),
            noun: noun_phrase_of(world, item),
            readied: world.readied(Id::PLAYER) == Some(item),
            worn: world.get(item, key::WORN),
            lit: world.get(item, key::LIT),
            ammo: uses_ammo.then(|| world.get(item, key::AMMO_COUNT)),
            ammo_type: ammo_type_of(world, item).filter(|_| uses_ammo).map(String::from),
            depth,
            on_top: things::placement(world, item) == Placement::On,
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
            noun: noun_phrase_of(world, who),
            position: world.position(who),
            side: world.side(who).code().name,
            count: world.members(who),
            condition: Phrase(condition_words(world, who)),
            facing: facing_of(world, who),
            health: is_author.then(|| world.health(who)),
            hardiness: is_author.then(|| world.hardiness(who)),
        }
    }
}

impl Reach {
    pub(crate) fn of(world: &World, who: Id) -> Option<Self> {
        let reach = world.reach(who, world.readied(who));
        world.features(who).has_ranges.then_some(Self {
            min_range: reach.min,
            optimal_min: reach.optimal_min,
            optimal_max: reach.optimal_max,
            max_range: reach.max,
        })
    }
}

impl Player {
    fn of(world: &World) -> Self {
        let who = Id::PLAYER;
        Self {
            health: world.health(who),
            hardiness: world.hardiness(who),
            position: world.position(who),
            gold: world.get(who, key::GOLD),
            score: (world.model.summary.has(Feature::Score) || world.has(who, Field::AWARDS))
                .then(|| conditions::score(world)),
            inside: things::seat(world).map(|(seat, _)| id_of(world, seat)),
            weapon: world.readied(who).map(|weapon| id_of(world, weapon)),
            reach: Reach::of(world, who),
            facing: facing_of(world, who),
            ap: battlefield::is_on_battlefield(world, who)
                .then(|| battlefield::ap(world, who).points()),
        }
    }
}
