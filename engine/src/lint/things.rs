//! Things that the player cannot get at, or cannot name.

use std::collections::{BTreeMap, BTreeSet};

use super::{Access, Lint};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Field, Id, Value, kinds};
use crate::parser::words_of;

pub fn check(lint: &Lint<'_>, access: &Access) {
    check_locks(lint, access);
    check_offstage(lint);
    let keys: BTreeSet<Id> =
        lint.each(kinds::ITEM).filter_map(|item| lint.world.link(item, Field::Key)).collect();
    lint.each(kinds::ROOM).for_each(|room| check_names(lint, access, room, &keys));
}

fn check_locks(lint: &Lint<'_>, access: &Access) {
    let world = &lint.world;
    let blocker = |lock: Id| access.behind.get(&world.link(lock, Field::Key)?).copied();
    let hiding: BTreeSet<Id> = access.behind.values().copied().collect();
    let mut walked = BTreeMap::new();
    for &start in &access.stuck {
        let name = lint.name(start);
        if !world.has(start, Field::Key) && hiding.contains(&start) {
            let message = format!("`{name}` is locked, and no key, force or script opens it");
            let help = "give it a `key` or a `strength`, or set its `locked` to false in a script";
            lint.warn(Problem::LockedOut, start, &[Field::Locked], message, help);
        }
        // A key that is merely behind another stuck lock is that lock's fault, unless the two wait for each other.
        let mut next = Some(start);
        while let Some(lock) = next.filter(|lock| !walked.contains_key(lock)) {
            walked.insert(lock, start);
            next = blocker(lock);
        }
        let Some(lock) = next.filter(|lock| walked.get(lock) == Some(&start)) else { continue };
        let Some((key, other)) = world.link(lock, Field::Key).zip(blocker(lock)) else { continue };
        let place = match (other == lock, lint.model().doors.contains(&other)) {
            (true, true) => "is behind it".into(),
            (true, false) => "is only to be had by opening it".into(),
            (false, _) => {
                format!("is shut away by `{}`, which cannot be opened first", lint.name(other))
            }
        };
        let message = format!(
            "`{}` can never be unlocked: its key, `{}`, {place}",
            lint.name(lock),
            lint.name(key)
        );
        let problem = Diagnostic::new(
            Problem::LockedOut,
            message,
            "move the key to where the player can get it first",
        )
        .at(lint.span(lock, &[Field::Key]));
        let placed = lint.span(key, &[Field::Location]).into_iter();
        lint.report(
            &[lock, key],
            placed.fold(problem, |problem, span| problem.also(span, "the key is placed here")),
        );
    }
}

fn check_offstage(lint: &Lint<'_>) {
    let world = &lint.world;
    let links = |id| {
        [Field::Body, Field::Captive, Field::Disguises]
            .into_iter()
            .filter_map(move |field| world.link(id, field))
    };
    let mut awaited: BTreeSet<Id> = lint.each(kinds::THING).flat_map(links).collect();
    awaited.extend(&lint.model().doors);
    for id in lint.each_in_play(kinds::ITEM | kinds::MONSTER) {
        // One that is inside itself has its own message, and location = "none" says that it is meant.
        let has_place = world.has(id, Field::Location) || lint.is_written(id, Field::Location);
        if !has_place && !awaited.contains(&id) && !lint.scripts.uses(id) {
            let message =
                format!("`{}` has no location, and nothing brings it into the game", lint.name(id));
            let help = match world.is(id, kinds::WEAPON) {
                true => "give it a `location`, or make it someone's `weapon`",
                false => "give it a `location`, or have a script give it one",
            };
            lint.warn(Problem::NeverOnStage, id, &[], message, help);
        }
    }
}

fn check_names(lint: &Lint<'_>, access: &Access, room: Id, keys: &BTreeSet<Id>) {
    let world = &lint.world;
    let mut things = world.nested(room, |_| true);
    things.extend(world.creatures(room).iter().filter(|&&who| who != Id::PLAYER));
    things.extend(access.exits(room).iter().filter_map(|exit| exit.door));
    if things.len() < 2 {
        return;
    }
    things.sort_by_key(|&id| world.order(id));
    things.dedup();
    let mut firsts = BTreeMap::new();
    for id in things {
        let name = world.get(id, Field::Name).str().unwrap_or_default();
        let first = *firsts.entry(words_of(name).concat()).or_insert(id);
        if first == id
            || lint.scripts.may_change(id, &[Field::Name])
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
                Diagnostic::new(Problem::SameName, message, help).at(lint.span(id, &[Field::Name])),
            );
        }
    }
}

fn has_own_synonym(lint: &Lint<'_>, id: Id, other: Id) -> bool {
    let synonyms = |id| lint.world.get(id, Field::Synonyms).members();
    synonyms(id).any(|word| synonyms(other).all(|theirs| theirs != word))
}

/// Two goblins of one side, or two coins that are `like` each other, need no telling apart.
fn are_interchangeable(lint: &Lint<'_>, a: Id, b: Id) -> bool {
    let world = &lint.world;
    let same = |field| world.get(a, field) == world.get(b, field);
    if world.is(a, kinds::MONSTER) || world.is(b, kinds::MONSTER) {
        return same(Field::Friendliness);
    }
    let kin = |id| world.link(id, Field::Like).unwrap_or(id);
    let is_incidental = |field: &&Field| {
        [
            Field::Name,
            Field::Like,
            Field::Location,
            Field::Position,
            Field::Placement,
            Field::Allow,
            Field::RenamedFrom,
        ]
        .contains(field)
    };
    let is_empty =
        |id| world.items(id).is_empty() && *world.get(id, Field::Locked) != Value::Bool(true);
    (kin(a) == kin(b) || kin(a) == b || kin(b) == a)
        && is_empty(a)
        && is_empty(b)
        && Field::ALL.iter().filter(|field| !is_incidental(field)).all(|&field| same(field))
}
