//! All that an author can know about the fight in the player's room.

use serde::Serialize;

use crate::game::Game;
use crate::model::{Id, Side, key};
use crate::narrate::Narrator;
use crate::rules::stance;
use crate::view::{Floor, Odds, Reach, name_of};
use crate::world::{World, battlefield};

/// Odds are worked out for the nearest this many.
const MOST_FIGHTERS: usize = 24;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightView {
    pub floor: Option<Floor>,
    /// The player first, then the others in the room's order.
    pub fighters: Vec<FighterView>,
    pub left_out: usize,
    pub is_fighting: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FighterView {
    pub id: String,
    pub name: String,
    /// `player`, `enemy`, `neutral` or `friend`.
    pub side: &'static str,
    pub count: i32,
    pub position: i32,
    pub health: i32,
    pub hardiness: i32,
    pub weapon: Option<String>,
    pub ammo: Option<i32>,
    pub reach: Option<Reach>,
    pub stance: Option<String>,
    pub facing: Option<i32>,
    pub ap: Option<f64>,
    /// Both ways, against the player or, for a friend, the nearest enemy.
    pub odds: Vec<Odds>,
    /// Its rolls and choices in the last round.
    pub reasons: Vec<String>,
}

/// There is none while the player is alone.
pub fn fight(game: &mut Game) -> Option<FightView> {
    let world = game.world();
    let mut present = world.creatures(world.here()).to_vec();
    present.retain(|&who| who != Id::PLAYER);
    let mut nearest = present.clone();
    nearest.sort_by_key(|&who| world.distance(Id::PLAYER, who));
    nearest.truncate(MOST_FIGHTERS);
    let left_out = present.len() - nearest.len();
    present.retain(|who| nearest.contains(who));
    present.first()?;
    let floor = game.authors_scene().floor;
    let is_fighting = world.is_opposed(Id::PLAYER);
    let fighters = [Id::PLAYER].into_iter().chain(present).map(|who| fighter(game, who)).collect();
    Some(FightView { floor, fighters, left_out, is_fighting })
}

fn opponent_of(world: &World, who: Id) -> Option<Id> {
    match world.side(who) {
        _ if who == Id::PLAYER => None,
        Side::Friend => world.opponents(who).min_by_key(|&other| world.distance(who, other)),
        _ => Some(Id::PLAYER),
    }
}

fn fighter(game: &mut Game, who: Id) -> FighterView {
    let pairs = opponent_of(game.world(), who).map(|other| [(other, who), (who, other)]);
    let odds = game.odds_unnoticed(pairs.as_ref().map_or(&[], |pairs| pairs));
    let world = game.world();
    let features = world.features(who);
    let weapon = world.readied(who);
    let parry = world.get(who, key::PARRY);
    let is_on_battlefield = battlefield::is_on_battlefield(world, who);
    FighterView {
        id: world.directory.name(who).into(),
        name: name_of(world, who),
        side: if who == Id::PLAYER { "player" } else { world.side(who).code().name },
        count: world.members(who),
        position: world.position(who),
        health: world.health(who),
        hardiness: world.hardiness(who),
        weapon: weapon.map(|weapon| name_of(world, weapon)),
        ammo: weapon.filter(|&it| world.uses_ammo(it)).map(|it| world.get(it, key::AMMO_COUNT)),
        reach: Reach::of(world, who),
        stance: (features.has_parry)
            .then(|| format!("{} ({parry})", Narrator::new(world).phrase(stance(parry)))),
        facing: is_on_battlefield.then(|| battlefield::facing(world, who)),
        ap: is_on_battlefield.then(|| battlefield::ap(world, who).points()),
        odds,
        reasons: game.last_reasons_of(who),
    }
}
