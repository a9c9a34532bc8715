//! Selling what the player carries out.

use super::{Attempt, Cx, Hook, Outcome, Stop};
use crate::event::fact;
use crate::model::{Field, Id, MOST_GOLD, Value, key, kinds};
use crate::world::{World, bonuses, things};

const WEAPONS_KEPT: usize = 4;

pub(super) fn sell_treasure(cx: &mut Cx<'_>, given_up: &[Id]) -> Outcome {
    let (total, sold) = sell(cx, given_up);
    let items = Value::list(sold.into_iter().map(Value::from));
    cx.raise(Hook::TreasureSold, |_| [total.into(), items]).map(drop)
}

/// Sells everything but the weapons that are kept, and the armour and shield being worn. A visiting character
/// keeps their spare armour too, worn things with bonuses, and whatever they brought that is worth nothing.
/// Returns the gold that was paid, and for what.
fn sell(cx: &mut Cx<'_>, given_up: &[Id]) -> (i32, Vec<Id>) {
    let world = &*cx.world;
    let is_kept = |&item: &Id| {
        let (is_worn, protects) =
            (world.get(item, key::WORN), world.get(item, key::GARMENT_ARMOR) > 0);
        let helps =
            is_worn && world.value(item, Field::BONUSES).table().is_some_and(|it| !it.is_empty());
        let is_keepsake = things::own_id(world, item).is_some() && world.get(item, key::WORTH) == 0;
        is_worn && protects
            || world.model.has_character() && (protects || helps || is_keepsake)
            || world.is(item, kinds::WEAPON) && !given_up.contains(&item)
    };
    let (kept, sold): (Vec<Id>, Vec<Id>) = sellable_items(world).into_iter().partition(is_kept);
    if sold.iter().all(|&item| world.get(item, key::WORTH) == 0) && given_up.is_empty() {
        if world.model.has_character() {
            // They would otherwise carry every key that they had ever found.
            kept.into_iter().for_each(|item| cx.world.relocate(item, Some(Id::PLAYER)));
            sold.into_iter().for_each(|item| cx.world.relocate(item, None));
        }
        return (0, Vec::new());
    }
    let charm =
        (bonuses::statistic(world, Id::PLAYER, key::CHARISMA) + cx.dice().die(11) - 6).clamp(1, 24);
    kept.into_iter().for_each(|item| cx.world.relocate(item, Some(Id::PLAYER)));
    let mut total = 0;
    for &item in &sold {
        let value = things::worth(cx.world, item);
        let paid = if cx.world.get(item, key::MONEY) { value.into() } else { price(value, charm) };
        if paid != 0 {
            emit!(cx, Sold, item, paid as i32);
        }
        total += paid;
        cx.world.relocate(item, None);
    }
    let total = total.clamp(0, MOST_GOLD.into()) as i32;
    let gold = (cx.world.get(Id::PLAYER, key::GOLD) + total).min(MOST_GOLD);
    cx.world.set(Id::PLAYER, key::GOLD, gold);
    emit!(cx, SoldAll, total, gold);
    (total, sold)
}

pub(super) fn check_weapons_kept(cx: &Cx<'_>, given_up: &[Id]) -> Attempt<()> {
    let mut weapons = sellable_items(cx.world);
    weapons.retain(|item| cx.world.is(*item, kinds::WEAPON) && !given_up.contains(item));
    if weapons.len() > WEAPONS_KEPT {
        return Err(Stop::GiveUp(fact!(cx.world, TooManyWeapons, WEAPONS_KEPT as i32), weapons));
    }
    Ok(())
}

fn sellable_items(world: &World) -> Vec<Id> {
    let sells = world.get(Id::ADVENTURE, key::SELL_TREASURE);
    let mut items = if sells { things::nested(world, Id::PLAYER, |_| true) } else { Vec::new() };
    items.retain(|&item| !things::is_lent(world, item));
    items
}

/// floor(value ÷ r + ½), where r = 0.70 + 0.60 × (24 − charm) / 23, in whole numbers.
fn price(value: i32, charm: i32) -> i64 {
    let rate = i64::from(161 + 6 * (24 - charm));
    (460 * i64::from(value) + rate).div_euclid(2 * rate)
}
