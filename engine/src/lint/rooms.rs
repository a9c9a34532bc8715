//! Rooms that cannot be reached, left or lit, and an adventure that cannot be won.

use std::collections::BTreeSet;

use super::{Access, Lint, graph};
use crate::diagnostic::suggest::{counted, join};
use crate::diagnostic::{Diagnostic, Problem};
use crate::load::exit_span;
use crate::model::exit::{Destination, WAY_OUT};
use crate::model::{Field, Id, kinds};

pub fn check(lint: &Lint<'_>, access: &Access) {
    let ids: Vec<Id> = lint.world.directory.ids().collect();
    let onward = |&room: &Id| destinations(access, room).map(Id::index).collect();
    let mut edges: Vec<Vec<usize>> = ids.iter().map(onward).collect();
    if lint.scripts.may_transport() {
        // One more place stands for the scripts, which may take the player from anywhere to any room that they hold.
        let scripts = edges.len();
        lint.each(kinds::ROOM).for_each(|room| edges[room.index()].push(scripts));
        edges.push(
            lint.each(kinds::ROOM).filter(|&room| lint.scripts.uses(room)).map(Id::index).collect(),
        );
    }
    let groups = graph::groups(&edges);
    let is_way_out_cut_off = check_reached(lint, access, &groups);
    check_ways_back(lint, access, &groups);
    check_light(lint, access);
    let may_win = lint.scripts.calls("game.win") || lint.scripts.times_written(WAY_OUT) > 0;
    if !access.reaches(Id::ADVENTURE) && !may_win {
        let why = if is_way_out_cut_off {
            "the player cannot reach any exit that leads"
        } else {
            "no exit leads"
        };
        let message = format!(
            "this adventure cannot be won: {why} to {WAY_OUT}, and no script calls game.win"
        );
        let help =
            format!("give a room that the player can reach an exit such as south = \"{WAY_OUT}\"");
        lint.warn(Problem::NoWayToWin, Id::ADVENTURE, &[Field::Start, Field::Title], message, help);
    }
}

fn destinations(access: &Access, room: Id) -> impl Iterator<Item = Id> {
    access
        .exits(room)
        .iter()
        .filter_map(|exit| if let Destination::Room(next) = exit.to { Some(next) } else { None })
}

/// One finding for each region that is cut off. Tells whether one of them holds a way out.
fn check_reached(lint: &Lint<'_>, access: &Access, groups: &[usize]) -> bool {
    const MOST_NAMED: usize = 3;
    let mut lost: Vec<Id> = lint.each(kinds::ROOM).filter(|&room| !access.reaches(room)).collect();
    lost.sort_by_key(|room| groups[room.index()]);
    let mut counted_already = BTreeSet::new();
    for &head in &lost {
        // A room that is only inherited from, or where a script keeps things, needs no way in.
        if lint.parents.contains(&head)
            && lint.world.items(head).is_empty()
            && lint.world.creatures(head).is_empty()
            || lint.scripts.uses(head)
        {
            continue;
        }
        let mut region = Vec::new();
        let mut pending = vec![head];
        while let Some(room) = pending.pop() {
            if !access.reaches(room) && counted_already.insert(room) {
                region.push(room);
                pending.extend(destinations(access, room));
            }
        }
        let [_, beyond @ ..] = &region[..] else { continue };
        let mut names: Vec<String> =
            beyond.iter().take(MOST_NAMED).map(|&room| format!("`{}`", lint.name(room))).collect();
        names.extend(
            (beyond.len() > MOST_NAMED).then(|| counted(beyond.len() - MOST_NAMED, "more room")),
        );
        let others = if beyond.is_empty() {
            String::new()
        } else {
            format!(", nor {} beyond it", join(names, "and"))
        };
        let name = lint.name(head);
        let help = match destinations(access, head).find(|&next| access.reaches(next)) {
            Some(next) => format!(
                "it has an exit to `{}`, but an exit goes one way: add the way back to that room's `exits`",
                lint.name(next)
            ),
            None => format!("add an exit that leads to \"{name}\""),
        };
        lint.warn(
            Problem::UnreachableRoom,
            head,
            &[],
            format!("the player can never reach `{name}`{others}"),
            help,
        );
    }
    lost.iter().any(|&room| access.exits(room).iter().any(|exit| exit.to == Destination::WayOut))
}

fn check_ways_back(lint: &Lint<'_>, access: &Access, groups: &[usize]) {
    // Once the author has owned up to one drop into a region, other ways into it are no news.
    let mut told = BTreeSet::new();
    let mut drops = Vec::new();
    for room in lint.each(kinds::ROOM).filter(|&room| access.reaches(room)) {
        for exit in access.exits(room) {
            let Destination::Room(next) = exit.to else { continue };
            let step = (groups[room.index()], groups[next.index()]);
            match exit.one_way {
                _ if step.0 == step.1 => {}
                true => _ = told.insert(step),
                false => drops.push((step, room, exit, next)),
            }
        }
    }
    for (_, room, exit, next) in drops.into_iter().filter(|(step, ..)| told.insert(*step)) {
        let from = lint.name(room);
        let to = lint.name(next);
        let message =
            format!("a player who goes `{}` from `{from}` to `{to}` can never return", exit.name);
        let help = format!(
            "give `{to}` an exit back, or mark this one: {{ to = \"{to}\", one_way = true }}"
        );
        let exits = lint.subject.origins.of(room).and_then(|origin| origin.node(Field::Exits));
        let span = exit_span(exits, &exit.name, "to").or(lint.span(room, &[Field::Exits]));
        lint.report(&[room, next], Diagnostic::new(Problem::NoWayBack, message, help).at(span));
    }
}

fn check_light(lint: &Lint<'_>, access: &Access) {
    let world = &lint.world;
    let scripts = &lint.scripts;
    let gives_light =
        |item| world.flag(item, Field::Light) && world.get(item, Field::Fuel).int() != Some(0);
    let is_at_hand =
        |item| access.reaches(item) && !world.flag(item, Field::Fixed) && gives_light(item);
    if lint.each(kinds::ITEM).any(|item| {
        is_at_hand(item) || scripts.may_change(item, &[Field::Light, Field::Lit, Field::Fuel])
    }) {
        return;
    }
    for room in lint.each(kinds::ROOM).filter(|&room| access.reaches(room) && !world.is_lit(room)) {
        if !scripts.may_change(room, &[Field::Dark]) {
            let message = format!(
                "`{}` is dark, and there is no light that the player can bring",
                lint.name(room)
            );
            lint.warn(
                Problem::NoLight,
                room,
                &[Field::Dark],
                message,
                "put an item with light = true where the player can get it",
            );
        }
    }
}
