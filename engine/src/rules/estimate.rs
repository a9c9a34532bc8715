//! The mean damage that one creature deals to another, worked out and not rolled.

use super::monster::acting_members;
use super::odds::{BEST_ODDS, Blow, WORST_ODDS, base_odds};
use crate::dice::Dice;
use crate::model::{Id, key};
use crate::world::{Band, World};

/// The mean damage of a round of ordinary blows from the optimal band. No script is asked.
pub fn damage_a_round(world: &World, attacker: Id, defender: Id, weapon: Option<Id>) -> f64 {
    let blow = Blow { attacker, defender, weapon, distance: 0, band: Band::Optimal };
    let base = base_odds(world, &blow, &mut |_, _| {});
    let odds = world.ruleset(attacker).scale_odds(world, &blow, base, &mut |_, _| {});
    let blows = world.get(attacker, key::ATTACKS).abs() * acting_members(world, attacker);
    let hits = f64::from(blows * odds.clamp(WORST_ODDS, BEST_ODDS)) / 100.0;
    hits * mean_after_armor(blow.dice(world), world.armor(defender))
}

/// About how many steps [`damage_a_round`] takes, for a script's budget.
pub fn work(dice: Dice, armor: i32) -> i64 {
    i64::from(dice.count) * (i64::from(armor) - dice.least()).max(0)
}

/// The exact mean of a roll less armour, where no blow does less than 0.
fn mean_after_armor(dice: Dice, armor: i32) -> f64 {
    let armor = i64::from(armor);
    if armor >= dice.most() {
        return 0.0;
    }
    // The chance of each of the lowest totals, up to the last that armour would take below 0.
    let stopped = (armor - dice.least()).max(0) as usize;
    let sides = dice.sides as usize;
    let mut chances: Vec<f64> =
        (0..stopped).map(|above_least| f64::from(above_least == 0)).collect();
    for _ in 0..dice.count {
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
