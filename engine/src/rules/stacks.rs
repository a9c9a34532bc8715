//! Items with a `quantity`, and money. A part of a stack is a thing made from it, which joins it again when they meet.

use super::{Action, Attempt, Cost, Cx, Verb, items};
use crate::format::Switch;
use crate::model::{Field, Id, MOST_GOLD, Value, key};
use crate::world::{World, things};

/// Two stacks that differ in any other field stay apart.
const MAY_DIFFER: [Field; 6] = [
    Field::LOCATION,
    Field::POSITION,
    Field::QUANTITY,
    Field::SEEN,
    Field::SEARCHED,
    Field::POINTS,
];

/// Runs an action on as much of its item as it is for.
pub(super) fn with_part(
    cx: &mut Cx<'_>,
    action: &Action,
    body: impl FnOnce(&mut Cx<'_>, &Action) -> Attempt,
) -> Attempt {
    let is_stack = |&item: &Id| {
        cx.world.get(item, key::QUANTITY) > 1 || cx.world.changed(item).contains(Field::QUANTITY)
    };
    let Some(stack) = action.item.filter(is_stack) else {
        return pocketing_after(cx, action, body);
    };
    let takes_one =
        matches!(action.verb, Verb::Eat | Verb::Drink | Verb::Throw | Verb::Wear | Verb::Light);
    let quantity = action.quantity.or(takes_one.then_some(1)).unwrap_or(i32::MAX);
    with_part_of(cx, stack, quantity, |cx, part| {
        pocketing_after(cx, &Action { item: Some(part), quantity: None, ..action.clone() }, body)
    })
}

/// Money that an action picks up on its way goes to the purse only if the action leaves it in hand.
fn pocketing_after(
    cx: &mut Cx<'_>,
    action: &Action,
    body: impl FnOnce(&mut Cx<'_>, &Action) -> Attempt,
) -> Attempt {
    let loose = action
        .item
        .filter(|&item| cx.world.get(item, key::MONEY) && !cx.world.carries(Id::PLAYER, item));
    let done = body(cx, action);
    loose.into_iter().for_each(|money| pocket(cx, money));
    done
}

/// Gives `body` so many of a stack as a thing of their own. If they stay where they were, they join it again.
pub fn with_part_of<T>(
    cx: &mut Cx<'_>,
    stack: Id,
    quantity: i32,
    body: impl FnOnce(&mut Cx<'_>, Id) -> T,
) -> T {
    let part = split_off(cx.world, stack, quantity);
    repoint_pronouns(cx.world, stack, part);
    let is_outermost = !cx.log.stack_parts.contains(&part);
    cx.log.stack_parts.push(part);
    let done = body(cx, part);
    cx.log.stack_parts.pop();
    // An action that needed this one first still has the part in hand, and so may a script that awaits an answer.
    if is_outermost && !cx.world.has(Id::PLAYER, Field::ASKED) {
        join(cx.world, part, stack);
    }
    done
}

/// Makes so many of a stack into a thing of their own, where the stack is. If that is all of them, it is the stack.
pub(super) fn split_off(world: &mut World, stack: Id, quantity: i32) -> Id {
    let left = world.get(stack, key::QUANTITY) - quantity.max(1);
    if left <= 0 {
        return stack;
    }
    let part = world.create(stack);
    world.relocate(part, world.get(stack, key::LOCATION));
    for field in world
        .changed(stack)
        .iter()
        .filter(|&field| field != Field::LOCATION)
        .chain([Field::PLACEMENT])
    {
        world.force_set(part, field, world.value(stack, field));
    }
    world.force_set(part, Field::QUANTITY, quantity.max(1));
    world.force_set(stack, Field::QUANTITY, left);
    part
}

/// Joins a thing to a like one in the same place. A declared record is the one that stays, since scripts name it.
fn join(world: &mut World, item: Id, came_from: Id) {
    let place = world.get(item, key::LOCATION);
    let is_alike = |&other: &Id| {
        other != item
            && world.original(other) == world.original(item)
            && world.position(other) == world.position(item)
            && world.changed(item).union(world.changed(other)).iter().chain([Field::PLACEMENT]).all(
                |field| {
                    MAY_DIFFER.contains(&field)
                        || world.value(other, field) == world.value(item, field)
                },
            )
            && world.items(other).is_empty()
            && world.items(item).is_empty()
    };
    let Some(other) = place.and_then(|place| world.items(place).iter().copied().find(is_alike))
    else {
        // What has been eaten is no longer what the player means.
        if place.is_none() {
            repoint_pronouns(world, item, came_from);
        }
        return;
    };
    let is_readied = world.holder(item).is_some_and(|holder| world.readied(holder) == Some(item));
    let (kept, gone) = if world.template(item).is_none() { (item, other) } else { (other, item) };
    if let Some(holder) =
        world.holder(gone).filter(|&holder| is_readied || world.readied(holder) == Some(gone))
    {
        world.set(holder, key::WEAPON, kept);
    }
    let total = world.get(kept, key::QUANTITY).saturating_add(world.get(gone, key::QUANTITY));
    world.force_set(kept, Field::QUANTITY, total.min(MOST_GOLD));
    world.relocate(gone, None);
    repoint_pronouns(world, gone, kept);
}

fn repoint_pronouns(world: &mut World, old: Id, new: Id) {
    for key in [key::IT, key::THEM] {
        let things = world.get(Id::PLAYER, key);
        if things.mentions(&|id| id == old) {
            let things = Value::list(
                things
                    .members()
                    .map(|it| if it.id() == Some(old) { new.into() } else { it.clone() }),
            );
            world.set(Id::PLAYER, key, things);
        }
    }
}

/// Turns money that the player has just been handed into gold in the purse.
pub(super) fn pocket(cx: &mut Cx<'_>, item: Id) {
    let gold = things::worth(cx.world, item);
    let is_money = cx.world.get(item, key::MONEY) && gold > 0 && cx.world.items(item).is_empty();
    if is_money
        && cx.log.taken_in_passing != Some(item)
        && cx.world.model.format.has(Switch::MoneyGoesToPurse)
        && cx.world.holder(item) == Some(Id::PLAYER)
    {
        emit!(cx, Pocketed, item, gold);
        cx.world.set(
            Id::PLAYER,
            key::GOLD,
            cx.world.get(Id::PLAYER, key::GOLD).saturating_add(gold).min(MOST_GOLD),
        );
        cx.world.relocate(item, None);
    }
}

/// Takes gold out of a purse, as coins that are offstage.
fn coins_from(world: &mut World, who: Id, gold: i32) -> Option<Id> {
    let coins = world.create(world.model.coins?);
    world.add(who, key::GOLD, -gold);
    world.force_set(coins, Field::QUANTITY, gold);
    Some(coins)
}

pub(super) fn drop_gold(cx: &mut Cx<'_>, actor: Id, gold: i32) -> Attempt {
    let purse = cx.world.get(actor, key::GOLD);
    let coins = (1..=purse).contains(&gold).then(|| coins_from(cx.world, actor, gold)).flatten();
    let Some(coins) = coins else { refuse!(cx.world, NotEnoughGold, purse) };
    emit!(cx, Dropped, actor, coins);
    items::set_down(cx, coins, actor);
    join(cx.world, coins, coins);
    Ok(Cost::Turn)
}

/// Leaves a dead monster's gold where it fell.
#[cold]
pub(super) fn spill_purse(cx: &mut Cx<'_>, victim: Id, room: Option<Id>, position: i32) {
    let gold = cx.world.get(victim, key::GOLD);
    let is_dead = victim != Id::PLAYER && cx.world.get(victim, key::DEAD);
    let Some(coins) = is_dead.then(|| coins_from(cx.world, victim, gold)).flatten() else { return };
    cx.world.relocate(coins, room);
    cx.world.force_set(coins, Field::POSITION, position);
    if room == Some(cx.world.here()) {
        emit!(cx, GoldFalls, coins);
    }
}
