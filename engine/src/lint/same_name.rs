//! Two things in one room that share a name, so that the player cannot choose between them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Lint, Reachability};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Field, Id, key, kinds};
use crate::parser::words_of;
use crate::world::things;

pub fn check(lint: &Lint<'_>, reachable: &Reachability) {
    let keys: BTreeSet<Id> =
        lint.each(kinds::ITEM).filter_map(|item| lint.world.get(item, key::KEY)).collect();
    lint.each(kinds::ROOM).for_each(|room| check_room(lint, reachable, room, &keys));
}

fn check_room(lint: &Lint<'_>, reachable: &Reachability, room: Id, keys: &BTreeSet<Id>) {
    let world = &lint.world;
    let mut things = things::nested(world, room, |_| true);
    things.extend(world.creatures(room).iter().filter(|&&who| who != Id::PLAYER));
    things.extend(reachable.exits(room).iter().filter_map(|exit| exit.door));
    if things.len() < 2 {
        return;
    }
    things.retain(|&id| !crate::world::things::is_scenery(world, id));
    things.sort_by_key(|&id| world.order(id));
    things.dedup();
    let mut first_by_name = BTreeMap::new();
    for id in things {
        let name = world.text(id, key::NAME);
        let first = *first_by_name.entry(words_of(name).concat()).or_insert(id);
        if first == id
            || lint.scripts.may_change(id, &[Field::NAME])
            || has_own_synonym(lint, id, first) && has_own_synonym(lint, first, id)
        {
            continue;
        }
        let matters =
            |id| keys.contains(&id) || lint.model().doors.contains(&id) || lint.scripts.names(id);
        if matters(id) || matters(first) || !are_interchangeable(lint, first, id) {
            let message = format!(
                "`{}` and `{}` are both called \"{name}\" in `{}`, so that word always means the nearer",
                lint.name(first),
                lint.name(id),
                lint.name(room)
            );
            let help = "give each a name of its own, as in \"brass key\" and \"iron key\"";
            lint.report(
                &[id, first],
                Diagnostic::new(Problem::SameName, message, help).at(lint.span(id, &[Field::NAME])),
            );
        }
    }
}

fn has_own_synonym(lint: &Lint<'_>, id: Id, other: Id) -> bool {
    let synonyms = |id| lint.world.get(id, key::SYNONYMS).members();
    synonyms(id).any(|word| synonyms(other).all(|theirs| theirs != word))
}

/// Whether it does not matter which of the two the player gets, as with two hostile goblins or two
/// identical coins.
fn are_interchangeable(lint: &Lint<'_>, a: Id, b: Id) -> bool {
    let world = &lint.world;
    let same = |field| world.value(a, field) == world.value(b, field);
    if world.is(a, kinds::MONSTER) || world.is(b, kinds::MONSTER) {
        return same(Field::FRIENDLINESS);
    }
    let parent_or_self = |id| world.get(id, key::LIKE).unwrap_or(id);
    let may_differ = |field: &Field| {
        [
            Field::NAME,
            Field::LIKE,
            Field::LOCATION,
            Field::POSITION,
            Field::PLACEMENT,
            Field::ALLOW,
            Field::RENAMED_FROM,
        ]
        .contains(field)
    };
    let is_empty = |id| world.items(id).is_empty() && !world.get(id, key::LOCKED);
    (parent_or_self(a) == parent_or_self(b) || parent_or_self(a) == b || parent_or_self(b) == a)
        && is_empty(a)
        && is_empty(b)
        && world.schema().fields().filter(|field| !may_differ(field)).all(same)
}
