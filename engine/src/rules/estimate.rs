//! The mean damage that one creature deals to another, worked out and not rolled.

use super::monster::{acting_members, routine};
use super::odds::{Blow, base_odds, scripted_base, within_limits};
use super::{Cx, Hook, Outcome, resistance};
use crate::dice::Dice;
use crate::model::Id;
use crate::world::{Band, World};

/// The mean damage of a round of ordinary blows from the optimal band, with `weapon` or else with what
/// the attacker would use. With no `distance`, it is the best one. Of the scripts, only `base_odds` is asked.
pub fn damage_a_round(
    cx: &mut Cx<'_>,
    attacker: Id,
    defender: Id,
    weapon: Option<Id>,
    distance: Option<i32>,
) -> Outcome<f64> {
    let mut each = Vec::new();
    for (weapon, blows) in blows_a_round(cx.world, attacker, weapon) {
        let blow = Blow { attacker, defender, weapon, distance: 0, band: Band::Optimal };
        let base = match cx.has_handler(Hook::BaseOdds) {
            true => scripted_base(cx, &blow, &mut |_, _| {})?.0,
            false => base_odds(cx.world, &blow, &mut |_, _| {}),
        };
        let world = &*cx.world;
        let odds = within_limits(
            world,
            world.ruleset(attacker).scale_odds(world, &blow, base, &mut |_, _| {}),
        );
        let mean = mean_after_armor(blow.dice(world), world.armor(defender));
        each.push((
            world.reach(attacker, weapon),
            f64::from(blows * odds) / 100.0 * resistance::mean_of_blow(world, &blow, mean, 1.0),
        ));
    }
    // The weapons of a routine may not all reach at any one distance.
    let has_ranges = cx.world.features(attacker).has_ranges;
    let at = |distance| {
        each.iter()
            .filter(|(reach, _)| !has_ranges || reach.allows(distance))
            .map(|(_, mean)| mean)
            .sum::<f64>()
    };
    let total = distance
        .map_or_else(|| each.iter().map(|(reach, _)| at(reach.min)).fold(0.0, f64::max), at);
    Ok(total * f64::from(acting_members(cx.world, attacker)))
}

/// Each weapon that one member strikes with, and how often.
pub fn blows_a_round(world: &World, who: Id, weapon: Option<Id>) -> Vec<(Option<Id>, i32)> {
    match weapon {
        None if world.fight_data(who).derived.traits.has_routine => {
            routine::weapons(world, who).into_iter().map(|weapon| (Some(weapon), 1)).collect()
        }
        _ => vec![(weapon.or(world.readied(who)), world.attacks(who).abs())],
    }
}

/// About how many steps [`damage_a_round`] takes, for a script's budget.
pub fn work(dice: Dice, armor: i32) -> i64 {
    dice.each_die().count() as i64 * (i64::from(armor) - dice.least()).max(0)
}

/// The exact mean of a roll less armour, where no blow does less than 0.
fn mean_after_armor(dice: Dice, armor: i32) -> f64 {
    let armor = i64::from(armor);
    if armor >= dice.most() {
        return 0.0;
    }
    // The chance of each of the lowest totals, up to the last that armour would take below 0.
    let stopped = (armor - dice.least()).max(0) as usize;
    let mut chances: Vec<f64> =
        (0..stopped).map(|above_least| f64::from(above_least == 0)).collect();
    for sides in dice.each_die() {
        let mut window = 0.0;
        let next = |index: usize| {
            window += chances[index] - index.checked_sub(sides).map_or(0.0, |left| chances[left]);
            window / sides as f64
        };
        chances = (0..stopped).map(next).collect();
    }
    let shortfall =
        chances.iter().enumerate().map(|(index, chance)| (stopped - index) as f64 * chance);
    dice.doubled_mean() as f64 / 2.0 - armor as f64 + shortfall.sum::<f64>()
}
