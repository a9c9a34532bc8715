//! Fills in the defaults that depend on other fields and other records.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::Draft;
use super::drafts::Drafts;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::Format;
use crate::model::exit::Exit;
use crate::model::{
    Directory, Field, Id, Kind, NATURAL_RANGES, QuestStatus, Value, WEAPON_RANGES, Wear, defaults,
    key,
};

/// The items that some exit names as its door.
pub fn doors(drafts: &Drafts<'_>) -> BTreeSet<Id> {
    let exits = drafts.all.iter().flat_map(|draft| Exit::all(draft.get(key::EXITS)));
    exits.filter_map(|exit| exit.door).collect()
}

pub fn fill_defaults(drafts: &mut Drafts<'_>, doors: &BTreeSet<Id>) {
    let format = drafts.get(Id::ADVENTURE).map(|adventure| adventure.get(key::FORMAT));
    let format = format.map(Format::numbered).unwrap_or_default();
    for draft in &mut drafts.all {
        fill_own_defaults(draft, doors.contains(&draft.id));
        defaults::derive_travel(format, draft.kind(), &mut draft.values, draft.written);
    }
    for index in 0..drafts.all.len() {
        if drafts.is_tactical(&drafts.all[index]) {
            drafts.all[index].set_default(Field::LENGTH, 300);
        }
        let container = drafts.follow(&drafts.all[index], Field::LOCATION);
        let first = container.and_then(|container| container.get(key::CONTAINER).members().next());
        if let Some(placement) = first.cloned() {
            drafts.all[index].set_default(Field::PLACEMENT, placement);
        }
    }
    (0..drafts.all.len()).for_each(|index| follow_routine(drafts, index));
    let first_room = drafts.all.iter().find(|draft| draft.kind() == Kind::Room).map(|room| room.id);
    let start = drafts.get_mut(Id::ADVENTURE).map(|adventure| {
        adventure.set_default(Field::START, first_room);
        adventure.value(Field::START).clone()
    });
    if let Some(player) = drafts.get_mut(Id::PLAYER) {
        player.set_default(Field::LOCATION, start);
    }
}

/// Gives a monster the ranges of its routine's first weapon, so that it stands where it can use that.
fn follow_routine(drafts: &mut Drafts<'_>, index: usize) {
    let first = drafts.all[index].get(key::ROUTINE).members().next().and_then(Value::id);
    let is_stated = NATURAL_RANGES.iter().any(|&field| drafts.all[index].written.contains(field));
    let Some(weapon) = first.and_then(|id| drafts.get(id)).filter(|_| !is_stated) else { return };
    for (field, range) in
        NATURAL_RANGES.into_iter().zip(WEAPON_RANGES.map(|field| weapon.int(field)))
    {
        drafts.all[index].put(field, range.into());
    }
}

fn fill_own_defaults(draft: &mut Draft<'_>, is_door: bool) {
    defaults::derive(draft.kind(), &mut draft.values, draft.written);
    let titled_by = if draft.kind() == Kind::Hint { Field::QUESTION } else { Field::NAME };
    if !draft.written.contains(titled_by) {
        draft.set_default(titled_by, draft.name().replace('_', " "));
    }
    let has = |field| !draft.value(field).is_nil();
    let is_in_slot = has(Field::SLOT);
    let holds_monster = has(Field::CAPTIVE) || has(Field::DISGUISES);
    let has_lock = has(Field::KEY) && !has(Field::CAPTIVE) || has(Field::STRENGTH);
    if is_door || has_lock || draft.get(key::LOCKED) {
        draft.set_default(Field::OPEN, false);
    }
    draft.set_default(Field::LOCKED, has_lock && !draft.value(Field::OPEN).is_true());
    if is_in_slot {
        draft.set_default(Field::WEAR, Wear::Clothing);
    }
    draft.set_default(Field::ENTERABLE, draft.get(key::VEHICLE));
    let other_room = draft.get(key::ALSO_IN).members().next().cloned();
    draft.set_default(
        Field::FIXED,
        is_door || holds_monster || draft.get(key::ENTERABLE) || other_room.is_some(),
    );
    if let Some(room) = other_room {
        draft.set_default(Field::LOCATION, room);
    }
    if draft.kind() == Kind::Quest {
        let is_waiting = draft.get(key::STARTS_WHEN).is_some();
        draft.set_default(
            Field::QUEST_STATUS,
            if is_waiting { QuestStatus::Hidden } else { QuestStatus::Active },
        );
    }
}

/// Puts each readied weapon in its wielder's hands, and gives every further wielder a copy.
pub fn assign_weapons(
    drafts: &mut Drafts<'_>,
    directory: &mut Directory,
    found: &mut Vec<Diagnostic>,
) {
    let mut wielders = BTreeMap::<Id, Vec<Id>>::new();
    for draft in &drafts.all {
        if let Some(weapon) = draft.get(key::WEAPON) {
            wielders.entry(weapon).or_default().push(draft.id);
        }
    }
    for (weapon_id, mut wielders) in wielders {
        let Some(weapon) = drafts.get(weapon_id) else { continue };
        let stated = weapon.get(key::LOCATION);
        let is_offstage = |id| drafts.get(id).is_none_or(|who| who.get(key::LOCATION).is_none());
        wielders.sort_by_key(|&id| (Some(id) != stated, id != Id::PLAYER, is_offstage(id)));
        if let Some(stated) = stated.filter(|&stated| stated != wielders[0]) {
            let place = directory.name(stated);
            let wielder = directory.name(wielders[0]);
            let message =
                format!("`{}` is at `{place}`, but `{wielder}` has it readied", weapon.name());
            let help = format!(
                "remove this `location`, or make a second weapon with like = \"{}\"",
                weapon.name()
            );
            found.push(
                Diagnostic::new(Problem::FieldConflict, message, help)
                    .at(weapon.span(Field::LOCATION)),
            );
        }
        let shared = (wielders.len() > 1).then(|| weapon.clone());
        if let Some(original) = drafts.get_mut(weapon_id) {
            original.values[Field::LOCATION.slot()] = wielders[0].into();
        }
        let Some(weapon) = shared else { continue };
        for &wielder in &wielders[1..] {
            let mut copy = weapon.clone();
            copy.id = directory.intern(&format!("{}@{}", weapon.name(), directory.name(wielder)));
            directory.set_kind(copy.id, Some(Kind::Weapon));
            copy.copy_of = Some(weapon_id);
            copy.written.remove(Field::LOCATION);
            copy.values[Field::LOCATION.slot()] = wielder.into();
            copy.values[Field::LIKE.slot()] = weapon_id.into();
            let Some(owner) = drafts.get_mut(wielder) else { continue };
            owner.values[Field::WEAPON.slot()] = copy.id.into();
            copy.values[Field::RENAMED_FROM.slot()] = former_ids(&weapon, owner);
            drafts.push(copy);
        }
    }
}

/// The `renamed_from` list of a weapon's copy. Its id is `weapon@wielder`, so it changes when
/// either is renamed.
fn former_ids(weapon: &Draft<'_>, wielder: &Draft<'_>) -> Value {
    let ids = |draft: &Draft<'_>| -> Vec<String> {
        let former = draft.get(key::RENAMED_FROM).members().filter_map(Value::str);
        former.chain([draft.name()]).map(String::from).collect()
    };
    let wielders = ids(wielder);
    let pairs = ids(weapon).into_iter().flat_map(|weapon| {
        wielders.iter().map(move |wielder| Value::from(format!("{weapon}@{wielder}")))
    });
    Value::list(pairs)
}
