//! What the `careful` policy does besides fighting: it heals, drinks and casts.

use crate::dice::Dice;
use crate::model::{Id, Spell, key};
use crate::rules::{Action, Verb, current_ability, expected_blow_damage};
use crate::world::{World, light, things};

const ME: Id = Id::PLAYER;
/// The mean of Heal's 1d12, and of Blast's 2d5.
const MEAN_HEAL: f64 = 6.5;
const MEAN_BLAST: f64 = 6.0;
/// Speed costs a turn, which pays only in a fight of more rounds than this.
const LONG_FIGHT: f64 = 5.0;
/// Only this many members of a group act in a round.
const MOST_ACTING: i32 = 5;

/// Returns something better to do than `default` would, if there is anything.
pub fn in_fight(world: &World) -> Option<Action> {
    let target = world.nearest_opponent(ME).filter(|_| light::is_lit(world, world.here()))?;
    if 2 * world.health(ME) <= world.get(ME, key::HARDINESS) {
        // A turn spent healing is a free turn for the enemy.
        let threat: f64 = world.opponents(ME).map(|enemy| damage_a_round(world, enemy, ME)).sum();
        let cures = heal_spell(world).into_iter().chain(remedies(world));
        let useful = cures.map(|(gain, action)| (gain.min(wounds(world)), action));
        if let Some((_, action)) = strongest(useful.filter(|&(gain, _)| gain > threat)) {
            return Some(action);
        }
    }
    let damage = damage_a_round(world, ME, target);
    let enemy_health: i64 = world.opponents(ME).map(|enemy| world.total_health(enemy)).sum();
    if world.get(ME, key::SPEED_TURNS) == 0
        && chance(world, Spell::Speed) >= 0.5
        && enemy_health as f64 > LONG_FIGHT * damage
    {
        return Some(cast(Spell::Speed));
    }
    (chance(world, Spell::Blast) * MEAN_BLAST > damage).then(|| cast(Spell::Blast))
}

/// Returns a cure to use when no enemy is about. A serving is kept until none of it would be wasted.
pub fn between_fights(world: &World) -> Option<Action> {
    if wounds(world) == 0.0 || !light::is_lit(world, world.here()) {
        return None;
    }
    let spell = heal_spell(world).filter(|_| chance(world, Spell::Heal) >= 0.25);
    let remedy = || strongest(remedies(world).filter(|&(gain, _)| gain <= wounds(world)));
    spell.or_else(remedy).map(|(_, action)| action)
}

/// The wounds that a serving removes on average, less those that it causes.
pub fn mean_cure(world: &World, item: Id) -> f64 {
    let mean = |dice: Option<Dice>| dice.map_or(0.0, |dice| dice.doubled_mean() as f64 / 2.0);
    let can_be_taken = (world.get(item, key::EDIBLE) || world.get(item, key::DRINKABLE))
        && world.get(item, key::SERVINGS).int() != Some(0);
    if can_be_taken {
        mean(world.get(item, key::HEALS)) - mean(world.get(item, key::HARMS))
    } else {
        0.0
    }
}

/// The carried food and drink that heal, each with its mean gain.
fn remedies(world: &World) -> impl Iterator<Item = (f64, Action)> {
    world.items(ME).iter().filter_map(move |&item| {
        let verb = match () {
            () if things::is_shut(world, item) => Verb::Open,
            () if world.get(item, key::DRINKABLE) => Verb::Drink,
            () => Verb::Eat,
        };
        let gain = mean_cure(world, item);
        (gain > 0.0 && !world.get(item, key::LOCKED)).then(|| (gain, Action::on(verb, item)))
    })
}

fn heal_spell(world: &World) -> Option<(f64, Action)> {
    let chance = chance(world, Spell::Heal);
    (chance > 0.0).then(|| (chance * MEAN_HEAL, cast(Spell::Heal)))
}

fn strongest(cures: impl Iterator<Item = (f64, Action)>) -> Option<(f64, Action)> {
    cures.reduce(|best, other| if other.0 > best.0 { other } else { best })
}

fn damage_a_round(world: &World, attacker: Id, defender: Id) -> f64 {
    let blows = world.get(attacker, key::ATTACKS).abs() * world.members(attacker).min(MOST_ACTING);
    f64::from(blows) * expected_blow_damage(world, attacker, defender, world.readied(attacker))
}

fn wounds(world: &World) -> f64 {
    f64::from(world.get(ME, key::WOUNDS))
}

fn chance(world: &World, spell: Spell) -> f64 {
    f64::from(current_ability(world, spell)) / 100.0
}

fn cast(spell: Spell) -> Action {
    Action { word: Some(spell.code().name.to_owned().into()), ..Action::new(Verb::Cast) }
}
