//! What the `careful` policy does besides fighting: it heals, drinks and casts.

use crate::dice::Dice;
use crate::model::{Id, Spell, SpellEffect, SpellTarget, key};
use crate::rules::monster::casting;
use crate::rules::spells::ability;
use crate::rules::{Action, Verb, expected_blow_damage};
use crate::world::{World, light, things};

const ME: Id = Id::PLAYER;
/// Speed costs a turn, which pays only in a fight of more rounds than this.
const LONG_FIGHT: f64 = 5.0;
/// Only this many members of a group act in a round.
const MOST_ACTING: i32 = 5;

/// Returns something better to do than `default` would, if there is anything.
pub fn in_fight(world: &World) -> Option<Action> {
    let target = world.nearest_opponent(ME).filter(|_| light::is_lit(world, world.here()))?;
    if 2 * world.health(ME) <= world.hardiness(ME) {
        // A turn spent healing is a free turn for the enemy.
        let threat: f64 = world.opponents(ME).map(|enemy| damage_a_round(world, enemy, ME)).sum();
        let cures = heal_spells(world, 0.0).chain(remedies(world));
        let useful = cures.map(|(gain, action)| (gain.min(wounds(world)), action));
        if let Some((_, action)) = strongest(useful.filter(|&(gain, _)| gain > threat)) {
            return Some(action);
        }
    }
    let damage = damage_a_round(world, ME, target);
    let enemy_health: i64 = world.opponents(ME).map(|enemy| world.total_health(enemy)).sum();
    let is_speed =
        |spell: &&Spell| world.get(spell.record, key::SPELL_EFFECT) == Some(SpellEffect::Speed);
    if world.get(ME, key::SPEED_TURNS) == 0
        && enemy_health as f64 > LONG_FIGHT * damage
        && let Some(speed) =
            ability::ready(world, ME).filter(is_speed).find(|spell| chance(world, spell) >= 0.5)
    {
        return Some(casting::action(speed, ME));
    }
    casting::most_damaging(world, ME)
        .filter(|(by_spell, _)| *by_spell > damage)
        .map(|(_, action)| action)
}

/// Returns a cure to use when no enemy is about. A serving is kept until none of it would be wasted.
pub fn between_fights(world: &World) -> Option<Action> {
    if wounds(world) == 0.0 || !light::is_lit(world, world.here()) {
        return None;
    }
    let spell = strongest(heal_spells(world, 0.25));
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

/// The healing spells that have at least this chance of working, each with its mean gain.
fn heal_spells(world: &World, least_chance: f64) -> impl Iterator<Item = (f64, Action)> {
    ability::ready(world, ME).filter_map(move |spell| {
        let is_friendly = world.get(spell.record, key::SPELL_TARGET) != Some(SpellTarget::Enemy);
        let dice = world.get(spell.record, key::SPELL_HEALS).filter(|_| is_friendly)?;
        let chance = chance(world, spell);
        (chance >= least_chance)
            .then(|| (chance * dice.doubled_mean() as f64 / 2.0, casting::action(spell, ME)))
    })
}

fn strongest(cures: impl Iterator<Item = (f64, Action)>) -> Option<(f64, Action)> {
    cures.reduce(|best, other| if other.0 > best.0 { other } else { best })
}

fn damage_a_round(world: &World, attacker: Id, defender: Id) -> f64 {
    let blows = world.attacks(attacker).abs() * world.members(attacker).min(MOST_ACTING);
    f64::from(blows) * expected_blow_damage(world, attacker, defender, world.readied(attacker))
}

fn wounds(world: &World) -> f64 {
    f64::from(world.get(ME, key::WOUNDS))
}

fn chance(world: &World, spell: &Spell) -> f64 {
    f64::from(ability::current(world, ME, spell)) / 100.0
}
