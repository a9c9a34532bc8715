//! What the player sees: rooms, first sights, examined things and effects.

use std::collections::BTreeSet;

use super::containers::placement_word;
use super::{Cx, Hook, Outcome, condition_words, stance, supplies};
use crate::event::{Arg, Event, Log, One, Picture, RoomListing, ToArg};
use crate::format::Switch;
use crate::limits;
use crate::model::{Coded, Field, Id, Placement, Text, Tone, Value, key, kinds};
use crate::world::{World, exits, light, sight, text, things};

/// Shows the player's room, describes what is new in it, and marks it all as seen.
pub fn show_room(cx: &mut Cx<'_>, in_full: bool) -> Outcome {
    if cx.world.model.format.has(Switch::LightChangesAreTold) {
        cx.world.set(Id::PLAYER, key::IN_DARK, !light::is_lit(cx.world, cx.world.here()));
    }
    bring_shared_things(cx);
    let first = cx.log.events.len();
    redisplay_room(cx, in_full)?;
    if cx.world.model.format.has(Switch::FullerParser) && !cx.log.is_muted {
        keep_room_text(cx, first);
    }
    if light::is_lit(cx.world, cx.world.here()) {
        mark_seen(cx, cx.world.here())?;
    }
    describe_new_things(cx)
}

/// Moves here each thing that is in this room as well as in the one where it was last.
pub(super) fn bring_shared_things(cx: &mut Cx<'_>) {
    let here = cx.world.here();
    let Some(things) = cx.world.model.summary.shared.get(&here).cloned() else { return };
    for thing in things {
        let rooms_things = cx
            .world
            .get(thing, key::LOCATION)
            .and_then(|room| cx.world.model.summary.shared.get(&room));
        if rooms_things.is_some_and(|things| things.contains(&thing)) {
            cx.world.relocate(thing, Some(here));
        }
    }
}

/// Notes a description that markup or a script has changed, since the parser must know the words that were shown.
fn keep_room_text(cx: &mut Cx<'_>, first_event: usize) {
    let shown = cx.log.events.iter().skip(first_event).find_map(|event| match event {
        Event::Room(listing) => listing.description.clone(),
        _ => None,
    });
    let written = cx.world.get(cx.world.here(), key::DESCRIPTION);
    cx.world.set(Id::PLAYER, key::ROOM_TEXT, shown.filter(|shown| Some(shown) != written));
}

/// Shows the player's room without marking anything as seen.
pub fn redisplay_room(cx: &mut Cx<'_>, in_full: bool) -> Outcome {
    if cx.log.is_muted {
        return Ok(());
    }
    let room = cx.world.here();
    let is_lit = light::is_lit(cx.world, room);
    let description = match is_lit {
        true if in_full => description(cx, room)?,
        true => None,
        false => text::of(cx.world, room, Field::DARK_DESCRIPTION),
    };
    let listing = RoomListing::of(cx.world, sight::of_room(cx.world, room, is_lit), description);
    cx.log.events.push(Event::Room(Box::new(listing)));
    if let Some((seat, placement)) = things::seat(cx.world) {
        emit!(cx, IsInside, placement_word(placement), seat);
    }
    for item in sight::items_in_sight(cx.world) {
        list_contents(cx, item, Placement::On);
    }
    Ok(())
}

/// Describes whatever has come into sight since the player last looked.
#[inline]
pub(super) fn describe_new_things(cx: &mut Cx<'_>) -> Outcome {
    if cx.world.caches.has_nothing_new { Ok(()) } else { search_for_new_things(cx) }
}

#[inline(never)]
fn search_for_new_things(cx: &mut Cx<'_>) -> Outcome {
    let is_lit = light::is_lit(cx.world, cx.world.here());
    if is_lit == cx.world.get(Id::PLAYER, key::IN_DARK)
        && cx.world.model.format.has(Switch::LightChangesAreTold)
    {
        if is_lit {
            return show_room(cx, is_told_in_full(cx.world));
        }
        cx.world.set(Id::PLAYER, key::IN_DARK, true);
        emit!(cx, WentDark);
    }
    // Set first, so that any write by a handler below clears it again.
    cx.world.caches.has_nothing_new = true;
    let world = &*cx.world;
    let room = cx.world.here();
    let is_new = |&thing: &Id| thing != Id::PLAYER && !world.get(thing, key::SEEN);
    let may_show_more = |item: &Id| is_new(item) || !world.items(*item).is_empty();
    if !world.creatures(room).iter().any(is_new)
        && !world.items(room).iter().any(may_show_more)
        && !exits::has_doors(world, room)
    {
        return Ok(());
    }
    let noticed = introduce_all(cx);
    cx.world.caches.has_nothing_new &= noticed.is_ok();
    noticed
}

/// Whether the player's room gets its description, on arriving or when light comes.
pub(super) fn is_told_in_full(world: &World) -> bool {
    !world.get(world.here(), key::SEEN) || world.settings().verbose
}

fn introduce_all(cx: &mut Cx<'_>) -> Outcome {
    for thing in
        sight::monsters_in_sight(cx.world).into_iter().chain(sight::items_in_sight(cx.world))
    {
        introduce(cx, thing)?;
        for item in contents(cx, thing, Placement::On) {
            introduce(cx, item)?;
        }
    }
    Ok(())
}

/// Shows a thing's long description if it has not been seen before, and marks it as seen.
pub(super) fn introduce(cx: &mut Cx<'_>, thing: Id) -> Outcome {
    if !cx.log.is_muted
        && !cx.world.get(thing, key::SEEN)
        && !has_described_twin(cx.world, thing)
        && let Some(description) = description(cx, thing)?
    {
        let name = if let Arg::Twin(..) = thing.to_arg(cx.world) {
            Arg::Thing(thing, 1)
        } else {
            thing.to_arg(cx.world)
        };
        emit!(cx, FirstSight, name, description);
        show_picture(cx, thing);
    }
    mark_seen(cx, thing)
}

/// Whether something just like it, in the same place, has been described already.
fn has_described_twin(world: &World, thing: Id) -> bool {
    let Some(place) =
        world.get(thing, key::LOCATION).filter(|_| world.has(thing, Field::DESCRIPTION))
    else {
        return false;
    };
    let is_alike = |&other: &Id| {
        world.get(other, key::SEEN)
            && [key::NAME, key::DESCRIPTION]
                .iter()
                .all(|&key| world.get(other, key) == world.get(thing, key))
    };
    world.model.format.has(Switch::LikeThingsAreCounted)
        && world.creatures(place).iter().chain(world.items(place)).any(is_alike)
}

fn contents(cx: &Cx<'_>, container: Id, placement: Placement) -> Vec<Id> {
    let world = &*cx.world;
    let is_shown = |&item: &Id| {
        things::placement(world, item) == placement && sight::is_listed_in_container(world, item)
    };
    world.items(container).iter().copied().filter(is_shown).collect()
}

fn list_contents(cx: &mut Cx<'_>, container: Id, placement: Placement) {
    let contents = contents(cx, container, placement);
    if !contents.is_empty() {
        emit!(cx, Contents, placement_word(placement), container, &contents[..]);
    }
}

/// Lists what a container holds and describes what is new, if the player is there to see.
pub(super) fn show_contents(cx: &mut Cx<'_>, container: Id, placement: Placement) -> Outcome {
    let room = cx.world.here();
    if cx.world.room_of(container) != Some(room) || !light::is_lit(cx.world, room) {
        return Ok(());
    }
    list_contents(cx, container, placement);
    contents(cx, container, placement).into_iter().try_for_each(|item| introduce(cx, item))
}

/// Marks a record as seen, and raises `sight` the first time.
pub(super) fn mark_seen(cx: &mut Cx<'_>, id: Id) -> Outcome {
    if id != Id::PLAYER && !cx.world.get(id, key::SEEN) {
        cx.world.set(id, key::SEEN, true);
        cx.raise(Hook::Sight, |_| [id.into()])?;
    }
    Ok(())
}

/// Makes an embedded or hidden item an ordinary one, as happens when the player names it.
pub fn reveal(cx: &mut Cx<'_>, item: Id) {
    if things::is_concealed(cx.world, item) {
        if cx.world.get(item, key::HIDDEN) {
            emit!(cx, Discovered, item);
            if cx.world.model.format.has(Switch::FullerParser) {
                cx.world.set(Id::PLAYER, key::IT, Value::list([item.into()]));
            }
        }
        cx.world.set(item, key::HIDDEN, false);
        cx.world.set(item, key::EMBEDDED, false);
    }
}

fn description(cx: &mut Cx<'_>, id: Id) -> Outcome<Option<Text>> {
    let written = text::of(cx.world, id, Field::DESCRIPTION);
    let text = match cx.has_handler(Hook::Describe) {
        true => cx.hooks.describe(cx, Hook::Describe.with([id.into(), written.into()]))?,
        false => written,
    };
    Ok(text.filter(|text| !text.trim().is_empty()))
}

pub(super) fn examine(cx: &mut Cx<'_>, thing: Id) -> Outcome {
    match description(cx, thing)? {
        Some(description) => show_prose(cx, Some(description), Tone::Plain),
        None => emit!(cx, NothingSpecial, thing),
    }
    show_picture(cx, thing);
    if cx.world.is(thing, kinds::CREATURE) {
        examine_creature(cx, thing);
    } else {
        examine_item(cx, thing)?;
    }
    mark_seen(cx, thing)
}

fn show_picture(cx: &mut Cx<'_>, thing: Id) {
    cx.log.events.extend(Picture::of(cx.world, thing).map(|it| Event::Picture(Box::new(it))));
}

fn examine_creature(cx: &mut Cx<'_>, who: Id) {
    emit!(cx, Condition, One(who), condition_words(cx.world, who));
    if cx.world.features(who).has_parry && cx.world.is_opposed(who) {
        let parry = cx.world.get(who, key::PARRY);
        emit!(cx, ParryShown, who, stance(parry), parry);
    }
    let readied = cx.world.readied(who);
    if let Some(weapon) = readied {
        emit!(cx, Wields, who, weapon);
    }
    let mut others = cx.world.items(who).to_vec();
    others.retain(|&item| Some(item) != readied && !things::is_concealed(cx.world, item));
    if !others.is_empty() {
        emit!(cx, Carries, who, &others[..]);
    }
}

fn examine_item(cx: &mut Cx<'_>, item: Id) -> Outcome {
    if cx.world.uses_ammo(item) {
        let left = cx.world.get(item, key::AMMO_COUNT);
        emit!(cx, AmmoLeft, left, Arg::Rounds(item, left));
    }
    if let Some(fuel) =
        cx.world.get(item, key::FUEL).int().filter(|_| cx.world.get(item, key::LIGHT))
    {
        emit!(cx, FuelLeft, item, fuel);
    }
    let is_consumable = supplies::is_consumable(cx.world, item);
    if let Some(servings) = cx.world.get(item, key::SERVINGS).int().filter(|_| is_consumable) {
        emit!(cx, ServingsLeft, servings);
    }
    match cx.world.get(item, key::SWITCHED_ON) {
        Some(true) => emit!(cx, IsSwitchedOn, item),
        Some(false) => emit!(cx, IsSwitchedOff, item),
        None => {}
    }
    if things::is_shut(cx.world, item) {
        emit!(cx, IsShut, item);
    } else if cx.world.get(item, key::OPEN).unwrap_or(false) {
        emit!(cx, IsOpen, item);
    }
    if cx.world.has(item, Field::CONTAINER) {
        cx.world.set(item, key::SEARCHED, true);
        Placement::ALL.iter().try_for_each(|&placement| show_contents(cx, item, placement))?;
    }
    Ok(())
}

pub fn show_prose(cx: &mut Cx<'_>, text: Option<Text>, tone: Tone) {
    cx.log.events.extend(text.map(|text| Event::Prose(text, tone)));
}

pub(super) fn show_effects_of(cx: &mut Cx<'_>, item: Id, field: Field) {
    let effects = cx.world.value(item, field);
    effects.members().filter_map(|effect| effect.id()).for_each(|effect| show_effect(cx, effect));
}

/// Shows an effect and those that follow it, each at most once.
pub fn show_effect(cx: &mut Cx<'_>, first: Id) {
    let mut shown = BTreeSet::new();
    let mut next = Some(first);
    let mut paragraph = String::new();
    let has_room = |log: &Log| !log.is_muted && log.effect_bytes <= 2 * limits::OUTPUT.most;
    while let Some(effect) = next.filter(|_| has_room(cx.log)) {
        shown.insert(effect);
        let text = text::of(cx.world, effect, Field::TEXT).unwrap_or_default();
        paragraph += &text;
        cx.log.effect_bytes += text.len() + 1;
        next = cx
            .world
            .get(effect, key::NEXT)
            .filter(|next| has_room(cx.log) && !shown.contains(next));
        if next.is_some() && cx.world.get(effect, key::INLINE) {
            paragraph.push(' ');
        } else {
            let tone = cx.world.get(effect, key::STYLE).unwrap_or(Tone::Plain);
            show_prose(cx, Some(std::mem::take(&mut paragraph).into()), tone);
        }
    }
}
