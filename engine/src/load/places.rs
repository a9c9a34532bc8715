//! The checks that look across records: where things are, and where exits lead.

use std::collections::BTreeMap;

use super::Shape;
use super::draft::Draft;
use super::drafts::Drafts;
use super::exits::exit_span;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::defaults::battlefield_position;
use crate::model::exit::{Destination, Exit, resolve_position};
use crate::model::{Coded, Field, Id, Kind, NamedPosition, Side, Value, key, kinds};
use crate::source::Span;

pub fn check(drafts: &Drafts<'_>, found: &mut Vec<Diagnostic>) {
    for draft in drafts.all.iter().filter(|draft| draft.copy_of.is_none()) {
        if let Some(place) = drafts.follow(draft, Field::LOCATION) {
            found.extend(check_holder(draft, place));
            let what = || format!("`{}` stands", draft.name());
            found.extend(check_inside(
                place,
                draft.value(Field::POSITION),
                what,
                draft.span(Field::POSITION),
            ));
        }
        found.extend(check_walls(draft));
        if draft.owns(Field::EXITS) {
            check_arrivals(drafts, draft, found);
        }
    }
    check_starting_places(drafts, found);
    check_former_ids(drafts, found);
    for cycle in drafts.cycles(Field::NEXT) {
        let message = format!("these effects never end: {}", drafts.describe_cycle(&cycle));
        let problem = Diagnostic::new(Problem::Cycle, message, "change the `next` of one of them");
        found.push(problem.at(drafts.all[cycle[0]].span(Field::NEXT)));
    }
}

/// Reports things that are inside each other, and breaks each cycle by moving one of them offstage.
pub fn break_cycles(drafts: &mut Drafts<'_>, found: &mut Vec<Diagnostic>) {
    for cycle in drafts.cycles(Field::LOCATION) {
        let is_written = |&&at: &&usize| drafts.all[at].owns(Field::LOCATION);
        let first = *cycle.iter().find(is_written).unwrap_or(&cycle[0]);
        let message = match cycle.len() {
            1 => format!("`{}` is inside itself, so it is nowhere", drafts.all[first].name()),
            _ => format!(
                "these things are inside each other, so they are nowhere: {}",
                drafts.describe_cycle(&cycle)
            ),
        };
        // A creature that is carried has its own message.
        let is_creature = |at: usize| drafts.all[at].kind().is_in(kinds::CREATURE);
        let mut links = cycle.iter().zip(cycle.iter().cycle().skip(1));
        if !links.any(|(&inner, &outer)| is_creature(inner) && is_creature(outer)) {
            let problem =
                Diagnostic::new(Problem::InsideItself, message, "make this `location` a room");
            found.push(problem.at(drafts.all[first].span(Field::LOCATION)));
        }
        drafts.all[first].values[Field::LOCATION.slot()] = Value::Nil;
    }
}

/// Checks that `place` can hold `thing`.
fn check_holder(thing: &Draft<'_>, place: &Draft<'_>) -> Option<Diagnostic> {
    let name = thing.name();
    let holder = place.name();
    let container = place.get(key::CONTAINER);
    let is_item = place.kind().is_in(kinds::ITEM);
    let (problem, message, help) = if thing.id == Id::PLAYER && thing.owns(Field::LOCATION) {
        let help = format!("write start = \"{holder}\" at the top of adventure.toml");
        (Problem::FieldConflict, "the player's room is set by `start`".into(), help)
    } else if thing.kind() == Kind::Monster && place.kind().is_in(kinds::CREATURE) {
        (
            Problem::WrongKind,
            format!("the monster `{name}` cannot be carried"),
            "put it in a room or a container".into(),
        )
    } else if is_item && container.is_nil() && place.are_reliable(&[Field::CONTAINER]) {
        let help = format!("give `{holder}` container = \"in\", or put `{name}` elsewhere");
        (Problem::WrongKind, format!("`{name}` is in `{holder}`, which is not a container"), help)
    } else if is_item && thing.owns(Field::PLACEMENT) && !container.is_nil() {
        let placement = thing.value(Field::PLACEMENT);
        if !thing.are_reliable(&[Field::PLACEMENT])
            || container.members().any(|way| way == placement)
        {
            return None;
        }
        let way = placement.str()?;
        let help = format!("add \"{way}\" to the `container` of `{holder}`");
        (Problem::FieldConflict, format!("nothing can go {way} `{holder}`"), help)
    } else {
        return None;
    };
    Some(Diagnostic::new(problem, message, help).at(thing.span(Field::LOCATION)))
}

/// Checks that a position is within a room's length. `what` starts the message.
fn check_inside(
    room: &Draft<'_>,
    position: &Value,
    what: impl Fn() -> String,
    span: &Span,
) -> Option<Diagnostic> {
    let position = position.int()?;
    let length = room.value(Field::LENGTH).int()?;
    (position > length && room.are_reliable(&[Field::LENGTH])).then(|| {
        let message =
            format!("{} at {position}, but `{}` is only {length} varns long", what(), room.name());
        let help =
            format!("use 0 to {length} or \"end\", or give `{}` a greater `length`", room.name());
        Diagnostic::new(Problem::OutsideRoom, message, help).at(span)
    })
}

/// Reports each `renamed_from` id that another record has or also claims, since it would have no
/// effect.
fn check_former_ids(drafts: &Drafts<'_>, found: &mut Vec<Diagnostic>) {
    let declared =
        || drafts.all.iter().filter(|draft| draft.copy_of.is_none() && draft.id != Id::ADVENTURE);
    if declared().all(|draft| draft.get(key::RENAMED_FROM).is_nil()) {
        return;
    }
    let mut owners: BTreeMap<&str, &str> =
        declared().map(|draft| (draft.name(), draft.name())).collect();
    for draft in declared() {
        for old in draft.get(key::RENAMED_FROM).members().filter_map(Value::str) {
            if let Some(owner) = owners.insert(old, draft.name()) {
                let message = format!(
                    "`{}` cannot take over from `{old}`, which belongs to `{owner}`",
                    draft.name()
                );
                let help = "remove this, or give the other record an id of its own";
                found.push(
                    Diagnostic::new(Problem::IgnoredField, message, help)
                        .at(draft.span(Field::RENAMED_FROM)),
                );
            }
        }
    }
}

fn check_walls(room: &Draft<'_>) -> Option<Diagnostic> {
    let Shape::List(written) = &room.node(Field::WALLS)?.shape else { return None };
    room.get(key::WALLS).members().zip(written).find_map(|(wall, node)| {
        check_inside(room, wall.at("to"), || "this wall ends".into(), node.span.as_ref()?)
    })
}

/// Reports opponents who start at the same position on a tactical battlefield, where they must be 1
/// m apart.
fn check_starting_places(drafts: &Drafts<'_>, found: &mut Vec<Diagnostic>) {
    let mut taken = BTreeMap::new();
    for draft in drafts.all.iter().filter(|draft| draft.kind().is_in(kinds::CREATURE)) {
        let Some(room) = drafts
            .follow(draft, Field::LOCATION)
            .filter(|room| room.kind() == Kind::Room && drafts.is_tactical(room))
        else {
            continue;
        };
        let is_enemy = match Side::of(draft.value(Field::FRIENDLINESS)) {
            Some(Side::Enemy) => true,
            side if side == Some(Side::Friend) || draft.id == Id::PLAYER => false,
            _ => continue,
        };
        let length = room.get(key::LENGTH);
        let written = draft.value(Field::POSITION);
        let position = match draft.written.contains(Field::POSITION) {
            _ if !draft.are_reliable(&[Field::POSITION])
                || NamedPosition::of(written) == Some(NamedPosition::Random)
                || written.int() > Some(length) =>
            {
                continue;
            }
            true => resolve_position(written, length),
            false => battlefield_position(is_enemy, length),
        };
        taken.entry((room.id, position, is_enemy)).or_insert(draft);
        if let Some(&other) = taken.get(&(room.id, position, !is_enemy)) {
            let message = format!(
                "`{}` and `{}` are opponents, and both start at {position} m",
                other.name(),
                draft.name()
            );
            let reported = if draft.written.contains(Field::POSITION) { draft } else { other };
            let help = "opponents keep 1 m apart: move one of them, or the fight will";
            found.push(
                Diagnostic::new(Problem::SamePosition, message, help)
                    .at(reported.span(Field::POSITION)),
            );
        }
    }
}

fn check_arrivals(drafts: &Drafts<'_>, room: &Draft<'_>, found: &mut Vec<Diagnostic>) {
    for exit in Exit::all(room.get(key::EXITS)).into_iter().filter(|exit| !exit.arrive.is_nil()) {
        let Destination::Room(next) = exit.to else { continue };
        let span = exit_span(room.node(Field::EXITS), &exit.name, "arrive");
        let span = span.unwrap_or(room.span(Field::EXITS));
        let what = || format!("the exit `{}` arrives", exit.name);
        found
            .extend(drafts.get(next).and_then(|next| check_inside(next, &exit.arrive, what, span)));
    }
}
