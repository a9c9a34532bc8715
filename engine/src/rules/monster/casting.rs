//! Choosing a spell, for a monster or for the simulator's player.

use super::{ask_tactic, cost_if_done, is_fighting, is_triggered};
use crate::model::{CastCode, Field, Id, Ruleset, Spell, SpellTarget, System, Value, key};
use crate::rules::spells::{self, ability};
use crate::rules::{Action, Cost, Cx, Outcome, Verb, action, estimate, pick, resistance};
use crate::world::World;

/// A spell that neither hurts nor heals cannot be weighed, so it is cast one turn in this many.
const OTHER_SPELL_TURNS: i32 = 3;

/// Casts a spell if the monster's code chooses one. Returns whether that ended its turn.
#[inline(never)]
pub(super) fn take_turn(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let code = cx.world.get(who, key::CAST_CODE);
    let has_choice = code != Some(CastCode::None) && ability::ready(cx.world, who).next().is_some();
    if !has_choice || !is_triggered(cx, who, System::Cast) {
        return Ok(false);
    }
    let chosen = match code {
        Some(CastCode::Best) => match best_spell(cx, who)? {
            None if cx.dice().die(OTHER_SPELL_TURNS) == 1 => {
                any_spell(cx, who, |world, spell| !is_weighed(world, spell))
            }
            best => best,
        },
        Some(_) => any_spell(cx, who, |_, _| true),
        None => scripted_spell(cx, who)?,
    };
    let Some(action) = chosen else { return Ok(false) };
    Ok(match cost_if_done(action::act(cx, who, &action))? {
        Some(Cost::Turn | Cost::Arrival) => true,
        Some(Cost::Spent) => {
            !is_fighting(cx, who) || !Ruleset::for_turn(cx.world, who).can_continue_turn(cx, who)
        }
        _ => !is_fighting(cx, who),
    })
}

/// Heals whoever on its side has lost half their health, or else casts the spell that does most damage,
/// if that beats its blows.
fn best_spell(cx: &mut Cx<'_>, who: Id) -> Outcome<Option<Action>> {
    let world = &*cx.world;
    if let Some((_, heal)) = best_by(world, who, |spell, target| healing(world, spell, target)) {
        return Ok(Some(heal));
    }
    let Some((damage, strike)) = most_damaging(world, who) else { return Ok(None) };
    let nearest = world.nearest_opponent(who).map(|other| (other, world.distance(who, other)));
    let by_blows = nearest.map_or(Ok(0.0), |(other, distance)| {
        estimate::damage_a_round(cx, who, other, None, Some(distance))
    })?;
    Ok((damage > by_blows).then_some(strike))
}

/// The spell and target that do most damage on average, with that damage.
pub fn most_damaging(world: &World, who: Id) -> Option<(f64, Action)> {
    best_by(world, who, |spell, target| damage(world, who, spell, target))
}

/// The first option that is worth most, counting its chance of working, if any is worth something.
fn best_by(world: &World, who: Id, worth: impl Fn(&Spell, Id) -> f64) -> Option<(f64, Action)> {
    let rate = |(spell, target)| {
        (
            f64::from(ability::current(world, who, spell)) / 100.0 * worth(spell, target),
            spell,
            target,
        )
    };
    let useful = options(world, who).into_iter().map(rate).filter(|option| option.0 > 0.0);
    useful
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(worth, spell, target)| (worth, action(spell, target)))
}

/// Each spell that can be cast now, with each target in range that suits it.
fn options(world: &World, who: Id) -> Vec<(&Spell, Id)> {
    let mut options = Vec::new();
    for spell in ability::ready(world, who) {
        let targets: Vec<Id> = match world.get(spell.record, key::SPELL_TARGET) {
            Some(SpellTarget::Enemy) => world.opponents(who).collect(),
            Some(SpellTarget::Ally) => [who].into_iter().chain(world.allies(who)).collect(),
            _ => vec![who],
        };
        let in_range = targets
            .into_iter()
            .filter(|&target| spells::range_exceeded(world, who, spell, target).is_none());
        options.extend(in_range.take(MOST_TARGETS).map(|target| (spell, target)));
    }
    options
}

/// In a crowd, only this many targets are weighed for each spell.
const MOST_TARGETS: usize = 12;

fn is_weighed(world: &World, spell: &Spell) -> bool {
    [Field::SPELL_DAMAGE, Field::EXTRA_DAMAGE, Field::SPELL_HEALS]
        .iter()
        .any(|&field| world.has(spell.record, field))
}

fn healing(world: &World, spell: &Spell, target: Id) -> f64 {
    let is_needed =
        !spells::is_hostile(world, spell) && 2 * world.health(target) <= world.hardiness(target);
    let dice = world.get(spell.record, key::SPELL_HEALS).filter(|_| is_needed);
    dice.map_or(0.0, |dice| dice.doubled_mean() as f64 / 2.0)
}

/// The mean damage to opponents, less twice that to everyone else.
fn damage(world: &World, who: Id, spell: &Spell, target: Id) -> f64 {
    let mean = world
        .get(spell.record, key::SPELL_DAMAGE)
        .map_or(0.0, |dice| dice.doubled_mean() as f64 / 2.0);
    let to_one = |victim| {
        let members = if world.has(spell.record, Field::AREA) { world.members(victim) } else { 1 };
        let weight = if world.opposes(who, victim) { 1.0 } else { -2.0 };
        weight * f64::from(members) * resistance::mean_from(world, spell.record, victim, mean, 1.0)
    };
    spells::reached(world, who, spell, target).into_iter().map(to_one).sum()
}

fn any_spell(
    cx: &mut Cx<'_>,
    who: Id,
    is_wanted: impl Fn(&World, &Spell) -> bool,
) -> Option<Action> {
    let wanted = options(cx.world, who).into_iter().filter(|(spell, _)| is_wanted(cx.world, spell));
    let actions: Vec<Action> = wanted.map(|(spell, target)| action(spell, target)).collect();
    pick(cx.dice(), actions.iter()).cloned()
}

fn scripted_spell(cx: &mut Cx<'_>, who: Id) -> Outcome<Option<Action>> {
    let code = cx.world.value(who, Field::CAST_CODE);
    let ready = Value::list(ability::ready(cx.world, who).map(|spell| spell.record.into()));
    let answer = ask_tactic(cx, who, System::Cast, &code, ready)?;
    let spell =
        cx.world.model.spells.iter().find(|spell| Some(spell.record) == answer.at("spell").id());
    Ok(spell.map(|spell| Action { target: answer.at("target").id(), ..action(spell, who) }))
}

pub fn action(spell: &Spell, target: Id) -> Action {
    Action { word: Some(spell.key.clone()), ..Action::at(Verb::Cast, target) }
}
