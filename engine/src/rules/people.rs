//! Dealing with monsters short of fighting them: gifts, requests, speech, captives and disguises.

use super::{
    Action, Attempt, Cost, Cx, Verb, action, containers, describe, items, movement, stacks,
    supplies,
};
use crate::format::Switch;
use crate::model::{Field, Id, MOST_GOLD, Side, Value, key, kinds};
use crate::world::{World, sight, things};

const BEFRIENDING_GIFT_VALUE: i32 = 3000;
const BEFRIENDING_GOLD: i32 = 5000;

pub(super) fn give(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt<()> {
    let Some(to) = action.target.filter(|&to| to != actor && cx.world.is(to, kinds::CREATURE))
    else {
        refuse!(cx.world, NobodyToGiveTo);
    };
    if actor == Id::PLAYER && cx.world.side(to) == Side::Enemy {
        refuse!(cx.world, GiftRefused, to);
    }
    let is_generous = match action.item {
        Some(item) => give_item(cx, actor, item, to)?,
        None => give_gold(cx, actor, action.amount.unwrap_or(0), to)?,
    };
    if is_generous && actor == Id::PLAYER && cx.world.side(to) == Side::Neutral {
        cx.world.set(to, key::FRIENDLINESS, Side::Friend);
        emit!(cx, TurnedFriend, to);
    }
    Ok(())
}

/// Gives gold, and returns whether enough has been given to befriend a neutral.
fn give_gold(cx: &mut Cx<'_>, actor: Id, gold: i32, to: Id) -> Attempt<bool> {
    let purse = cx.world.get(actor, key::GOLD);
    if !(1..=purse).contains(&gold) {
        refuse!(cx.world, NotEnoughGold, purse);
    }
    cx.world.add(actor, key::GOLD, -gold);
    cx.world.set(to, key::GOLD, (cx.world.get(to, key::GOLD) + gold).min(MOST_GOLD));
    emit!(cx, GaveGold, actor, gold, to);
    // Earlier gifts count toward the total, but the monster's starting gold does not.
    let own = cx.world.file_value(to, Field::GOLD).int().unwrap_or(0);
    Ok(gold.max(cx.world.get(to, key::GOLD) - own) >= BEFRIENDING_GOLD)
}

/// Gives an item, and returns whether it is valuable enough to befriend a neutral.
fn give_item(cx: &mut Cx<'_>, actor: Id, item: Id, to: Id) -> Attempt<bool> {
    items::take_in_hand(cx, actor, item)?;
    movement::walk_up(cx, actor, to, Verb::Give)?;
    let is_consumable = supplies::is_consumable(cx.world, item);
    if is_consumable && to != Id::PLAYER && supplies::check_serving(cx, item).is_ok() {
        let verb = if cx.world.get(item, key::EDIBLE) { Verb::Eat } else { Verb::Drink };
        return stacks::with_part_of(cx, item, 1, |cx, one| {
            supplies::serve(cx, to, one, verb)?;
            if cx.world.holder(one) == Some(actor) && cx.world.together(actor, to) {
                emit!(cx, HandedBack, to, one);
            }
            Ok(false)
        });
    }
    items::check_can_carry(cx, to, item)?;
    items::stop_using(cx, actor, item)?;
    cx.world.relocate(item, Some(to));
    emit!(cx, Gave, actor, item, to);
    if to == Id::PLAYER && cx.world.model.format.has(Switch::MoneyGoesToPurse) {
        items::receive(cx, item)?;
    }
    if to != Id::PLAYER
        && cx.world.is(item, kinds::WEAPON)
        && cx.world.readied(to).is_none()
        && cx.world.get(to, key::FIGHTS)
    {
        super::monster::cost_if_done(action::perform(cx, to, &Action::on(Verb::Ready, item)))?;
    }
    Ok(things::worth(cx.world, item) >= BEFRIENDING_GIFT_VALUE)
}

/// Whether GET a thing FROM this means REQUEST.
pub(super) fn is_asked_for_it(world: &World, actor: Id, from: Id) -> bool {
    from != actor && world.is(from, kinds::MONSTER) && world.model.format.has(Switch::FullerParser)
}

pub(super) fn request(cx: &mut Cx<'_>, actor: Id, item: Id, asked: Option<Id>) -> Attempt<()> {
    let owner = cx.world.surroundings(item).find(|&place| cx.world.is(place, kinds::CREATURE));
    if let Some(asked) = asked.filter(|&asked| Some(asked) != owner) {
        refuse!(cx.world, NotTheirs, asked, item);
    }
    let Some(holder) = owner.filter(|&holder| holder != actor) else {
        refuse!(cx.world, NobodyHasIt, item);
    };
    if cx.world.side(holder) != cx.world.side(actor) {
        refuse!(cx.world, RequestRefused, holder);
    }
    items::check_can_carry(cx, actor, item)?;
    cx.world.relocate(item, Some(actor));
    emit!(cx, Gave, holder, item, actor);
    if actor == Id::PLAYER {
        items::receive(cx, item)?;
    }
    Ok(())
}

/// Performs SAY or SMILE.
pub(super) fn say_or_smile(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    if action.verb == Verb::Say {
        emit!(cx, Said, actor, action.word.clone().unwrap_or_default());
        return Ok(Cost::Turn);
    }
    emit!(cx, Smiled, actor);
    for who in sight::monsters_in_sight(cx.world) {
        match cx.world.side(who) {
            _ if actor != Id::PLAYER || action.target.is_some_and(|target| target != who) => {}
            Side::Friend => emit!(cx, FriendResponds, who),
            Side::Neutral => emit!(cx, NeutralResponds, who),
            Side::Enemy => emit!(cx, EnemyResponds, who),
        }
    }
    Ok(Cost::Turn)
}

pub(super) fn free(cx: &mut Cx<'_>, actor: Id, bonds: Id) -> Attempt<()> {
    let Some(captive) = cx.world.get(bonds, key::CAPTIVE) else {
        refuse!(cx.world, NotBound, bonds)
    };
    if let Some(guard) = things::present_guard(cx.world, actor, bonds) {
        refuse!(cx.world, Guarded, guard);
    }
    if cx.world.get(bonds, key::KEY).is_some_and(|key| !containers::has_key(cx, actor, key)) {
        refuse!(cx.world, NeedsKeyToFree, bonds);
    }
    replace_with(cx, bonds, captive);
    emit!(cx, Freed, actor, captive);
    Ok(())
}

/// Swaps a disguise for its monster, if the thing is one.
pub(super) fn unmask(cx: &mut Cx<'_>, thing: Id) -> Option<Id> {
    let monster = cx.world.get(thing, key::DISGUISES)?;
    describe::show_effects_of(cx, thing, Field::EFFECTS);
    replace_with(cx, thing, monster);
    if !cx.world.has(thing, Field::EFFECTS) {
        emit!(cx, Unmasked, thing, monster);
    }
    Some(monster)
}

fn replace_with(cx: &mut Cx<'_>, thing: Id, monster: Id) {
    if !cx.world.get(monster, key::DEAD) {
        items::set_down(cx, monster, thing);
        // Pronouns pass to the monster, so that "open chest. attack it" works.
        if cx.world.get(Id::PLAYER, key::IT).members().any(|it| it.id() == Some(thing)) {
            cx.world.set(Id::PLAYER, key::IT, Value::list([monster.into()]));
            cx.world.set(Id::PLAYER, key::HIM, monster);
        }
    }
    cx.world.relocate(thing, None);
}
